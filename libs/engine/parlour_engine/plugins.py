"""Finding games by their entry points. `PARLOUR_GAMES` says which of those installed a deployment runs."""

import os
import sys
import traceback
from collections import defaultdict
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from pydantic import TypeAdapter

from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.core.rules import Rules
from parlour_engine.errors import PluginError
from parlour_engine.game import Game
from parlour_protocol.games import Options
from parlour_protocol.ids import check_kind

GROUP = "parlour.games"
VARIABLE = "PARLOUR_GAMES"


def installed_kinds() -> list[str]:
    """This imports no game."""
    return sorted(_entry_points())


def deployed_kinds() -> list[str]:
    """Those that `PARLOUR_GAMES` names, or else all that are installed. This imports no game."""
    installed, kinds = installed_kinds(), _named_kinds() or installed_kinds()
    spellings: dict[str, str] = {}
    for kind in kinds:
        if kind not in installed:
            raise PluginError(f"{VARIABLE} names {kind!r}, which is not installed. {_listed(installed)}")
        try:
            check_kind(kind)
        except ValueError as error:
            raise PluginError(f"{error}. It is the name of {_origin(_entry_points()[kind][0])}.") from None
        # Names in the API's specifications are made from a kind, and drop its underscores.
        if (other := spellings.setdefault(kind.replace("_", ""), kind)) != kind:
            raise PluginError(f"The games {other} and {kind} clash. Leave one out of {VARIABLE}.")
    return kinds


def deployed_games() -> dict[str, Game]:
    """By kind, in the order of `PARLOUR_GAMES` or else of rank."""
    games = [load(kind) for kind in deployed_kinds()]
    if not _named_kinds():
        games.sort(key=lambda game: game.rank)
    return {game.kind: game for game in games}


@cache
def load(kind: str) -> Game:
    """An installed game, whether it is deployed or not. No other game is imported."""
    found = _entry_points().get(kind)
    if not found:
        raise PluginError(f"No game called {kind!r} is installed. {_listed(installed_kinds())}")
    if len(found) > 1:
        raise PluginError(f"The games called {kind} clash: {' and '.join(map(_origin, found))}. Remove one.")
    try:
        return _game_of(found[0])
    except Exception as error:
        raise PluginError(
            f"The game {kind}, {_origin(found[0])}, cannot be loaded. {_cause(error)}. "
            f"To run without it, list the others in {VARIABLE}."
        ) from error


def _game_of(entry: EntryPoint) -> Game:
    check_kind(entry.name)
    named = entry.load()
    game = Game(named()) if isinstance(named, type) and issubclass(named, Rules) else named
    if not isinstance(game, Game):
        raise TypeError("its entry point must name a Rules subclass or a Game")
    if game.kind != entry.name:
        raise ValueError(f"its rules' kind is {game.kind!r}, which must be the entry point's name")
    if not issubclass(game.rules.options_type, Options):
        raise TypeError("its options_type must be a subclass of Options")
    if not isinstance(game.rules.commands, TypeAdapter):
        raise TypeError("its commands must be a pydantic TypeAdapter")
    MatchAggregate(game.rules)  # This checks the events' names and upcasters.
    module = sys.modules[entry.module]
    if game.web is None and module.__package__ and module.__file__:
        beside = Path(module.__file__).with_name("web")
        return replace(game, web=beside) if beside.is_dir() else game
    return game


@cache
def _entry_points() -> dict[str, list[EntryPoint]]:
    found = defaultdict(list)
    for entry in entry_points(group=GROUP):
        found[entry.name].append(entry)
    return dict(found)


def _named_kinds() -> list[str]:
    names = (name.strip().lower() for name in os.environ.get(VARIABLE, "").split(","))
    return [*dict.fromkeys(filter(None, names))]


def _listed(installed: list[str]) -> str:
    return f"The installed games are: {', '.join(installed) or 'none'}."


def _origin(entry: EntryPoint) -> str:
    return f"{entry.value} of {entry.dist.name if entry.dist else 'an unknown package'}"


def _cause(error: Exception) -> str:
    """The error, and the line of the game's own module that it came from, if it came from an import."""
    imports = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
    where = f" ({imports[-1].filename}, line {imports[-1].lineno})" if imports else ""
    return f"{type(error).__name__}: {error}{where}"
