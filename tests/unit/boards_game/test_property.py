"""Buying, auctions, building, mortgages, trades, debts and winning."""

import pytest

from parlour_protocol.boards.game import MAX_SUM
from parlour_protocol.errors import Code
from tests.harness.boards_game import BROWN, JAIL, BoardsGame, board_of, in_auction, in_debt, payments


def test_an_unowned_property_can_be_bought_by_one_who_has_its_price():
    game = BoardsGame().put(0, cash=99)
    game.land(6)
    game.refused(0, "BUY", "costs 100")
    assert payments(game.put(0, cash=100).do(0, "BUY")) == [(0, "bank", 100, "purchase")]
    assert game.view["properties"] == [{"position": 6, "owner": 0, "houses": 0, "mortgaged": False}]


def test_a_declined_property_goes_to_the_highest_bidder():
    game = in_auction()
    assert [command.get("amount") for command in game.legal(1)] == [None, 10, 50, 75, 100]
    game.do(1, "BID", position=6, amount=10)
    game.refused(2, "BID", "more than 10", position=6, amount=10)
    game.refused(2, "BID", "more than you have", position=6, amount=1501)
    game.do(2, "PASS")
    game.do(0, "BID", position=6, amount=11)
    assert payments(game.do(1, "PASS")) == [(0, "bank", 11, "auction")]
    assert (game.state.owner(6), game.waiting) == (0, ("end_turn", 0))


def test_the_bank_keeps_what_nobody_bids_for():
    game = in_auction()
    for seat in (1, 2, 0):
        game.do(seat, "PASS")
    assert (game.state.owner(6), game.waiting) == (None, ("end_turn", 0))


def test_without_auctions_a_declined_property_stays_unsold():
    assert in_auction(auctions=False).waiting == ("end_turn", 0)


def test_no_bid_is_suggested_that_could_not_be_sent():
    game = in_auction().put(1, cash=2 * MAX_SUM).put(2, cash=2 * MAX_SUM)
    game.do(1, "BID", position=6, amount=MAX_SUM)
    assert game.may(2) == {"PASS"}


def test_a_leading_bid_cannot_be_traded_away():
    game = in_auction()
    game.do(1, "BID", position=6, amount=1000)
    game.refused(2, "ACCEPT_TRADE", "pledged", tradeId=game.propose(1, 2, give={"cash": 501}))


def test_houses_go_up_and_come_down_evenly_and_sell_for_half():
    game = BoardsGame().give(0, *BROWN)
    assert payments(game.do(0, "BUILD", position=1)) == [(0, "bank", 50, "building")]
    game.refused(0, "BUILD", "evenly", position=1)
    game.do(0, "BUILD", position=3)
    game.do(0, "BUILD", position=3)
    game.refused(0, "SELL_HOUSE", "evenly", position=1)
    assert payments(game.do(0, "SELL_HOUSE", position=3)) == [("bank", 0, 25, "building_sale")]


def test_without_even_building_one_street_may_go_up_to_a_hotel():
    game = BoardsGame(evenBuilding=False).give(0, *BROWN)
    for _ in range(5):
        game.do(0, "BUILD", position=1)
    game.refused(0, "BUILD", "has its hotel", position=1)
    assert (game.view["housesLeft"], game.view["hotelsLeft"]) == (32, 11)


def short_of_houses(**options):
    return BoardsGame(**options).give(1, 6, 8, 9, 11, 13, 14, 37, 39, houses=4)


def test_houses_run_out_unless_the_supply_is_unlimited():
    short_of_houses().give(0, *BROWN).refused(0, "BUILD", "no houses left", position=1)
    assert "BUILD" in short_of_houses(limitedHouses=False).give(0, *BROWN).may(0)


def test_a_hotel_sold_in_a_shortage_leaves_only_the_houses_that_the_bank_has():
    game = short_of_houses().give(1, 39, houses=3).give(0, *BROWN, houses=5)
    assert payments(game.do(0, "SELL_HOUSE", position=1)) == [("bank", 0, 100, "building_sale")]
    assert (game.state.holdings[1].houses, game.view["housesLeft"]) == (1, 0)


def test_a_mortgage_is_lifted_for_a_tenth_more_rounded_up():
    game = BoardsGame().give(0, 12)
    assert payments(game.do(0, "MORTGAGE", position=12)) == [("bank", 0, 75, "mortgage")]
    game.refused(0, "MORTGAGE", "already", position=12)
    assert payments(game.do(0, "UNMORTGAGE", position=12)) == [(0, "bank", 83, "redemption")]


def test_a_set_with_buildings_can_be_neither_mortgaged_nor_traded():
    game = BoardsGame().give(0, 1).give(0, 3, houses=1)
    game.refused(0, "MORTGAGE", "buildings first", position=1)
    game.refused(0, "PROPOSE_TRADE", "has buildings", to=1, give={"properties": [1]})


def test_the_house_may_forbid_mortgages():
    BoardsGame(mortgages=False).give(0, 1).refused(0, "MORTGAGE", "no mortgages", position=1)


def test_a_trade_exchanges_cash_property_and_jail_cards():
    game = BoardsGame().give(1, 5, mortgaged=True)
    game.draw("chance", type="jail_card")
    trade = game.propose(1, 0, give={"properties": [5]}, take={"cash": 70, "jailCards": 1})
    game.refused(2, "ACCEPT_TRADE", "other party", tradeId=trade)
    game.do(0, "ACCEPT_TRADE", tradeId=trade)
    assert [(p["cash"], p["jailCards"]) for p in game.view["players"]] == [(1430, 0), (1570, 1), (1500, 0)]
    assert game.view["properties"] == [{"position": 5, "owner": 0, "houses": 0, "mortgaged": True}]


def test_proposals_are_limited_in_each_round():
    game = BoardsGame()
    for _ in range(10):
        game.propose(1, 0, give={"cash": 1})
    game.refused(1, "PROPOSE_TRADE", "10 trades a round", to=0, give={"cash": 1})


def test_a_debt_is_paid_as_soon_as_the_money_is_raised():
    game = in_debt().give(0, 5)
    game.refused(0, "DECLARE_BANKRUPTCY", "can raise")
    assert payments(game.do(0, "MORTGAGE", position=5))[1:] == [(0, 1, 50, "rent")]
    assert game.waiting == ("end_turn", 0)


@pytest.mark.parametrize("options", [{}, {"mortgages": False}])
def test_a_debtor_cannot_cheat_the_creditor_by_selling_for_a_pittance(options):
    game = in_debt(**options).give(0, 37, mortgaged=not options)
    pittance = game.propose(0, 2, give={"properties": [37]}, take={"cash": 1})
    game.refused(2, "ACCEPT_TRADE", "creditor", tradeId=pittance)
    game.do(2, "ACCEPT_TRADE", tradeId=game.propose(0, 2, give={"properties": [37]}, take={"cash": 40}))
    assert game.waiting == ("end_turn", 0)


def test_a_debtor_who_is_owed_money_waits_for_it():
    board = board_of({3: {"type": "collect_from_each", "amount": 50}, 6: {}, 10: {}}, length=24)
    game = BoardsGame(2, board, startingCash=0).give(1, 6).put(0, position=0, jail_tries=2)
    game.roll(1, 2)
    assert game.waiting == ("debt", 1)
    assert payments(game.do(1, "MORTGAGE", position=6))[1:] == [
        (1, 0, 50, "square"),
        (0, "bank", 50, "jail_fine"),
    ]


def test_bankruptcy_to_the_bank_frees_the_property():
    game = BoardsGame().put(0, cash=5).give(0, 1, mortgaged=True)
    game.land(4)
    assert payments(game.do(0, "DECLARE_BANKRUPTCY")) == [(0, "bank", 5, "bankruptcy")]
    assert (game.view["properties"], game.waiting) == ([], ("roll", 1))


def test_the_last_solvent_player_wins():
    game = in_debt(seats=2)
    game.do(0, "DECLARE_BANKRUPTCY")
    assert game.snapshot(None)["result"] == {"winners": [1], "reason": "bankruptcy"}
    game.refused(1, "ROLL", "over", Code.GAME_OVER)


def test_after_the_last_round_the_richest_win():
    game = BoardsGame(maxRounds=1).give(1, 39).put(2, cash=1900)
    for seat in range(3):
        game.land(JAIL)
        game.do(seat, "END_TURN")
    assert game.snapshot(None)["result"] == {"winners": [1, 2], "reason": "rounds"}
