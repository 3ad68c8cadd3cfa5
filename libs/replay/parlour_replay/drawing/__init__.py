"""Games and boards as Rich renderables, drawn from nothing but what the viewer is sent."""

import json
from contextlib import suppress

from rich.console import Group, RenderableType

from parlour_engine.errors import PluginError
from parlour_engine.plugins import installed_kinds
from parlour_replay.drawing import plain
from parlour_replay.drawing.parts import Game, heading
from parlour_replay.errors import BAD_EVENT_ERRORS, ReplayError
from parlour_replay.kinds import kind_named
from parlour_replay.replaying import RenderedView


def draw(sight: RenderedView) -> RenderableType:
    try:
        shown = json.loads(sight.json)
        if "kind" not in shown:
            return _document(sight.layout, shown["version"])
        snapshot = Game.model_validate(shown, extra="ignore")
        game = kind_named(snapshot.kind).game
        body = game.resolve(game.drawing) if game.drawing else plain.draw
        return Group(*heading(snapshot), "", *body(snapshot, sight.layout))
    except PluginError as error:
        raise ReplayError(str(error)) from None
    except BAD_EVENT_ERRORS as error:
        raise ReplayError(f"This state cannot be drawn ({type(error).__name__}). Try its JSON.") from error


def _document(layout: object, version: int) -> RenderableType:
    for name in installed_kinds():
        with suppress(ReplayError):
            if (documents := kind_named(name).documents) and isinstance(layout, documents.layout_type):
                return documents.draw(layout, version)
    raise ReplayError("No installed game can draw this.")
