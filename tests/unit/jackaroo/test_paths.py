"""A turn taken step by step and a whole turn are two ways to the same places."""

import json

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from parlour_engine.core.rules import Context
from parlour_jackaroo.game.events import CardDiscarded
from parlour_protocol.errors import Refusal
from tests.unit.jackaroo.positions import cards
from tests.unit.jackaroo.walks import games, steps_to_try

# Sevens have by far the most paths, so they come up more often.
faces = st.sampled_from([*["7H"] * 3, *(f"{rank}S" for rank in "A2345KQJ"), "10S", "JH", "QH"])


def after(game, state, command):
    """The state that follows, with no log, and whether the turn has ended."""
    rules, context = game.rules, Context(game.now, game.match.seed, (), "")
    events = rules.decide(state, state.turn.seat, rules.commands.validate_json(json.dumps(command)), context)
    for event in events:
        state = rules.evolve(state, event, game.now)
    return replace(state, log=()), any(isinstance(event, CardDiscarded) for event in events)


def key(state):
    return tuple(state.marbles.values()), state.hands, state.deck, state.discards, state.turn, state.ending


@given(games(), faces)
def test_step_by_step_paths_end_exactly_where_the_legal_turns_do(start, face):
    game, _ = start
    game.arrange(hands=(cards(face), *game.state.hands[1:]))
    whole = {key(after(game, game.state, turn)[0]) for turn in game.legal}
    ends, seen, pending = set(), set(), [game.state]
    while pending:
        state = pending.pop()
        for step in steps_to_try(state):
            try:
                following, has_ended = after(game, state, step)
            except Refusal:
                continue
            assert state.turn.phase != "RESOLVING_MOVE" or has_ended
            if has_ended:
                ends.add(key(following))
            elif key(following) not in seen:
                seen.add(key(following))
                pending.append(following)
    assert ends == whole
