"""Random play for the properties: room actions and whole turns, sound and unsound, mixed."""

from random import Random

from hypothesis import strategies as st

from parlour_jackaroo.game import actions
from parlour_jackaroo.game.track import COLOR_OF
from parlour_protocol.errors import Refusal
from tests.unit.jackaroo import positions as p

rulesets = st.sampled_from(["quick", "classic"])
player_counts = st.sampled_from([2, 4])
seeds = st.integers(0, 2**32)


@st.composite
def games(draw):
    """A game with its marbles scattered, as they would be well into play, and a source of choices."""
    seed = draw(seeds)
    game, random = p.Position(draw(rulesets), draw(player_counts), seed), Random(seed)
    track, marbles = game.state.ruleset.track, {}
    for marble in game.state.marbles:
        lane = list(track.lane[COLOR_OF[marble]])
        if game.state.ruleset.has_home:
            lane[-1] = "HOME"
        # Each colour's first marble stays out of the lane, so that nobody has won yet.
        places = random.choice([["BASE"], track.ring, track.ring, track.ring if marble[-1] == "0" else lane])
        free = [place for place in places if place in ("BASE", "HOME") or place not in marbles.values()]
        marbles[marble] = random.choice(free)
    return game.arrange(marbles=marbles), random


def steps_to_try(state):
    """Every room action whose argument has a chance of being accepted."""
    listed = actions.listed(state)
    return [
        *(p.select(card.id) for card in state.hands[state.turn.seat]),
        *map(p.count, range(1, 8)),
        *map(p.pick, sorted({leg.marble for leg in listed})),
        *map(p.target, sorted({leg.target for leg in listed})),
        *(p.ten("MOVE"), p.ten("ATTACK"), p.queen("ATTACK"), p.queen("CANCEL")),
        *(p.CANCEL, p.CONFIRM, p.BURN, p.RESOLVE, p.START),
    ]


def accepted_command(game, random):
    if (legal := game.legal) and random.random() < 0.3:
        return random.choice(legal)
    steps = steps_to_try(game.state)
    for step in random.sample(steps, len(steps)):
        if not isinstance(answer(game.fork(), game.seat, step), Refusal):
            return step
    raise AssertionError("the player to move can do nothing")


def answer(game, seat, command):
    try:
        return game.command(p.PEOPLE[seat], **command)
    except Refusal as refusal:
        return refusal


def walk(game, random, length):
    """Yields the game before each accepted command, and the command, once `game` has taken it."""
    for _ in range(length):
        if game.match.ending:
            return
        before, command = game.fork(), accepted_command(game, random)
        game.act(**command)
        yield before, command
