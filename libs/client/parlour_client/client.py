"""The client, which gathers the groups of routes."""

from typing import Self

from parlour_client.boards import Boards
from parlour_client.transport import Retries, Transport
from parlour_protocol.games import Guest, GuestRequest


class Client:
    """One caller at one gateway, used inside `async with`. A malformed URL or token is a ValueError."""

    def __init__(self, url: str, token: str | None = None, *, retries: Retries | None = None) -> None:
        self._transport = Transport(url, token, retries or Retries())
        self.boards = Boards(self._transport)

    async def __aenter__(self) -> Self:
        self._transport.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._transport.close()

    @property
    def token(self) -> str | None:
        return self._transport.token

    async def guest(self, name: str | None = None) -> Guest:
        """Make a new guest, and act as them from now on. Keep their token to come back as them."""
        guest = await self._transport.ask(Guest, "POST", "/api/v1/guests", GuestRequest(name=name).to_json())
        self._transport.token = guest.token
        return guest
