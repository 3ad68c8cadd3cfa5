"""How each game is set up, and what its players choose."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import msgspec

from parlour_cli.bench.line import Game

_FLAGGING = 0.1
# Longer than it takes for a game to be abandoned, so that no bot plays on after a run.
_CLOCK = {"turnSeconds": 600}
# A player in debt raises money, and goes bankrupt only when nothing else is left.
_RELUCTANCE = {"MORTGAGE": 1, "SELL_HOUSE": 1, "DECLARE_BANKRUPTCY": 2}


@dataclass(frozen=True)
class Habit:
    """`choose` gives None while it is somebody else's turn."""

    seats: int
    options: Mapping[str, object]
    choose: Callable[[Game], object | None]
    needs_start: bool = False
    # Minesweeper's rounds never end the game, so its player moves on after this many moves.
    most_moves: int | None = None


class _Typed(msgspec.Struct):
    type: str


_TYPED = msgspec.json.Decoder(_Typed)


def _sweep(game: Game) -> object:
    if game.view.status != "PLAYING":
        return {"type": "RESTART"}
    cell, mark = random.choice([each for each in enumerate("".join(game.view.cells)) if each[1] in "#F"])
    row, col = divmod(cell, len(game.view.cells[0]))
    flags = mark == "F" or random.random() < _FLAGGING
    return {"type": "FLAG" if flags else "REVEAL", "row": row, "col": col}


def _play_a_card(game: Game) -> object | None:
    return random.choice(game.legal) if game.legal else None


def _deal_in_property(game: Game) -> object | None:
    if game.view.waiting_for != game.seat or not game.legal:
        return None
    return min(game.legal, key=lambda move: _RELUCTANCE.get(_TYPED.decode(move).type, 0) + random.random())


HABITS = {
    # Not one of the levels, which keeps these players off the leaderboards.
    "minesweeper": Habit(1, {"rows": 10, "cols": 10, "mines": 10}, _sweep, most_moves=100),
    "jackaroo": Habit(2, {"playerCount": 2, **_CLOCK}, _play_a_card),
    "boards": Habit(2, {"maxPlayers": 2, "maxRounds": 100, **_CLOCK}, _deal_in_property, needs_start=True),
}
