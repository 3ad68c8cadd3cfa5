"""Patches are checked by applying them with another implementation of RFC 6902."""

import json
from itertools import pairwise
from random import Random
from statistics import median

import jsonpatch
import msgspec
import pytest
from liars_dice.rules import LiarsDice

from parlour_boards.design.templates import template
from parlour_boards.game import Boards
from parlour_engine.core import views
from parlour_engine.testing.playout import Playout
from parlour_gateway.fanout import patches
from parlour_jackaroo.game import Jackaroo
from parlour_minesweeper.game import Minesweeper
from parlour_protocol import sockets
from tests.harness.boards_game import copied

GAMES = {
    "minesweeper": (Minesweeper(), {"level": "beginner", "revealOnEnd": True}),
    "co-op": (Minesweeper(), {"level": "intermediate", "coop": True}),
    "jackaroo": (Jackaroo(), {}),
    "jackaroo for four": (Jackaroo(), {"playerCount": 4, "ruleset": "classic"}),
    "boards": (Boards(), {"maxRounds": 30, "startingCash": 700}),
    "liar's dice": (LiarsDice(), {}),
}


def patch(before, after):
    return patches.patch(patches.parse(before), patches.parse(after))


def applied(before, after):
    patched = jsonpatch.apply_patch(json.loads(before), json.loads(patch(before, after)))
    # As text, since Python's 1 equals its True.
    return json.dumps(patched, sort_keys=True) == json.dumps(json.loads(after), sort_keys=True)


def played(rules, options, seed, most_moves=120):
    def choose(state, seat, random):
        if rules.kind != "minesweeper":
            return random.choice(rules.legal(state, seat) or [None])
        move = {
            "type": random.choice(["REVEAL", "FLAG"]),
            "row": random.randrange(9),
            "col": random.randrange(9),
        }
        return rules.commands.validate_python(move)

    playout = Playout(rules, options, seed, choose)
    playout.play(copied(template("classic")) if rules.kind == "boards" else (), most_moves)
    return playout.steps


@pytest.mark.parametrize(("rules", "options"), GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_applied_patches_equal_the_whole_snapshot_for_every_seat_and_a_spectator(rules, options, seed):
    steps, random = played(rules, options, seed), Random(seed)
    assert len(steps) > 3
    for viewer in (None, *steps[-1].after.seats):
        shown = [
            views.snapshot(rules, it.after, viewer if viewer in it.after.seats else None) for it in steps
        ]
        # A subscriber who has fallen behind gets several commands in one update.
        leaps = [sorted(random.sample(shown, 2), key=shown.index) for _ in range(10)]
        assert all(applied(*pair) for pair in (*pairwise(shown), *leaps))


@pytest.mark.parametrize("name", ["jackaroo", "jackaroo for four"])
def test_the_median_jackaroo_update_is_at_most_2_kb(name):
    rules, sizes = GAMES[name][0], []
    for step in played(*GAMES[name], seed=0, most_moves=300):
        for seat in step.before.seats if step.move else ():
            before, after = (views.snapshot(rules, match, seat) for match in (step.before, step.after))
            events = msgspec.json.encode(views.events(rules, step.records, seat))
            versions = step.before.version, step.after.version
            sizes.append(len(sockets.patched(rules.kind, "ABCDEF", *versions, patch(before, after), events)))
    assert median(sizes) <= 2_000


NAMES = ["", "a", "b", "0", "-", "a/b", "~", "~1", 'é"\\']
LEAVES = [None, True, False, 0, 1, 1.5, "", "[", "{" * 210, "x" * 210, "y" * 210]


def any_value(random, depth):
    shape = random.choice("[{.") if depth else "."
    if shape == "[":
        return [any_value(random, depth - 1) for _ in range(random.randrange(8))]
    if shape == "{":
        return {name: any_value(random, depth - 1) for name in random.sample(NAMES, random.randrange(5))}
    return random.choice(LEAVES)


def edited(random, value):
    """Much of the value is kept, so that the patch goes inside it."""
    if random.random() < 0.4:
        return value if random.random() < 0.8 else any_value(random, 1)
    if isinstance(value, dict):
        kept = {name: edited(random, each) for name, each in value.items() if random.random() < 0.9}
        return kept | {name: any_value(random, 1) for name in random.sample(NAMES, random.randrange(2))}
    if isinstance(value, list):
        items = [edited(random, each) for each in value[random.randrange(3) :]]
        start = random.choice([len(items), random.randint(0, len(items))])
        items[start : start + random.randrange(3)] = random.sample(LEAVES, random.randrange(3))
        return items
    return value


def test_any_json_is_patched_right():
    for seed in range(2_000):
        random = Random(seed)
        before = {name: any_value(random, 3) for name in ("view", random.choice(NAMES))}
        after = {name: edited(random, value) for name, value in before.items()}
        assert applied(*(json.dumps(each).encode() for each in (before, after))), seed


def test_a_log_that_scrolls_costs_only_its_new_lines():
    lines = [f"This is line {number} of a long log." for number in range(52)]
    before, after = (json.dumps({"view": None, "log": each}).encode() for each in (lines[:50], lines[2:]))
    assert json.loads(patch(before, after)) == [
        *[{"op": "remove", "path": "/log/0"}] * 2,
        {"op": "add", "path": "/log/48", "value": lines[50]},
        {"op": "add", "path": "/log/49", "value": lines[51]},
    ]
