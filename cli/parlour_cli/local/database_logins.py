"""Which login each of `up`'s processes, and an analyst, uses for Postgres."""

import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, urlsplit

from parlour_cli.local.records import Secrets
from parlour_migrations import logins


@dataclass(frozen=True)
class DatabaseLogins:
    owner_url: str = field(repr=False)
    passwords: Mapping[str, str] = field(repr=False)

    @classmethod
    def chosen(
        cls, owner_url: str, secrets: Secrets, env: Mapping[str, str], services: Sequence[str]
    ) -> Self:
        """`up`'s own Postgres gets every login. Another gets only those that `env` has passwords for."""
        generated = () if env.get("PARLOUR_DATABASE_URL") else (logins.ANALYST, *services)
        # Passwords are derived, so a new service needs no new secret. None reveals the owner's, or another's.
        key = secrets.postgres_password.encode()
        passwords = {holder: hmac.digest(key, holder.encode(), "sha256").hex() for holder in generated}
        return cls(owner_url, passwords | logins.passwords_in(env, services))

    @property
    def analyst_url(self) -> str | None:
        return self._url(logins.ANALYST)

    def service_url(self, service: str) -> str:
        return self._url(service) or self.owner_url

    def _url(self, holder: str) -> str | None:
        if holder not in self.passwords:
            return None
        owner = urlsplit(self.owner_url)
        login = f"{logins.role_of(holder)}:{quote(self.passwords[holder], safe='')}"
        # A URL may name its user in the query too.
        query = [pair for pair in owner.query.split("&") if not pair.startswith(("user=", "password="))]
        return owner._replace(
            netloc=f"{login}@{owner.netloc.rpartition('@')[2]}", query="&".join(query)
        ).geturl()
