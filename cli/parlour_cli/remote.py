"""Finds the gateway that a command talks to, and the token to show it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, TypeVar

from parlour_cli.errors import CommandError
from parlour_cli.local import find_running
from parlour_cli.printing import plain
from parlour_client import Client, ParlourError, Retries

T = TypeVar("T")

# Few retries, so that a wrong address is reported in a second or two.
_RETRIES = Retries(attempts=4)


@dataclass(frozen=True)
class Remote:
    url: str
    token: str | None = field(repr=False)

    @classmethod
    def find(cls, url: str | None, token: str | None, data: Path | None) -> Self:
        """The gateway and token to use, by default the local `parlour up`'s.

        Its admin token is never sent to another address.
        """
        if url is None:
            running = find_running(data)
            return cls(running.url, running.admin_token if token is None else token)
        if token is None:
            with suppress(CommandError):
                if (running := find_running(data)).url == url.rstrip("/"):
                    return cls(running.url, running.admin_token)
        return cls(url, token)

    def run(self, work: Callable[[Client], Awaitable[T]]) -> T:
        try:
            client = Client(self.url, self.token, retries=_RETRIES)
        except ValueError as error:
            raise CommandError(str(error)) from None

        async def connected() -> T:
            async with client:
                return await work(client)

        try:
            return asyncio.run(connected())
        except ParlourError as error:
            cure = " Give it with --token or PARLOUR_TOKEN." if error.status == 401 and not self.token else ""
            raise CommandError(plain(error.message) + cure) from None


async def served_kinds(client: Client) -> list[str]:
    try:
        return [kind.name for kind in await client.kinds()]
    except ParlourError as error:
        if error.code != "NOT_FOUND":
            raise
    # A gateway of format 1 has no such route.
    from parlour_engine.plugins import deployed_games

    return [*deployed_games()]
