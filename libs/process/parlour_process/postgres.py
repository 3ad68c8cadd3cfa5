"""Connecting to Postgres by a URL as libpq, and so a hosting provider, writes it."""

import asyncio
import os
import ssl
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import asyncpg
from pydantic import AfterValidator, SecretStr
from sqlalchemy.exc import DisconnectionError

ERRORS = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

# SQLSTATE classes for a lost connection, exhausted resources, a shutdown and a failing disk; a read-only
# server; and a lock that was not freed in time, as while its holder waits for a synchronous standby.
_OUTAGES = ("08", "53", "57", "58", "25006", "55P03")
_LONE_HOST_SECONDS = 10
_EACH_HOST_SECONDS = 2
# asyncpg would send these to the server as settings. A service probes its connections each second instead.
_IGNORED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("fallback_application_name", "client_encoding", "sslcompression", "load_balance_hosts"),
}
# Each is ignored if it has one of these values, and otherwise refused for this reason.
_CHECKED = {
    "gssencmode": (("disable", "prefer"), "the driver has no GSS encryption; use sslmode"),
    "sslsni": (("1",), "the driver always names the server"),
    "target_session_attrs": (("any", "primary", "read-write"), "Parlour needs a server that it can write to"),
    "channel_binding": (("disable", "prefer"), "it must be disable, prefer or require"),
    "pgbouncer": (("false",), "a transaction pooler cannot work; use the direct address"),
    "replication": (("0", "false", "off", "no"), "Parlour needs an ordinary connection"),
    "hostaddr": ((), "put the address in the URL's host"),
    "require_auth": ((), "the driver cannot enforce it; use sslmode=verify-full"),
    "requirepeer": ((), "the driver cannot enforce it"),
}


class UnusableUrl(ValueError):
    """The message names the part at fault, and never the password."""


if TYPE_CHECKING:
    _Connection = asyncpg.Connection[asyncpg.Record]
else:
    _Connection = asyncpg.Connection


class Connection(_Connection):
    """It hangs up where asyncpg would cancel a statement, or wait for the server's goodbye.

    Cancelling a commit that waits for a synchronous standby would show it unreplicated, and a retry with the
    same key would then acknowledge it.
    """

    def _cancel_current_command(self, *_waiters: object) -> None:
        """asyncpg has no public way to turn cancelling off."""
        asyncio.get_running_loop().call_soon(self.terminate)

    async def _cleanup_stmts(self) -> None:
        """This closes the statements that a cache has dropped. asyncpg exempts it from `command_timeout`."""
        base: Any = super()
        async with asyncio.timeout(self._config.command_timeout):  # type: ignore[attr-defined]
            await base._cleanup_stmts()

    async def close(self, *, timeout: float | None = None) -> None:
        self.terminate()


class Servers:
    """The hosts of one URL. Each gets its own time to answer, so a silent one hides no other."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url.strip())
        except ValueError:
            raise UnusableUrl("the database's URL is malformed") from None
        if parts.scheme.partition("+")[0] not in ("postgres", "postgresql"):
            raise UnusableUrl("the database's URL must begin with postgresql://")
        params = dict(parse_qsl(parts.query))
        login, at, hosts = parts.netloc.rpartition("@")
        places: list[tuple[str, dict[str, str]]]
        if hosts or "," not in params.get("host", ""):
            places = [(host, {}) for host in hosts.split(",")]
        else:
            names, ports = params.pop("host").split(","), params.pop("port", "5432").split(",")
            places = [("", {"host": name, "port": ports[n % len(ports)]}) for n, name in enumerate(names)]
        self._seconds = _seconds(params.pop("connect_timeout", "0")) or (
            _LONE_HOST_SECONDS if len(places) == 1 else _EACH_HOST_SECONDS
        )
        params = _translated(params)
        self._urls = [
            f"postgresql://{login}{at}{host}{parts.path}?{urlencode(params | where)}"
            for host, where in places
        ]

    async def connect(self, **options: Any) -> Connection:
        """A connection to the first host that can be written to, beginning with the last that could."""
        faults: list[Exception] = []
        for url in tuple(self._urls):
            try:
                connection = await asyncpg.connect(
                    url, timeout=self._seconds, connection_class=Connection, **options
                )
            except asyncpg.TargetServerAttributeNotMatched:
                faults.append(ConnectionError("the server is read-only"))
            except TimeoutError:
                faults.append(ConnectionError(f"no answer in {self._seconds} s"))
            except (*ERRORS, ValueError) as error:
                faults.append(error)
            else:
                self._urls.sort(key=lambda each: each != url)
                return connection
        if len(faults) == 1 and not isinstance(faults[0], ValueError):
            raise faults[0]
        raise ConnectionError("; ".join(map(str, faults)))


def _usable(url: SecretStr) -> SecretStr:
    Servers(url.get_secret_value())
    return url


# The type of a setting.
Url = Annotated[SecretStr, AfterValidator(_usable)]


def is_about_statement(sqlstate: str | None) -> bool:
    """Whether Postgres refused the statement itself, as against being out of reach."""
    return sqlstate is not None and not sqlstate.startswith(_OUTAGES)


def replace_if_closed(pooled: Any, *_: object) -> None:
    """A listener for the `checkout` of SQLAlchemy's pool."""
    if pooled.driver_connection.is_closed():
        raise DisconnectionError


def _translated(given: dict[str, str]) -> dict[str, str]:
    params = {name: value for name, value in given.items() if name not in _IGNORED}
    if params.pop("ssl", None) in ("true", "require"):
        params.setdefault("sslmode", "require")
    # The driver cannot bind a channel. Checking the certificate keeps out the same impostor.
    if params.get("channel_binding") == "require":
        del params["channel_binding"]
        params["sslmode"] = "verify-full"
    for name, (accepted, reason) in _CHECKED.items():
        if (value := params.pop(name, None)) not in (None, *accepted):
            raise UnusableUrl(f"the database's URL cannot have {name}={value}: {reason}")
    roots = params.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    # Unlike Path's, these give False for a user who has no home, or may not read it.
    has_roots = roots or os.path.isfile(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111, PTH113
    if roots == "system" or (params.get("sslmode") == "verify-full" and not has_roots):
        if not (system_roots := ssl.get_default_verify_paths().cafile):
            raise UnusableUrl("this system has no root certificates; name a file of them with sslrootcert")
        params |= {"sslmode": "verify-full", "sslrootcert": system_roots}
    return params | {"target_session_attrs": "read-write"}


def _seconds(text: str) -> int:
    if not text.isdecimal():
        raise UnusableUrl(f"the database's URL cannot have connect_timeout={text}: it is a number of seconds")
    return int(text)
