"""What the seed says of a recorded race: each shuffle, deal and draw, and so the cards that can be played."""

from collections.abc import Iterable, Sequence

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context, Script, Unfounded
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game import play, turns
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.moves import Leg
from parlour_jackaroo.game.state import Race, evolve

Moved = e.MarbleMoved | e.MarblesSwapped


def expected(race: Race, ahead: Sequence[Event], context: Context) -> Sequence[Event]:
    """Every shuffle, deal and draw is the sequel of a play, so none is accepted by itself."""
    script, turn = Script(race, evolve, context), race.turn
    match ahead:
        case [e.SelectionMade(card_id=card_id), *_]:
            if card_id not in (None, *(card.id for card in race.hands[turn.seat])):
                raise Unfounded(f"seat {turn.seat} does not hold the card selected")
            return ()
        case [e.CardPlayed(card=card), e.MarbleMoved() | e.MarblesSwapped() as moved, *_]:
            _require_playable(race, card)
            plays = race.layout.plays(race.colors[turn.seat], race.ruleset.power(card))
            return _move(race, card, (legs[0] for legs in plays), moved, context)
        case [e.CardPlayed(card=card), *_]:
            _require_playable(race, card)
            if not race.ruleset.power(card).attacks:
                raise Unfounded(f"the {card} cannot attack, and no move follows it")
            return script.run(play.attack, card)
        case [e.MarbleMoved() as moved, *_] if turn.first_leg and race.selected:
            return _move(race, race.selected, turns.second_legs(race), moved, context)
        case [e.CardBurnt(card=card), *_]:
            _require_held(race, card)
            return script.run(play.burn, card)
        case [e.CardDiscarded(), *_] if turn.phase == "RESOLVING_MOVE":
            return script.run(play.resolve)
        case [e.PlayerResigned() as resigned, *_]:
            return [resigned, e.GameWon((race.seat_after(resigned.seat),), "resigned")]
    raise Unfounded("no card that was played leads to it")


def _require_held(race: Race, card: Card) -> None:
    turn = race.turn
    if race.ending or turn.played_at is not None:
        raise Unfounded("no card is due")
    if card not in race.hands[turn.seat]:
        raise Unfounded(f"seat {turn.seat} does not hold the {card} as {card.id}")


def _require_playable(race: Race, card: Card) -> None:
    _require_held(race, card)
    if race.turn.attacker is not None:
        raise Unfounded(f"seat {race.turn.seat} is under attack, and can only burn a card")


def _move(race: Race, card: Card, legs: Iterable[Leg], moved: Moved, context: Context) -> Sequence[Event]:
    layout = race.layout
    for leg in legs:
        if (leg.marble, layout.resting_place(leg)) == (moved.marble, moved.to):
            return Script(race, evolve, context).run(play.move, card, leg)
    raise Unfounded(f"the {card} cannot take {moved.marble} to {moved.to}")
