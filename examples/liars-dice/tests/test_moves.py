import pytest
from parlour_engine.testing import InMemoryGame
from parlour_protocol.errors import Refusal

from liars_dice.events import DiceRolled
from liars_dice.rules import LiarsDice
from liars_dice.state import State


def game_with(*cups: tuple[int, ...], wild_ones: bool = True) -> InMemoryGame[State]:
    """A game with these dice, in which each player's id is their seat."""
    game = InMemoryGame(LiarsDice()).create("0", wildOnes=wild_ones)
    for seat in range(1, len(cups)):
        game.join(str(seat))
        game.command(str(seat), "READY")
    game.command("0", "START")
    game.commit([DiceRolled(cups)])
    return game


@pytest.mark.parametrize(("count", "face"), [(2, 4), (2, 3), (1, 6), (5, 2)])
def test_a_bid_must_be_higher_and_possible(count: int, face: int) -> None:
    game = game_with((2, 3), (4, 5))
    game.command("0", "BID", count=2, face=4)

    with pytest.raises(Refusal, match="INVALID_MOVE"):
        game.command("1", "BID", count=count, face=face)


@pytest.mark.parametrize(("player", "reason"), [("0", "no bid to challenge"), ("1", "not your turn")])
def test_a_challenge_needs_the_turn_and_a_bid(player: str, reason: str) -> None:
    with pytest.raises(Refusal, match=reason):
        game_with((2,), (4,)).command(player, "CHALLENGE")


@pytest.mark.parametrize(("wild_ones", "held", "opener"), [(True, (2, 1), 1), (False, (1, 2), 0)])
def test_whoever_was_wrong_loses_a_die_and_opens(wild_ones: bool, held: tuple[int, ...], opener: int) -> None:
    game = game_with((1, 3), (4, 5), wild_ones=wild_ones)
    game.command("0", "BID", count=2, face=4)
    game.command("1", "CHALLENGE")

    assert (game.state.dice_held, game.state.turn) == (held, opener)


def test_a_player_with_no_dice_is_passed_over_and_the_last_with_dice_wins() -> None:
    game = game_with((2,), (3,), (4,))
    game.command("0", "BID", count=3, face=6)
    game.command("1", "CHALLENGE")
    game.command("1", "BID", count=1, face=2)
    game.command("2", "BID", count=2, face=6)
    game.commit([DiceRolled(((), (3,), (4,)))])
    game.command("1", "CHALLENGE")

    assert game.snapshot(None)["result"]["winners"] == [1]
