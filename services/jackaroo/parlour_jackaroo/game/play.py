"""The course of play: dealing, what a card does once chosen, and whose turn is next."""

from parlour_engine.core.rules import Script
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game.cards import Card, shuffled_deck
from parlour_jackaroo.game.moves import SEVEN, Leg
from parlour_jackaroo.game.state import Race
from parlour_jackaroo.game.track import MARBLES
from parlour_protocol.errors import Code, Refusal

Play = Script[Race]

_HAND_SIZES = (4, 4, 5)


def begin(play: Play) -> None:
    race = play.state
    starts = {MARBLES[color][0]: race.ruleset.track.start[color] for color in race.colors}
    play.emit(e.MarblesSet(race.marbles | starts if race.ruleset.head_start else race.marbles))
    _deal(play)
    play.emit(e.TurnStarted(0))


def move(play: Play, card: Card, leg: Leg) -> None:
    """Play a leg that is known to be legal. The turn then waits for a second leg, or to be resolved."""
    race, layout = play.state, play.state.layout
    seat, origin = race.turn.seat, race.marbles[leg.marble]
    if race.turn.first_leg is None:
        play.emit(e.CardPlayed(seat, card))
    if leg.other:
        play.emit(e.MarblesSwapped(seat, leg.marble, leg.other, origin, leg.target))
    else:
        play.emit(e.MarbleMoved(seat, leg.marble, leg.type, origin, layout.resting_place(leg), leg.steps))
        play.emit(*(e.MarbleCaptured(marble, leg.marble, race.marbles[marble]) for marble in leg.captured))

    moved = play.state.layout
    is_first_of_seven = race.ruleset.power(card).splits and race.turn.first_leg is None
    if winners := tuple(number for number, color in enumerate(race.colors) if moved.has_won(color)):
        play.emit(e.CardDiscarded(seat, card), e.GameWon(winners, "home"))
    elif (
        is_first_of_seven
        and leg.steps
        and moved.second_legs(race.colors[seat], leg.marble, SEVEN - leg.steps)
    ):
        play.emit(e.SevenSplit(leg.marble, leg.steps))
    elif layout.earns_bonus(leg):
        play.emit(e.BonusEarned(seat, race.deck[0] if race.deck else None))


def attack(play: Play, card: Card) -> None:
    race = play.state
    seat = race.turn.seat
    victim = race.seat_after(seat)
    play.emit(e.CardPlayed(seat, card), e.CardDiscarded(seat, card))
    if race.hands[victim]:
        play.emit(e.PlayerAttacked(seat, victim))
    else:
        _next_turn(play, seat, again=race.ruleset.has_bonuses)


def burn(play: Play, card: Card) -> None:
    race = play.state
    turn = race.turn
    if turn.attacker is None:
        if race.ruleset.must_move and has_move(race):
            raise Refusal(Code.INVALID_MOVE, "You have a move, so you may not burn a card.")
        play.emit(e.CardBurnt(turn.seat, card, forced=False))
        return
    play.emit(e.CardBurnt(turn.seat, card, forced=True), e.CardDiscarded(turn.seat, card))
    if race.ruleset.has_bonuses:
        _next_turn(play, turn.attacker, again=True)
    else:
        _next_turn(play, turn.seat, again=False)


def resolve(play: Play) -> None:
    """End the turn, if its card has done all that it will."""
    turn, card = play.state.turn, play.state.selected
    if turn.phase == "RESOLVING_MOVE" and card:
        play.emit(e.CardDiscarded(turn.seat, card))
        _next_turn(play, turn.seat, again=turn.repeats)


def has_move(race: Race) -> bool:
    layout, color = race.layout, race.colors[race.turn.seat]
    powers = map(race.ruleset.power, race.hands[race.turn.seat])
    return any(power.attacks or next(layout.plays(color, power), None) for power in powers)


def _next_turn(play: Play, last: int, again: bool) -> None:
    race = play.state
    seat = last if again and race.hands[last] else race.seat_after(last)
    if not any(race.hands):
        _deal(play)
        race = play.state
        if race.ruleset.has_opener:
            seat = (race.shuffles - 1) % len(race.hands)
    while not race.hands[seat]:
        seat = race.seat_after(seat)
    play.emit(e.TurnStarted(seat))


def _deal(play: Play) -> None:
    race = play.state
    seats, place = len(race.hands), race.round % len(_HAND_SIZES)
    if place == 0 or len(race.deck) < max(_HAND_SIZES) * seats:
        number = race.shuffles + 1
        play.emit(e.DeckShuffled(number, shuffled_deck(number, play.context.chance(f"shuffle/{number}"))))
    size, deck = _HAND_SIZES[place], play.state.deck
    play.emit(e.CardsDealt(race.round + 1, tuple(deck[n * size : (n + 1) * size] for n in range(seats))))
