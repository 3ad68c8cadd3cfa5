"""Audits a recorded game against its seed: each roll, and the moves, shuffles and cards that follow."""

from collections.abc import Sequence

from parlour_boards.game import events as e
from parlour_boards.game import movement
from parlour_boards.game.state import BoardsState, evolve
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context, Script, Unfounded

_CAUSED_BY_A_ROLL = (
    e.TokenMoved,
    e.RollEnded,
    e.PlayerJailed,
    e.JailTryFailed,
    e.DeckShuffled,
    e.CardDrawn,
    e.JailCardKept,
    e.PropertyOffered,
)


def expected(state: BoardsState, ahead: Sequence[Event], context: Context) -> Sequence[Event]:
    """The events that must come next.

    A roll's number comes from the state, never from the log, where a forger could pick one to suit the dice.
    """
    match ahead[0]:
        case e.DiceRolled() if state.phase == "roll":
            return Script(state, evolve, context).run(movement.roll)
        case e.DiceRolled():
            raise Unfounded("no roll is due")
        case e.TurnStarted() | e.GameWon(reason="rounds") if _owes_a_roll(state):
            raise Unfounded(f"seat {state.seat} has yet to roll")
        case e.TurnStarted(seat=seat) if seat != state.solvent_from(state.seat + 1)[0]:
            raise Unfounded(f"the next roll is not seat {seat}'s")
        case e.BoardCopied() | e.SquaresCopied() | e.DeckCopied() if state.tokens:
            raise Unfounded("play has already begun")
        case e.TokensPlaced():
            raise Unfounded("the game has not just started")
        case e.PlayerFreed(by="doubles"):
            raise Unfounded("no roll leads to it")
        case event if isinstance(event, _CAUSED_BY_A_ROLL):
            raise Unfounded("no roll leads to it")
    return ()


def _owes_a_roll(state: BoardsState) -> bool:
    return state.must_roll and not state.tokens[state.seat].is_bankrupt
