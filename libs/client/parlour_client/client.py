"""The client, which gathers the groups of routes."""

from typing import Self

from parlour_client.accounts import Accounts
from parlour_client.admin import Admin
from parlour_client.backend import Backend
from parlour_client.boards import Boards
from parlour_client.events import Events
from parlour_client.games import Games
from parlour_client.reports import Reports
from parlour_client.retries import Retries
from parlour_client.sockets import Socket
from parlour_client.stats import Projections, Stats
from parlour_client.transport import Transport
from parlour_protocol.games import Guest, GuestRequest
from parlour_protocol.kinds import KindList, ListedKind
from parlour_protocol.moderation import PersonalData


class Client:
    """One caller at one gateway, used inside `async with`. A malformed URL or token is a ValueError."""

    def __init__(self, url: str, token: str | None = None, *, retries: Retries | None = None) -> None:
        self._transport = Transport(url, token, retries or Retries())
        self.accounts = Accounts(self._transport)
        self.admin = Admin(self._transport)
        self.backend = Backend(self._transport)
        self.boards = Boards(self._transport)
        self.games = Games(self._transport)
        self.events = Events(self._transport)
        self.reports = Reports(self._transport)
        self.stats = Stats(self._transport)
        self.projections = Projections(self._transport)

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
        return await self._authenticate("POST", "/api/v1/guests", name)

    async def rename(self, name: str) -> Guest:
        """The same player, with a new token whose name reaches their unfinished games too."""
        return await self._authenticate("PATCH", "/api/v1/guests/me", name)

    async def export(self) -> PersonalData:
        """All that the server holds about this player."""
        return await self._transport.ask(PersonalData, "GET", "/api/v1/me/export")

    async def kinds(self) -> list[ListedKind]:
        """The games that this gateway serves."""
        return (await self._transport.ask(KindList, "GET", "/api/v1/kinds")).kinds

    def socket(self) -> Socket:
        """A WebSocket, for use in `async with`. It needs a player's token."""
        return Socket(self._transport, self.games)

    async def _authenticate(self, method: str, path: str, name: str | None) -> Guest:
        guest = await self._transport.ask(Guest, method, path, GuestRequest(name=name).to_json())
        self._transport.token = guest.token
        return guest
