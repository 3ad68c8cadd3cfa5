"""Random games in memory, against what their lines replay to."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_minesweeper.game import Minesweeper
from parlour_replay import history, replay, verify
from tests.harness.boards_game import BoardsGame
from tests.harness.logs import lines_of

STEPS = 60


def minesweeper(random):
    first_click = random.choice(["opening", "safe", "any"])
    no_guess = first_click != "any" and random.random() < 0.5
    options = {"rows": 5, "cols": 6, "mines": 4, "firstClick": first_click, "noGuess": no_guess}
    game = InMemoryGame(Minesweeper(), random.getrandbits(32)).create("0", coop=True, **options)

    def step():
        who = random.choice("01")
        name = random.choice([*["REVEAL", "FLAG", "CHORD"] * 3, "HINT"])
        if game.match.seat_of(who) is None:
            game.join(who, "luck")
        elif game.match.ending or name == "HINT":
            game.command(who, "RESTART" if game.match.ending else name)
        else:
            game.command(who, name, row=random.randrange(5), col=random.randrange(6))

    return game, step


def jackaroo(random):
    seats, ruleset = random.choice([2, 4]), random.choice(["quick", "classic"])
    game = InMemoryGame(Jackaroo(), random.getrandbits(32)).create("0", playerCount=seats, ruleset=ruleset)
    return (
        game,
        lambda: turn(game, random) if game.match.started else game.join(str(len(game.match.seats)), "x"),
    )


def boards(random):
    game = BoardsGame(
        random.choice([2, 3]), seed=random.getrandbits(32), startingCash=random.choice([100, 1500])
    )
    return game, lambda: turn(game, random)


def turn(game, random):
    """A legal move, or now and then a clock that runs out, or a resignation."""
    if game.match.ending:
        return
    seat, luck = game.rules.waits(game.state)[0].seat, random.random()
    if luck < 0.1 or game.match.seats[seat].is_bot:
        game.tick()
    elif luck < 0.11:
        game.command(str(seat), "RESIGN")
    else:
        game.command(str(seat), **random.choice(game.snapshot(seat)["legal"]))


@pytest.mark.parametrize("begin", [minesweeper, jackaroo, boards])
@settings(max_examples=8)
@given(random=st.randoms(use_true_random=True))
def test_every_version_replays_to_what_was_seen_and_the_whole_verifies(begin, random):
    game, step = begin(random)
    seen = {}
    for _ in range(STEPS):
        step()
        seen[game.match.version] = {seat: game.snapshot(seat) for seat in (None, *game.match.seats)}
        game.now += random.randrange(500)
    lines, kind = list(lines_of(game)), game.rules.kind

    replayed = {each.version: each for each in history(lines, kind, "game")}

    for version, views in seen.items():
        assert {seat: replayed[version].snapshot(seat) for seat in views} == views
    at = random.randint(min(replayed), len(lines))
    assert replay(lines, kind, "game", at) == replayed[max(each for each in replayed if each <= at)]
    verdict = verify(lines, kind, "game")
    assert (verdict.flaw, verdict.verified, verdict.checked) == (None, True, len(lines))
