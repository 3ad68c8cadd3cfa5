"""Faults that other engines have shipped."""

import pytest

from parlour_protocol.errors import Code
from tests.harness.boards_game import BROWN, STATIONS, BoardsGame, board_of, in_auction, in_debt, payments
from tests.harness.events import names


def test_nobody_goes_bankrupt_twice():
    game = BoardsGame(4).put(0, cash=10)
    game.draw("chance", type="pay_each")
    assert len(game.view["debts"]) == 3
    assert names(game.do(0, "DECLARE_BANKRUPTCY")).count("PlayerBankrupted") == 1
    for command in ("DECLARE_BANKRUPTCY", "RESIGN"):
        game.refused(0, command, "You are bankrupt")
    assert game.waiting == ("roll", 1)


def test_a_bankruptcy_after_doubles_is_recorded_and_ends_the_turn():
    game = in_debt(dice=(2, 2))
    assert "PlayerBankrupted" in names(game.do(0, "DECLARE_BANKRUPTCY"))
    assert (game.view["players"][0]["bankrupt"], game.waiting, game.legal(0)) == (True, ("roll", 1), [])


def test_bankruptcy_makes_no_money():
    game = in_debt().give(0, 5, mortgaged=True)
    assert payments(game.do(0, "DECLARE_BANKRUPTCY")) == [(0, 1, 10, "bankruptcy")]
    assert game.cash == [0, 1510, 1500]
    assert game.view["properties"][0] == {"position": 5, "owner": 1, "houses": 0, "mortgaged": True}


def test_nobody_plays_on_with_negative_cash():
    game = in_debt(dice=(2, 2))
    assert game.cash[0] == 10
    for command in ("ROLL", "END_TURN"):
        game.refused(0, command, "debt to be settled")
    game.refused(1, "ROLL", "seat 0", Code.NOT_YOUR_TURN)


@pytest.mark.parametrize(("rent_level", "survives"), [(1, True), (5, False)])
def test_a_bot_never_goes_bankrupt_with_houses_left_to_sell(rent_level, survives):
    game = BoardsGame().give(0, *BROWN, houses=4).give(1, 37, 39, houses=rent_level).put(0, cash=0)
    game.land(39)
    game.do(0, "LEAVE")
    while game.waiting == ("debt", 0):
        houses = game.state.buildings(game.state.owned_by(0))
        assert "PlayerBankrupted" not in names(game.tick()) or houses == (0, 0)
    assert game.state.tokens[0].is_bankrupt != survives


def test_nothing_is_built_on_a_station():
    BoardsGame().give(0, *STATIONS).refused(0, "BUILD", "on a station", position=5)


@pytest.mark.parametrize("place", BROWN)
def test_nothing_is_built_on_a_set_with_mortgaged_land(place):
    BoardsGame().give(0, 1).give(0, 3, mortgaged=True).refused(0, "BUILD", "mortgaged", position=place)


def test_nothing_is_built_without_the_set():
    BoardsGame().give(0, 1).give(1, 3).refused(0, "BUILD", "whole set", position=1)


@pytest.mark.parametrize(("steps", "place"), [(-3, 0), (-5, 10), (-17, 10)])
def test_moving_backwards_earns_no_salary(steps, place):
    game = BoardsGame(board=board_of({3: {"type": "move_by", "steps": steps}}))
    assert (payments(game.land(3)), game.state.tokens[0].position) == ([], place)


def test_a_card_for_each_player_does_not_count_the_bankrupt():
    paying, collecting = BoardsGame(), BoardsGame()
    for game in (paying, collecting):
        game.do(1, "RESIGN")
    assert payments(paying.draw("chance", type="pay_each")) == [(0, 2, 50, "card")]
    assert payments(collecting.draw("treasure", type="collect_from_each")) == [(2, 0, 10, "card")]
    assert collecting.view["debts"] == []


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.do(0, "MORTGAGE", position=1),
        lambda game: game.do(0, "BUILD", position=3),
        lambda game: game.land(4),
        lambda game: game.propose(0, 1, give={"cash": 1}),
        lambda game: game.do(0, "ACCEPT_TRADE", tradeId=game.propose(2, 0, take={"properties": [1]})),
    ],
    ids=["mortgaged", "built on", "cash spent", "replaced", "sold elsewhere"],
)
def test_a_trade_that_has_changed_cannot_be_accepted(change):
    game = BoardsGame().give(0, *BROWN)
    trade = game.propose(0, 1, give={"properties": [1], "cash": 1400})
    change(game)
    game.refused(1, "ACCEPT_TRADE", "no longer open", tradeId=trade)


def test_no_bid_is_taken_after_the_sale_nor_carried_into_the_next():
    game = in_auction(seats=2)
    game.do(1, "BID", position=6, amount=10)
    game.do(0, "PASS")
    game.refused(0, "BID", "cannot be used now", position=6, amount=20)
    game.do(0, "END_TURN")
    game.land(8)
    game.do(1, "DECLINE")
    game.refused(0, "BID", "position 8 that is for sale", position=6, amount=20)


def during_an_auction():
    game = in_auction()
    game.do(1, "BID", position=6, amount=10)
    return game


def during_a_trade():
    game = BoardsGame()
    game.propose(0, 1, give={"cash": 5})
    return game


def during_an_offer():
    game = BoardsGame()
    game.land(6)
    return game


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("how", ["LEAVE", "RESIGN"])
@pytest.mark.parametrize("scene", [during_an_auction, during_a_trade, during_an_offer, in_debt])
def test_no_game_freezes_when_someone_leaves(scene, how, seat):
    game = scene()
    game.do(seat, how)
    for _ in range(60):
        if game.match.ending or (game.state.round > 1 and not game.state.trades):
            break
        assert all(game.legal(wait.seat) for wait in game.rules.waits(game.state))
        game.tick()
    assert not game.match.abandoned
    assert game.match.ending or game.state.round > 1
    assert how == "LEAVE" or not game.state.owned_by(seat)
