"""The rows that every game has, and how a row's annotations give its table's columns."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

# Milliseconds since 1970.
Time = Annotated[int, "time"]
Json = Annotated[str, "json"]
# A NamedTuple. The columns `kind` and `game` are put before its own.
Row = tuple[Any, ...]
ColumnType = Literal["text", "integer", "number", "boolean", "time", "json"]

_TYPES: dict[object, ColumnType] = {
    str: "text",
    int: "integer",
    float: "number",
    bool: "boolean",
    Time: "time",
    Json: "json",
}


class Column(NamedTuple):
    """`place` is its index in a row that begins with its kind and game."""

    place: int
    name: str
    type: ColumnType
    is_nullable: bool = False


class GameRow(NamedTuple):
    options: Json
    variant: str
    status: str
    created_at: Time
    started_at: Time | None
    ended_at: Time | None
    last_activity_at: Time
    duration_ms: int | None
    seats: int
    moves: int
    reason: str | None
    rematch_of: str | None
    seed: str | None


class SeatRow(NamedTuple):
    seat: int
    player: str | None
    name: str
    bot: bool
    won: bool = False
    credited: bool = False
    left: bool = False
    left_at: Time | None = None
    left_after_moves: int | None = None


class DecisionRow(NamedTuple):
    version: int
    seat: int
    player: str | None
    at: Time
    think_ms: int
    made_by: str
    legal: Json
    command: Json
    chosen: int | None
    view: Json


SHARED_TABLES: dict[str, type[Row]] = {"games": GameRow, "seats": SeatRow, "decisions": DecisionRow}


@cache
def columns_of(row: type[Row]) -> Sequence[Column]:
    """Raises TypeError for a field that no column can hold."""
    columns = [Column(0, "kind", "text"), Column(1, "game", "text")]
    for name, hint in get_type_hints(row, include_extras=True).items():
        is_nullable = type(None) in get_args(hint)
        kinds = [it for it in get_args(hint) if it is not type(None)] if is_nullable else [hint]
        if len(kinds) != 1 or kinds[0] not in _TYPES or name in ("kind", "game"):
            raise TypeError(
                f"{row.__name__}.{name} must be a str, int, float, bool, Time or Json, and not kind or game"
            )
        columns.append(Column(len(columns), name, _TYPES[kinds[0]], is_nullable))
    return columns
