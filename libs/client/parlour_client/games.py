"""The routes under `/api/v1/games`."""

from collections.abc import AsyncIterator
from typing import Any

from pydantic import Field
from pydantic_core import to_json

from parlour_client.kinds import (
    AnyKind,
    CommandT,
    Data,
    Kind,
    OptionsT,
    ViewT,
    as_kind,
    command_data,
    options_data,
)
from parlour_client.transport import Transport, route
from parlour_protocol.boards.game import GameBoard
from parlour_protocol.games import Exits, GameList, ListedGame, MyGames, Snapshot, Status
from parlour_protocol.wire import Omittable, Timestamp, Wire

_PREFIX = "/api/v1/games"


class GameEvent(Wire):
    """One event of a game.

    `data` is cut down to what the caller may know. A whole event has the feed's fields too.
    """

    version: int
    type: str
    schema_: int = Field(alias="schema")
    at: Timestamp
    last: bool
    data: dict[str, Any]
    position: Omittable[int] = None
    service: Omittable[str] = None
    stream: Omittable[str] = None
    actor: str | None = None
    command_id: Omittable[str] = None

    @property
    def is_whole(self) -> bool:
        return self.position is not None


class _EventPage(Wire):
    events: list[GameEvent]
    more: bool


class Games:
    """Creates, reads and plays games. Every change takes `key`, in place of a generated idempotency key."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def create(
        self,
        kind: Kind[OptionsT, ViewT, CommandT] | str,
        options: OptionsT | Data | None = None,
        *,
        key: str | None = None,
    ) -> Snapshot[ViewT, CommandT]:
        path = route(_PREFIX, str(kind))
        return await self._transport.ask(
            as_kind(kind).snapshot, "POST", path, to_json(options_data(options)), key=key
        )

    async def match(
        self,
        kind: Kind[OptionsT, ViewT, CommandT] | str,
        options: OptionsT | Data | None = None,
        *,
        key: str | None = None,
    ) -> Snapshot[ViewT, CommandT]:
        """Join a waiting public game with these options, or open one."""
        path = route(_PREFIX, str(kind), "match")
        return await self._transport.ask(
            as_kind(kind).snapshot, "POST", path, to_json(options_data(options)), key=key
        )

    async def get(
        self, kind: Kind[OptionsT, ViewT, CommandT] | str, game: str, *, version: int | None = None
    ) -> Snapshot[ViewT, CommandT]:
        path = route(_PREFIX, str(kind), game)
        return await self._transport.ask(as_kind(kind).snapshot, "GET", path, query={"version": version})

    async def get_json(self, kind: str, id: str, *, version: int | None = None) -> bytes:
        """A snapshot exactly as the gateway wrote it."""
        return await self._transport.send("GET", route(_PREFIX, kind, id), query={"version": version})

    async def board(self, id: str) -> GameBoard:
        """The board that a game of boards is played on."""
        return await self._transport.ask(GameBoard, "GET", route("/api/games", id, "board"))

    async def send(
        self,
        kind: Kind[OptionsT, ViewT, CommandT] | str,
        game: str,
        command: CommandT | Data,
        *,
        key: str | None = None,
        expected_version: int | None = None,
    ) -> Snapshot[ViewT, CommandT]:
        path, query = route(_PREFIX, str(kind), game, "commands"), {"expectedVersion": expected_version}
        return await self._transport.ask(
            as_kind(kind).snapshot, "POST", path, to_json(command_data(command)), query=query, key=key
        )

    async def page(
        self,
        kind: AnyKind | str,
        *,
        mine: bool = False,
        status: Status | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> GameList:
        query = {"mine": int(mine), "status": status, "cursor": cursor, "limit": limit}
        return await self._transport.ask(GameList, "GET", route(_PREFIX, str(kind)), query=query)

    async def all(
        self, kind: AnyKind | str, *, mine: bool = False, status: Status | None = None, page_size: int = 200
    ) -> AsyncIterator[ListedGame]:
        """The public games, or the caller's own. Newest first."""
        cursor = None
        while True:
            page = await self.page(kind, mine=mine, status=status, cursor=cursor, limit=page_size)
            for game in page.games:
                yield game
            if not (cursor := page.next_cursor):
                return

    async def mine(self) -> MyGames:
        """The caller's unfinished games of every kind, with those that wait for them first."""
        return await self._transport.ask(MyGames, "GET", "/api/v1/me/games")

    async def exits(self, kind: AnyKind | str, game: str) -> Exits:
        """What LEAVE and RESIGN would do now."""
        return await self._transport.ask(Exits, "GET", route(_PREFIX, str(kind), game, "exits"))

    async def events(
        self, kind: AnyKind | str, game: str, *, after: int = 0, page_size: int | None = None
    ) -> list[GameEvent]:
        """All of a game's events after a version, as this caller may see them."""
        path = route(_PREFIX, str(kind), game, "events")
        events: list[GameEvent] = []
        while True:
            query = {"after": events[-1].version if events else after, "limit": page_size}
            page = await self._transport.ask(_EventPage, "GET", path, query=query)
            events += page.events
            if not (page.more and page.events):
                return events
