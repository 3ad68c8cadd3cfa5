"""The routes under `/api/v1/boards`."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, TypeVar

from pydantic_core import to_json

from parlour_client.transport import Transport, route
from parlour_protocol.boards import documents as answers
from parlour_protocol.boards.definition import Card, Group, Tile
from parlour_protocol.boards.playtests import Playtest
from parlour_protocol.boards.requests import FileFormat, JailPolicy, NewDeck
from parlour_protocol.boards.routes import PREFIX
from parlour_protocol.wire import Wire

W = TypeVar("W", bound=Wire)


class Boards:
    """Board definitions.

    `**fields` is the route's body, as JSON data or the protocol's models, and the server checks it.

    Every change also takes `key`, in place of a generated idempotency key, and every change to an existing
    board takes `expected_version`.
    """

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def page(
        self, *, mine: bool = False, cursor: str | None = None, limit: int | None = None
    ) -> answers.BoardList:
        return await self._read(answers.BoardList, (), mine=int(mine), cursor=cursor, limit=limit)

    async def all(self, *, mine: bool = False, page_size: int = 200) -> AsyncIterator[answers.ListedBoard]:
        """Every board, newest first."""
        cursor = None
        while True:
            page = await self.page(mine=mine, cursor=cursor, limit=page_size)
            for board in page.boards:
                yield board
            if not (cursor := page.next_cursor):
                return

    async def catalogue(self) -> answers.Catalogue:
        return await self._read(answers.Catalogue, ("catalogue",))

    async def get(self, board: int, *, version: int | None = None) -> answers.BoardDocument:
        return await self._read(answers.BoardDocument, (board,), version=version)

    async def validate(self, board: int, *, version: int | None = None) -> answers.Validation:
        return await self._read(answers.Validation, (board, "validation"), version=version)

    async def analyse(
        self, board: int, jail: JailPolicy = "short", *, version: int | None = None
    ) -> answers.Analysis:
        return await self._read(answers.Analysis, (board, "analysis"), jail=jail, version=version)

    async def playtest(
        self,
        board: int,
        *,
        players: int | None = None,
        games: int | None = None,
        seed: int | None = None,
        starting_cash: int | None = None,
        max_rounds: int | None = None,
        allow_gaps: bool = False,
        version: int | None = None,
        on_progress: Callable[[Playtest], object] = lambda _: None,
    ) -> Playtest:
        """Has bots play the board, which takes many requests. `on_progress` is given each one's answer."""
        terms = {
            "players": players,
            "games": games,
            "seed": seed,
            "startingCash": starting_cash,
            "maxRounds": max_rounds,
            "allowGaps": int(allow_gaps),
        }
        while True:
            so_far = await self._read(Playtest, (board, "playtest"), version=version, **terms)
            on_progress(so_far)
            if so_far.done:
                return so_far
            # An edit made meanwhile must not start it again.
            version = so_far.version

    async def export(self, board: int, format: FileFormat = "json", *, version: int | None = None) -> bytes:
        query = {"format": format, "version": version}
        return await self._transport.send("GET", route(PREFIX, board, "export"), query=query)

    async def import_file(
        self,
        file: bytes,
        *,
        name: str | None = None,
        mapping: Sequence[str] = (),
        dry_run: bool = False,
        key: str | None = None,
    ) -> answers.Imported:
        """Imports every board in a file. `name` is for a board whose file gives it none.

        `mapping` says what is unclear in it, as in `["price:tarif", "group:3"]`. A dry run stores nothing.
        """
        return await self._transport.ask(
            answers.Imported,
            "POST",
            route(PREFIX, "import"),
            file,
            query={"name": name, "map": list(mapping), "dryRun": "true" if dry_run else None},
            key=key,
            content_type="application/octet-stream",
        )

    async def create(self, **fields: Any) -> answers.BoardDocument:
        return await self._write(answers.BoardDocument, "POST", (), **fields)

    async def change(self, board: int, **fields: Any) -> answers.BoardDocument:
        return await self._write(answers.BoardDocument, "PATCH", (board,), **fields)

    async def delete(self, board: int, **terms: Any) -> None:
        await self._delete(board, **terms)

    async def initialize(self, board: int, *, force: bool = False, **terms: Any) -> answers.Initialized:
        return await self._write(answers.Initialized, "POST", (board, "initialize"), force=force, **terms)

    async def add_tile(self, board: int, **fields: Any) -> Tile:
        return await self._write(Tile, "POST", (board, "tiles"), **fields)

    async def change_tile(self, board: int, tile: int, **fields: Any) -> Tile:
        return await self._write(Tile, "PATCH", (board, "tiles", tile), **fields)

    async def delete_tile(self, board: int, tile: int, **terms: Any) -> None:
        await self._delete(board, "tiles", tile, **terms)

    async def add_city(self, board: int, **fields: Any) -> answers.TitledCity:
        return await self._write(answers.TitledCity, "POST", (board, "cities"), **fields)

    async def change_city(self, board: int, city: int, **fields: Any) -> answers.TitledCity:
        return await self._write(answers.TitledCity, "PATCH", (board, "cities", city), **fields)

    async def delete_city(self, board: int, city: int, **terms: Any) -> None:
        await self._delete(board, "cities", city, **terms)

    async def add_position(self, board: int, position: int, **fields: Any) -> answers.PlacedSquare:
        """Fills an empty position. Refused if the position is taken."""
        return await self._write(
            answers.PlacedSquare, "POST", (board, "positions"), position=position, **fields
        )

    async def set_position(self, board: int, position: int, **fields: Any) -> answers.PlacedSquare:
        return await self._write(answers.PlacedSquare, "PUT", (board, "positions", position), **fields)

    async def clear_position(self, board: int, position: int, **terms: Any) -> None:
        await self._delete(board, "positions", position, **terms)

    async def swap(self, board: int, one: int, other: int, **terms: Any) -> answers.BoardDocument:
        """Swaps two positions, of which either may be empty. Actions that lead to them follow."""
        return await self._write(
            answers.BoardDocument, "POST", (board, "swap"), one=one, other=other, **terms
        )

    async def restore(self, board: int, version: int, **terms: Any) -> answers.BoardDocument:
        """Makes the board as it was at a version. That is a change like any other, so history is kept."""
        return await self._write(answers.BoardDocument, "POST", (board, "restore"), version=version, **terms)

    async def set_group(self, board: int, color_group: str, **fields: Any) -> Group:
        return await self._write(Group, "PUT", (board, "groups", color_group), **fields)

    async def delete_group(self, board: int, color_group: str, **terms: Any) -> None:
        await self._delete(board, "groups", color_group, **terms)

    async def set_deck(self, board: int, deck: str, cards: Sequence[Card], **terms: Any) -> list[Card]:
        return (await self._write(NewDeck, "PUT", (board, "decks", deck), cards=list(cards), **terms)).cards

    async def delete_deck(self, board: int, deck: str, **terms: Any) -> None:
        await self._delete(board, "decks", deck, **terms)

    async def _read(self, answer: type[W], parts: Sequence[str | int], **query: str | int | None) -> W:
        return await self._transport.ask(answer, "GET", route(PREFIX, *parts), query=query)

    async def _write(
        self,
        answer: type[W],
        method: str,
        parts: Sequence[str | int],
        /,
        *,
        key: str | None = None,
        expected_version: int | None = None,
        **fields: Any,
    ) -> W:
        query = {"expectedVersion": expected_version}
        return await self._transport.ask(
            answer, method, route(PREFIX, *parts), to_json(fields), query=query, key=key
        )

    async def _delete(
        self, *parts: str | int, key: str | None = None, expected_version: int | None = None
    ) -> None:
        await self._transport.send(
            "DELETE", route(PREFIX, *parts), query={"expectedVersion": expected_version}, key=key
        )
