"""Load scenarios: how each game is set up, and how its players choose moves."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import msgspec

from parlour_cli.bench.connection import Game

_FLAGGING = 0.1
# Longer than it takes for a game to be abandoned, so that no bot plays on after a run.
_CLOCK = {"turnSeconds": 600}
# A player in debt raises money, and goes bankrupt only when nothing else is left.
_PENALTIES = {"MORTGAGE": 1, "SELL_HOUSE": 1, "DECLARE_BANKRUPTCY": 2}


@dataclass(frozen=True)
class Scenario:
    """The load script for one kind of game. `choose` returns None while it is somebody else's turn."""

    seats: int
    options: Mapping[str, object]
    choose: Callable[[Game], object | None]
    needs_start: bool = False
    # Minesweeper's rounds never end the game, so its player moves on after this many moves.
    most_moves: int | None = None


class _Typed(msgspec.Struct):
    type: str


_TYPED = msgspec.json.Decoder(_Typed)


def _choose_minesweeper(game: Game) -> object:
    if game.view.status != "PLAYING":
        return {"type": "RESTART"}
    cell, mark = random.choice([each for each in enumerate("".join(game.view.cells)) if each[1] in "#F"])
    row, col = divmod(cell, len(game.view.cells[0]))
    flags = mark == "F" or random.random() < _FLAGGING
    return {"type": "FLAG" if flags else "REVEAL", "row": row, "col": col}


def _choose_jackaroo(game: Game) -> object | None:
    return random.choice(game.legal) if game.legal else None


def _choose_boards(game: Game) -> object | None:
    if game.view.waiting_for != game.seat or not game.legal:
        return None
    return min(game.legal, key=lambda move: _PENALTIES.get(_TYPED.decode(move).type, 0) + random.random())


SCENARIOS = {
    # Not one of the levels, which keeps these players off the leaderboards.
    "minesweeper": Scenario(1, {"rows": 10, "cols": 10, "mines": 10}, _choose_minesweeper, most_moves=100),
    "jackaroo": Scenario(2, {"playerCount": 2, **_CLOCK}, _choose_jackaroo),
    "boards": Scenario(2, {"maxPlayers": 2, "maxRounds": 100, **_CLOCK}, _choose_boards, needs_start=True),
}
