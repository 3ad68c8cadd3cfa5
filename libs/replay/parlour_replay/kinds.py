"""The kinds of stream, and the aggregate for each."""

import re
from contextlib import suppress
from typing import Any

from parlour_boards.design.state import DesignAggregate
from parlour_boards.game import Boards
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_jackaroo.game import Jackaroo
from parlour_minesweeper.game import Minesweeper
from parlour_protocol.errors import Refusal
from parlour_protocol.ids import read_game_id
from parlour_replay.errors import ReplayError

AnyAggregate = MatchAggregate[Any] | DesignAggregate

GAMES: dict[str, MatchAggregate[Any]] = {
    "minesweeper": MatchAggregate(Minesweeper()),
    "jackaroo": MatchAggregate(Jackaroo()),
    "boards": MatchAggregate(Boards()),
}
_DESIGN = DesignAggregate()
_BOARD = re.compile(r"board-[0-9]{1,18}")


def is_board(kind: str, stream: str) -> bool:
    return kind == "boards" and _BOARD.fullmatch(stream) is not None


def aggregate_of(kind: str, stream: str) -> AnyAggregate:
    if kind not in GAMES:
        raise ReplayError(f"There is no kind of game called {kind!r}; the kinds are {', '.join(GAMES)}.")
    return _DESIGN if is_board(kind, stream) else GAMES[kind]


def stream_named(kind: str, typed: str) -> str:
    """The stream for an id as a user typed it.

    Game codes are read in any letter case, as a gateway reads them.
    """
    aggregate_of(kind, typed)
    with suppress(Refusal):
        return read_game_id(kind, typed)
    return typed
