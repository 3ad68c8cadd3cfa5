"""The kinds of game. Passing one to a method gives its options, commands and snapshots their types.

Any game can also be named by its kind alone. Its options, commands and view are then plain JSON data.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

from parlour_protocol.boards.game import BoardsCommand, BoardsOptions, BoardsView
from parlour_protocol.games import Command, Options, Snapshot
from parlour_protocol.jackaroo import JackarooCommand, JackarooOptions, JackarooView
from parlour_protocol.minesweeper import MinesweeperCommand, MinesweeperOptions, MinesweeperView

OptionsT = TypeVar("OptionsT", bound=Options, default=Any)
ViewT = TypeVar("ViewT", default=Any)
CommandT = TypeVar("CommandT", bound=Command, default=Any)

Data = Mapping[str, Any]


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


def as_kind(kind: Kind[OptionsT, ViewT, CommandT] | str) -> Kind[OptionsT, ViewT, CommandT]:
    untyped: AnyKind = Kind(str(kind), Options, Snapshot[Any, Any])
    return untyped if isinstance(kind, str) else kind


def options_data(options: Options | Data | None) -> Data:
    """The options that were set. The others are left to the server's defaults."""
    return (
        options.model_dump(mode="json", exclude_unset=True)
        if isinstance(options, Options)
        else {**(options or {})}
    )


def command_data(command: Command | Data) -> Data:
    return command.model_dump(mode="json") if isinstance(command, Command) else {**command}
