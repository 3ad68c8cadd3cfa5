"""Compares the `quick` moves with a file of positions, one JSON object a line.

A line has `players`, the `mover`, a `rank` and `suit`, the `marbles` that are not in BASE, and the `moves`
expected, each `[type, marble, target, captured]`. For a 7, `steps` is the length of the first leg.
"""

import json
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from parlour_jackaroo.game.cards import Card
from tests.unit.jackaroo import positions as p

VARIABLE = "PARLOUR_JACKAROO_MOVES"


def offered(line):
    game = p.Position("quick", line["players"])
    state, card = game.state, Card("card", line["suit"], line["rank"])
    game.arrange(
        marbles=dict.fromkeys(state.marbles, "BASE") | line["marbles"],
        hands=tuple((card,) if color == line["mover"] else () for color in state.colors),
        turn=replace(state.turn, seat=state.colors.index(line["mover"])),
    )
    attacks = [["force_discard"] for turn in game.legal if turn.get("moves") == [p.ATTACK]]
    game.act(**p.select(card.id))
    if card.rank in ("7", "10"):
        game.act(**(p.count(line["steps"]) if card.rank == "7" else p.ten("MOVE")))
    return attacks + [
        [move["type"], move["marbleId"], move["targetPosition"], move.get("killedMarbleIds", [])]
        for move in game.view["possibleMoves"]
    ]


def in_order(moves):
    return sorted([*move[:3], *map(sorted, move[3:])] for move in moves)


@pytest.mark.skipif(not os.environ.get(VARIABLE), reason=f"{VARIABLE} names no file of positions")
def test_the_quick_moves_agree_with_every_recorded_position():
    lines = Path(os.environ[VARIABLE]).read_text(encoding="utf-8").splitlines()
    assert lines
    for number, line in enumerate(map(json.loads, lines), 1):
        assert in_order(offered(line)) == in_order(line["moves"]), f"line {number}"
