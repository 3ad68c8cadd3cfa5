"""The kinds of game. Passing one to a method gives its options, commands and snapshots their types."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from parlour_protocol.boards.game import BoardsCommand, BoardsOptions, BoardsView
from parlour_protocol.games import Command, Options, Snapshot
from parlour_protocol.jackaroo import JackarooCommand, JackarooOptions, JackarooView
from parlour_protocol.minesweeper import MinesweeperCommand, MinesweeperOptions, MinesweeperView

OptionsT = TypeVar("OptionsT", bound=Options)
ViewT = TypeVar("ViewT")
CommandT = TypeVar("CommandT", bound=Command)


@dataclass(frozen=True)
class Kind(Generic[OptionsT, ViewT, CommandT]):
    name: str
    options: type[OptionsT]
    snapshot: type[Snapshot[ViewT, CommandT]]

    def __str__(self) -> str:
        return self.name


AnyKind = Kind[Any, Any, Any]

MINESWEEPER = Kind("minesweeper", MinesweeperOptions, Snapshot[MinesweeperView, MinesweeperCommand])
JACKAROO = Kind("jackaroo", JackarooOptions, Snapshot[JackarooView, JackarooCommand])
BOARDS = Kind("boards", BoardsOptions, Snapshot[BoardsView, BoardsCommand])

KINDS: dict[str, AnyKind] = {"minesweeper": MINESWEEPER, "jackaroo": JACKAROO, "boards": BOARDS}
