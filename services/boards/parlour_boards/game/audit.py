"""What the seed says of a recorded game: each roll, and the moves, shuffles and cards that come of it."""

from collections.abc import Sequence

from parlour_boards.game import events as e
from parlour_boards.game import travel
from parlour_boards.game.folding import evolve
from parlour_boards.game.state import Town
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context, Script, Unfounded

_SEQUELS_OF_A_ROLL = (
    e.TokenMoved,
    e.RollEnded,
    e.PlayerJailed,
    e.JailTryFailed,
    e.DeckShuffled,
    e.CardDrawn,
    e.JailCardKept,
    e.PropertyOffered,
)


def expected(town: Town, ahead: Sequence[Event], context: Context) -> Sequence[Event]:
    """A roll's number comes from the state, never from the log, which could pick one to suit its dice."""
    match ahead[0]:
        case e.DiceRolled() if town.phase == "roll":
            return Script(town, evolve, context).run(travel.roll)
        case e.DiceRolled():
            raise Unfounded("no roll is due")
        case e.TurnStarted() | e.GameWon(reason="rounds") if _owes_a_roll(town):
            raise Unfounded(f"seat {town.seat} has yet to roll")
        case e.TurnStarted(seat=seat) if seat != town.solvent_from(town.seat + 1)[0]:
            raise Unfounded(f"the next roll is not seat {seat}'s")
        case e.BoardCopied() | e.SquaresCopied() | e.DeckCopied() if town.tokens:
            raise Unfounded("play has already begun")
        case e.TokensPlaced():
            raise Unfounded("the game has not just started")
        case e.PlayerFreed(by="doubles"):
            raise Unfounded("no roll leads to it")
        case event if isinstance(event, _SEQUELS_OF_A_ROLL):
            raise Unfounded("no roll leads to it")
    return ()


def _owes_a_roll(town: Town) -> bool:
    return town.must_roll and not town.tokens[town.seat].is_bankrupt
