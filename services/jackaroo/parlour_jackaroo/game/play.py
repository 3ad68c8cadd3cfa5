"""The flow of play: dealing, what a card does once chosen, and whose turn is next."""

from parlour_engine.core.rules import Script
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game.cards import Card, shuffled_deck
from parlour_jackaroo.game.moves import SEVEN, Leg
from parlour_jackaroo.game.state import JackarooState
from parlour_jackaroo.game.track import MARBLES
from parlour_protocol.errors import Code, Refusal

Play = Script[JackarooState]

_HAND_SIZES = (4, 4, 5)


def begin(play: Play) -> None:
    state = play.state
    starts = {MARBLES[color][0]: state.ruleset.track.start[color] for color in state.colors}
    play.emit(e.MarblesSet(state.marbles | starts if state.ruleset.head_start else state.marbles))
    _deal(play)
    play.emit(e.TurnStarted(0))


def move(play: Play, card: Card, leg: Leg) -> None:
    """Play a leg that is known to be legal. The turn then waits for a second leg, or to be resolved."""
    state, layout = play.state, play.state.layout
    seat, origin = state.turn.seat, state.marbles[leg.marble]
    if state.turn.first_leg is None:
        play.emit(e.CardPlayed(seat, card))
    if leg.other:
        play.emit(e.MarblesSwapped(seat, leg.marble, leg.other, origin, leg.target))
    else:
        play.emit(e.MarbleMoved(seat, leg.marble, leg.type, origin, layout.resting_place(leg), leg.steps))
        play.emit(*(e.MarbleCaptured(marble, leg.marble, state.marbles[marble]) for marble in leg.captured))

    moved = play.state.layout
    is_first_of_seven = state.ruleset.power(card).splits and state.turn.first_leg is None
    if winners := tuple(number for number, color in enumerate(state.colors) if moved.has_won(color)):
        play.emit(e.CardDiscarded(seat, card), e.GameWon(winners, "home"))
    elif (
        is_first_of_seven
        and leg.steps
        and moved.second_legs(state.colors[seat], leg.marble, SEVEN - leg.steps)
    ):
        play.emit(e.SevenSplit(leg.marble, leg.steps))
    elif layout.earns_bonus(leg):
        play.emit(e.BonusEarned(seat, state.deck[0] if state.deck else None))


def attack(play: Play, card: Card) -> None:
    state = play.state
    seat = state.turn.seat
    victim = state.seat_after(seat)
    play.emit(e.CardPlayed(seat, card), e.CardDiscarded(seat, card))
    if state.hands[victim]:
        play.emit(e.PlayerAttacked(seat, victim))
    else:
        _next_turn(play, seat, again=state.ruleset.has_bonuses)


def burn(play: Play, card: Card) -> None:
    state = play.state
    turn = state.turn
    if turn.attacker is None:
        if state.ruleset.must_move and has_move(state):
            raise Refusal(Code.INVALID_MOVE, "You have a move, so you may not burn a card.")
        play.emit(e.CardBurnt(turn.seat, card, forced=False))
        return
    play.emit(e.CardBurnt(turn.seat, card, forced=True), e.CardDiscarded(turn.seat, card))
    if state.ruleset.has_bonuses:
        _next_turn(play, turn.attacker, again=True)
    else:
        _next_turn(play, turn.seat, again=False)


def resolve(play: Play) -> None:
    """End the turn, if its card has done all that it will."""
    turn, card = play.state.turn, play.state.selected
    if turn.phase == "RESOLVING_MOVE" and card:
        play.emit(e.CardDiscarded(turn.seat, card))
        _next_turn(play, turn.seat, again=turn.repeats)


def has_move(state: JackarooState) -> bool:
    layout, color = state.layout, state.colors[state.turn.seat]
    powers = map(state.ruleset.power, state.hands[state.turn.seat])
    return any(power.attacks or next(layout.plays(color, power), None) for power in powers)


def _next_turn(play: Play, last: int, again: bool) -> None:
    state = play.state
    seat = last if again and state.hands[last] else state.seat_after(last)
    if not any(state.hands):
        _deal(play)
        state = play.state
        if state.ruleset.has_opener:
            seat = (state.shuffles - 1) % len(state.hands)
    while not state.hands[seat]:
        seat = state.seat_after(seat)
    play.emit(e.TurnStarted(seat))


def _deal(play: Play) -> None:
    state = play.state
    seats, place = len(state.hands), state.round % len(_HAND_SIZES)
    if place == 0 or len(state.deck) < max(_HAND_SIZES) * seats:
        number = state.shuffles + 1
        play.emit(e.DeckShuffled(number, shuffled_deck(number, play.context.chance(f"shuffle/{number}"))))
    size, deck = _HAND_SIZES[place], play.state.deck
    play.emit(e.CardsDealt(state.round + 1, tuple(deck[n * size : (n + 1) * size] for n in range(seats))))
