"""Games and boards as Rich renderables, drawn from nothing but what the viewer is sent."""

import json

from rich.console import Group, RenderableType

from parlour_protocol.boards.game import BoardsView
from parlour_protocol.games import Snapshot
from parlour_protocol.jackaroo import JackarooView
from parlour_protocol.minesweeper import MinesweeperView
from parlour_replay.drawing import boards, jackaroo, minesweeper
from parlour_replay.drawing.parts import heading
from parlour_replay.errors import BAD_EVENT_ERRORS, ReplayError
from parlour_replay.replaying import RenderedView


def draw(sight: RenderedView) -> RenderableType:
    try:
        return _drawn(sight)
    except BAD_EVENT_ERRORS as error:
        raise ReplayError(f"This state cannot be drawn ({type(error).__name__}). Try its JSON.") from error


def _drawn(sight: RenderedView) -> RenderableType:
    shown = json.loads(sight.json)
    if sight.layout and "kind" not in shown:
        return boards.definition(sight.layout, shown["version"])
    game = Snapshot[object, object].model_validate(shown, extra="ignore")
    if sight.layout:
        body = boards.game(game, BoardsView.model_validate(game.view, extra="ignore"), sight.layout)
    elif game.kind == "jackaroo":
        body = jackaroo.game(game, JackarooView.model_validate(game.view, extra="ignore"))
    else:
        body = minesweeper.game(game, MinesweeperView.model_validate(game.view, extra="ignore"))
    return Group(*heading(game), "", *body)
