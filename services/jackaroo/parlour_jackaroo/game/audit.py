"""Audits a game against its seed: each shuffle, deal and draw, and so the cards that can be played."""

from collections.abc import Iterable, Sequence

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context, Script, Unfounded
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game import play, turns
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.moves import Leg
from parlour_jackaroo.game.state import JackarooState, evolve

Moved = e.MarbleMoved | e.MarblesSwapped


def expected(state: JackarooState, ahead: Sequence[Event], context: Context) -> Sequence[Event]:
    """The events that must come next.

    Every shuffle, deal and draw follows from a play, so none is accepted by itself.
    """
    script, turn = Script(state, evolve, context), state.turn
    match ahead:
        case [e.SelectionMade(card_id=card_id), *_]:
            if card_id not in (None, *(card.id for card in state.hands[turn.seat])):
                raise Unfounded(f"seat {turn.seat} does not hold the card selected")
            return ()
        case [e.CardPlayed(card=card), e.MarbleMoved() | e.MarblesSwapped() as moved, *_]:
            _require_playable(state, card)
            plays = state.layout.plays(state.colors[turn.seat], state.ruleset.power(card))
            return _move(state, card, (legs[0] for legs in plays), moved, context)
        case [e.CardPlayed(card=card), *_]:
            _require_playable(state, card)
            if not state.ruleset.power(card).attacks:
                raise Unfounded(f"the {card} cannot attack, and no move follows it")
            return script.run(play.attack, card)
        case [e.MarbleMoved() as moved, *_] if turn.first_leg and state.selected:
            return _move(state, state.selected, turns.second_legs(state), moved, context)
        case [e.CardBurnt(card=card), *_]:
            _require_held(state, card)
            return script.run(play.burn, card)
        case [e.CardDiscarded(), *_] if turn.phase == "RESOLVING_MOVE":
            return script.run(play.resolve)
        case [e.PlayerResigned() as resigned, *_]:
            return [resigned, e.GameWon((state.seat_after(resigned.seat),), "resigned")]
    raise Unfounded("no card that was played leads to it")


def _require_held(state: JackarooState, card: Card) -> None:
    turn = state.turn
    if state.ending or turn.played_at is not None:
        raise Unfounded("no card is due")
    if card not in state.hands[turn.seat]:
        raise Unfounded(f"seat {turn.seat} does not hold the {card} as {card.id}")


def _require_playable(state: JackarooState, card: Card) -> None:
    _require_held(state, card)
    if state.turn.attacker is not None:
        raise Unfounded(f"seat {state.turn.seat} is under attack, and can only burn a card")


def _move(
    state: JackarooState, card: Card, legs: Iterable[Leg], moved: Moved, context: Context
) -> Sequence[Event]:
    layout = state.layout
    for leg in legs:
        if (leg.marble, layout.resting_place(leg)) == (moved.marble, moved.to):
            return Script(state, evolve, context).run(play.move, card, leg)
    raise Unfounded(f"the {card} cannot take {moved.marble} to {moved.to}")
