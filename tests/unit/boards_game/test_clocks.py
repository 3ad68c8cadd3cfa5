"""What happens when time runs out, and what the bot does."""

import pytest

from tests.harness.boards_game import BROWN, JAIL, Town, in_auction, in_debt
from tests.harness.in_memory import names


def having_landed(place):
    town = Town()
    town.land(place)
    return town


@pytest.mark.parametrize(
    ("scene", "outcome"),
    [
        (Town, "DiceRolled"),
        (lambda: Town().put(0, position=JAIL, jail_tries=0), "PlayerFreed"),
        (lambda: having_landed(6), "DeedPassed"),
        (lambda: having_landed(JAIL), "TurnStarted"),
        (in_auction, "BidMade"),
        (lambda: in_debt().give(0, 5), "DebtClosed"),
        (in_debt, "PlayerBankrupted"),
    ],
)
def test_a_bot_decides_for_one_whose_minute_is_up(scene, outcome):
    town = scene()
    assert town.tick(59_999) == []
    assert {"BotSteppedIn", outcome} <= set(names(town.tick(1)))


def test_an_unanswered_trade_is_rejected_and_the_player_keeps_their_seat():
    town = Town()
    town.propose(0, 1, give={"cash": 5})
    town.now += 30_000
    town.land(JAIL)
    assert [event.outcome for event in town.tick(30_000)] == ["rejected"]


def test_managing_property_does_not_restart_the_clock():
    town = Town().give(0, 5)
    deadline = town.snapshot(0)["deadline"]
    town.now += 1000
    town.do(0, "MORTGAGE", position=5)
    assert town.snapshot(0)["deadline"] == deadline


def test_undoing_the_bots_move_holds_play_up_only_once():
    town = Town().give(0, 5, mortgaged=True)
    assert "MortgageLifted" in names(town.tick())
    town.do(0, "MORTGAGE", position=5)
    assert "DiceRolled" in names(town.tick())


def test_a_bot_trades_for_a_set_and_builds_on_it():
    town = Town(2).give(0, 37).give(1, 39).set(must_roll=False)
    for seat in (0, 1):
        town.do(seat, "LEAVE")
    assert town.tick()[0].take.properties == (39,)
    assert town.tick()[0].outcome == "accepted"
    assert "HouseBuilt" in names(town.tick())


@pytest.mark.parametrize(("cash", "outcome"), [(60, "rejected"), (600, "accepted")])
def test_a_bot_parts_with_the_last_of_a_set_only_for_a_good_price(cash, outcome):
    town = Town().give(0, BROWN[0]).give(1, BROWN[1])
    town.do(1, "LEAVE")
    town.propose(0, 1, give={"cash": cash}, take={"properties": [BROWN[1]]})
    assert town.tick()[0].outcome == outcome
