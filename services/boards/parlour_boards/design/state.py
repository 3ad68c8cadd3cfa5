"""A board's definition, and how events change it."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parlour_boards.design import events as e
from parlour_engine.core.aggregate import StreamSummary
from parlour_engine.core.events import Codec, Data, Recorded
from parlour_protocol.boards.definition import Header
from parlour_protocol.boards.documents import BoardSummary

K = TypeVar("K")
V = TypeVar("V")

# A tile's or a city's id is its board's times this, plus a count. So an id alone says whose it is.
IDS_PER_BOARD = 1_000_000
_STREAM_PREFIX = "board-"


def stream_of(board_id: int) -> str:
    return f"{_STREAM_PREFIX}{board_id}"


def id_of(stream: str) -> int:
    return int(stream.removeprefix(_STREAM_PREFIX))


class Design(Struct, frozen=True):
    """A board's definition. Its parts are kept as stored JSON, and `documents` gives them as typed models."""

    id: int
    owner_id: str
    header: Data
    version: int = 0
    last_tile_id: int = 0
    last_city_id: int = 0
    tiles: dict[int, Data] = {}
    cities: dict[int, Data] = {}
    positions: dict[int, e.PositionFilled] = {}
    groups: dict[str, Data] = {}
    decks: dict[str, tuple[Data, ...]] = {}
    is_deleted: bool = False

    @property
    def size(self) -> int:
        return int(self.header["size"])

    def summary(self) -> BoardSummary:
        track = Header.model_construct(**self.header).track(self.positions)
        fields: Data = self.header | {"track_length": track}
        return BoardSummary(id=self.id or None, owner_id=self.owner_id or None, **fields)


def initial(event: e.BoardCreated) -> Design:
    first = event.id * IDS_PER_BOARD
    return Design(event.id, event.owner_id, event.header, last_tile_id=first, last_city_id=first)


def evolve(design: Design, event: object, _at: int = 0) -> Design:
    match event:
        case e.TileAdded(tile) | e.TileChanged(tile):
            tiles = {**design.tiles, tile["id"]: tile}
            return replace(design, tiles=tiles, last_tile_id=max(design.last_tile_id, tile["id"]))
        case e.CityAdded(city) | e.CityChanged(city):
            cities = {**design.cities, city["id"]: city}
            return replace(design, cities=cities, last_city_id=max(design.last_city_id, city["id"]))
        case e.PositionFilled():
            return replace(design, positions={**design.positions, event.position: event})
        case e.PositionCleared():
            return replace(design, positions=_without(design.positions, event.position))
        case e.TileDeleted():
            return replace(design, tiles=_without(design.tiles, event.id))
        case e.CityDeleted():
            return replace(design, cities=_without(design.cities, event.id))
        case e.GroupDeclared():
            group = {"name": event.name, "color": event.color}
            return replace(design, groups={**design.groups, event.color_group: group})
        case e.GroupDeleted():
            return replace(design, groups=_without(design.groups, event.color_group))
        case e.DeckWritten():
            return replace(design, decks={**design.decks, event.name: event.cards})
        case e.DeckDeleted():
            return replace(design, decks=_without(design.decks, event.name))
        case e.BoardChanged():
            return replace(design, header=event.header)
        case e.BoardDeleted():
            return replace(design, is_deleted=True)
    raise ValueError(f"{type(event).__name__} cannot happen to a board")


def _without(items: Mapping[K, V], gone: K) -> dict[K, V]:
    return {key: value for key, value in items.items() if key != gone}


class DesignAggregate:
    """A board's definition, as an aggregate for the event store."""

    category = "board"
    codec = Codec(e.EVENTS, {})
    state_type: Any = Design
    revision = 1

    def evolve(self, state: Design | None, record: Recorded) -> Design:
        if state is None:
            if not isinstance(record.event, e.BoardCreated):
                raise ValueError(f"a board cannot begin with {type(record.event).__name__}")
            return replace(initial(record.event), version=record.version)
        return replace(evolve(state, record.event), version=record.version)

    def summarise(self, state: Design) -> StreamSummary:
        # A deleted board stays listed, under its own status, so that its id is never given out again.
        status = "deleted" if state.is_deleted else "active"
        return StreamSummary(
            status, listed=True, players=[state.owner_id], summary=state.summary().model_dump()
        )
