"""Each kind of game's own models, and the shared ones narrowed to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import create_model

from parlour_gateway.specs.schemas import Json
from parlour_protocol.boards.game import BoardsCommand, BoardsOptions, BoardsView
from parlour_protocol.games import Options, Snapshot
from parlour_protocol.jackaroo import JackarooCommand, JackarooOptions, JackarooView
from parlour_protocol.minesweeper import MinesweeperCommand, MinesweeperOptions, MinesweeperView
from parlour_protocol.wire import Wire


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    options: type[Options]
    command: Any
    view: type[Wire]
    example_options: Json
    example_command: Json

    @cached_property
    def snapshot(self) -> type[Wire]:
        return self.narrowed(Snapshot, view=self.view, legal=list[self.command])  # type: ignore[name-defined]

    def narrowed(self, model: type[Wire], **fields: Any) -> type[Wire]:
        name = f"{self.name.title()}{model.__name__}"
        fields["kind"] = Literal[self.name]
        return create_model(name, __base__=model, __doc__=model.__doc__, **fields)


KINDS = (
    Kind(
        "minesweeper",
        "Minesweeper",
        MinesweeperOptions,
        MinesweeperCommand,
        MinesweeperView,
        {"level": "beginner"},
        {"type": "REVEAL", "row": 4, "col": 4},
    ),
    Kind(
        "jackaroo",
        "Jackaroo",
        JackarooOptions,
        JackarooCommand,
        JackarooView,
        {"playerCount": 2},
        {"type": "ADD_BOT"},
    ),
    Kind(
        "boards",
        "Property game",
        BoardsOptions,
        BoardsCommand,
        BoardsView,
        {"maxPlayers": 4},
        {"type": "ADD_BOT"},
    ),
)
