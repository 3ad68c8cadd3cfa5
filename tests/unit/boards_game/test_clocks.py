"""What happens when time runs out, and what the bot does."""

import pytest

from tests.harness.boards_game import BROWN, JAIL, BoardsGame, in_auction, in_debt
from tests.harness.events import names


def having_landed(place):
    game = BoardsGame()
    game.land(place)
    return game


@pytest.mark.parametrize(
    ("scene", "outcome"),
    [
        (BoardsGame, "DiceRolled"),
        (lambda: BoardsGame().put(0, position=JAIL, jail_tries=0), "PlayerFreed"),
        (lambda: having_landed(6), "DeedPassed"),
        (lambda: having_landed(JAIL), "TurnStarted"),
        (in_auction, "BidMade"),
        (lambda: in_debt().give(0, 5), "DebtClosed"),
        (in_debt, "PlayerBankrupted"),
    ],
)
def test_a_bot_decides_for_one_whose_minute_is_up(scene, outcome):
    game = scene()
    assert game.tick(59_999) == []
    assert {"BotSteppedIn", outcome} <= set(names(game.tick(1)))


def test_an_unanswered_trade_is_rejected_and_the_player_keeps_their_seat():
    game = BoardsGame()
    game.propose(0, 1, give={"cash": 5})
    game.now += 30_000
    game.land(JAIL)
    assert [event.outcome for event in game.tick(30_000)] == ["rejected"]


def test_managing_property_does_not_restart_the_clock():
    game = BoardsGame().give(0, 5)
    deadline = game.snapshot(0)["deadline"]
    game.now += 1000
    game.do(0, "MORTGAGE", position=5)
    assert game.snapshot(0)["deadline"] == deadline


def test_undoing_the_bots_move_holds_play_up_only_once():
    game = BoardsGame().give(0, 5, mortgaged=True)
    assert "MortgageLifted" in names(game.tick())
    game.do(0, "MORTGAGE", position=5)
    assert "DiceRolled" in names(game.tick())


def test_a_bot_trades_for_a_set_and_builds_on_it():
    game = BoardsGame(2).give(0, 37).give(1, 39).set(must_roll=False)
    for seat in (0, 1):
        game.do(seat, "LEAVE")
    assert game.tick()[0].take.properties == (39,)
    assert game.tick()[0].outcome == "accepted"
    assert "HouseBuilt" in names(game.tick())


@pytest.mark.parametrize(("cash", "outcome"), [(60, "rejected"), (600, "accepted")])
def test_a_bot_parts_with_the_last_of_a_set_only_for_a_good_price(cash, outcome):
    game = BoardsGame().give(0, BROWN[0]).give(1, BROWN[1])
    game.do(1, "LEAVE")
    game.propose(0, 1, give={"cash": cash}, take={"properties": [BROWN[1]]})
    assert game.tick()[0].outcome == outcome
