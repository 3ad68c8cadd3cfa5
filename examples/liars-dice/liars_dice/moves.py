"""What each command does, and which commands are legal."""

from collections.abc import Sequence

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context
from parlour_protocol.errors import Code, Refusal

from liars_dice.commands import Bid, Challenge, Move
from liars_dice.events import BidMade, CupsLifted, DiceRolled
from liars_dice.state import State, evolve

FACES = range(1, 7)


def decide(state: State, seat: int, move: Move, context: Context) -> list[Event]:
    if seat != state.turn:
        raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")
    return bid(state, seat, move) if isinstance(move, Bid) else challenge(state, seat, context)


def roll(state: State, dice_held: Sequence[int], context: Context) -> DiceRolled:
    chance = context.chance(f"roll/{state.round}")
    return DiceRolled(tuple(tuple(1 + chance.below(6) for _ in range(held)) for held in dice_held))


def bid(state: State, seat: int, move: Bid) -> list[Event]:
    if move.count > sum(state.dice_held):
        raise Refusal(Code.INVALID_MOVE, f"There are only {sum(state.dice_held)} dice on the table.")
    if not is_raise(state, move.count, move.face):
        raise Refusal(Code.INVALID_MOVE, "Bid more dice, or as many of a higher face.")
    return [BidMade(seat, move.count, move.face, next_seat=seat_after(state, seat))]


def challenge(state: State, seat: int, context: Context) -> list[Event]:
    """Whoever was wrong loses a die, and opens the next round if they have any left."""
    if state.bid is None:
        raise Refusal(Code.INVALID_MOVE, "There is no bid to challenge.")
    found = sum(counts_as(die, state.bid.face, state.wild_ones) for cup in state.cups for die in cup)
    loser = seat if found >= state.bid.count else state.bid.seat
    opener = loser if state.dice_held[loser] > 1 else seat_after(state, loser)
    lifted = CupsLifted(seat, state.cups, found, loser, next_seat=opener)
    after = evolve(state, lifted, context.now)
    return [lifted] if len(after.seats_in_play) == 1 else [lifted, roll(after, after.dice_held, context)]


def legal(state: State, seat: int) -> list[Move]:
    if seat != state.turn:
        return []
    counts = range(1, sum(state.dice_held) + 1)
    bids = [Bid(count=count, face=face) for count in counts for face in FACES if is_raise(state, count, face)]
    return [Challenge(), *bids] if state.bid else [*bids]


def is_raise(state: State, count: int, face: int) -> bool:
    return state.bid is None or (count, face) > (state.bid.count, state.bid.face)


def counts_as(die: int, face: int, wild_ones: bool) -> bool:
    return die == face or (wild_ones and die == 1)


def seat_after(state: State, seat: int) -> int:
    return next((other for other in state.seats_in_play if other > seat), state.seats_in_play[0])
