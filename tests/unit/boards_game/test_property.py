"""Buying, auctions, building, mortgages, trades, debts and winning."""

import pytest

from parlour_protocol.boards.game import MAX_SUM
from parlour_protocol.errors import Code
from tests.harness.boards_game import BROWN, JAIL, Town, board_of, in_auction, in_debt, payments


def test_an_unowned_property_can_be_bought_by_one_who_has_its_price():
    town = Town().put(0, cash=99)
    town.land(6)
    town.refused(0, "BUY", "costs 100")
    assert payments(town.put(0, cash=100).do(0, "BUY")) == [(0, "bank", 100, "purchase")]
    assert town.view["properties"] == [{"position": 6, "owner": 0, "houses": 0, "mortgaged": False}]


def test_a_declined_property_goes_to_the_highest_bidder():
    town = in_auction()
    assert [command.get("amount") for command in town.legal(1)] == [None, 10, 50, 75, 100]
    town.do(1, "BID", position=6, amount=10)
    town.refused(2, "BID", "more than 10", position=6, amount=10)
    town.refused(2, "BID", "more than you have", position=6, amount=1501)
    town.do(2, "PASS")
    town.do(0, "BID", position=6, amount=11)
    assert payments(town.do(1, "PASS")) == [(0, "bank", 11, "auction")]
    assert (town.state.owner(6), town.waiting) == (0, ("end_turn", 0))


def test_the_bank_keeps_what_nobody_bids_for():
    town = in_auction()
    for seat in (1, 2, 0):
        town.do(seat, "PASS")
    assert (town.state.owner(6), town.waiting) == (None, ("end_turn", 0))


def test_without_auctions_a_declined_property_stays_unsold():
    assert in_auction(auctions=False).waiting == ("end_turn", 0)


def test_no_bid_is_suggested_that_could_not_be_sent():
    town = in_auction().put(1, cash=2 * MAX_SUM).put(2, cash=2 * MAX_SUM)
    town.do(1, "BID", position=6, amount=MAX_SUM)
    assert town.may(2) == {"PASS"}


def test_a_leading_bid_cannot_be_traded_away():
    town = in_auction()
    town.do(1, "BID", position=6, amount=1000)
    town.refused(2, "ACCEPT_TRADE", "pledged", tradeId=town.propose(1, 2, give={"cash": 501}))


def test_houses_go_up_and_come_down_evenly_and_sell_for_half():
    town = Town().give(0, *BROWN)
    assert payments(town.do(0, "BUILD", position=1)) == [(0, "bank", 50, "building")]
    town.refused(0, "BUILD", "evenly", position=1)
    town.do(0, "BUILD", position=3)
    town.do(0, "BUILD", position=3)
    town.refused(0, "SELL_HOUSE", "evenly", position=1)
    assert payments(town.do(0, "SELL_HOUSE", position=3)) == [("bank", 0, 25, "building_sale")]


def test_without_even_building_one_street_may_go_up_to_a_hotel():
    town = Town(evenBuilding=False).give(0, *BROWN)
    for _ in range(5):
        town.do(0, "BUILD", position=1)
    town.refused(0, "BUILD", "has its hotel", position=1)
    assert (town.view["housesLeft"], town.view["hotelsLeft"]) == (32, 11)


def short_of_houses(**options):
    return Town(**options).give(1, 6, 8, 9, 11, 13, 14, 37, 39, houses=4)


def test_houses_run_out_unless_the_supply_is_unlimited():
    short_of_houses().give(0, *BROWN).refused(0, "BUILD", "no houses left", position=1)
    assert "BUILD" in short_of_houses(limitedHouses=False).give(0, *BROWN).may(0)


def test_a_hotel_sold_in_a_shortage_leaves_only_the_houses_that_the_bank_has():
    town = short_of_houses().give(1, 39, houses=3).give(0, *BROWN, houses=5)
    assert payments(town.do(0, "SELL_HOUSE", position=1)) == [("bank", 0, 100, "building_sale")]
    assert (town.state.holdings[1].houses, town.view["housesLeft"]) == (1, 0)


def test_a_mortgage_is_lifted_for_a_tenth_more_rounded_up():
    town = Town().give(0, 12)
    assert payments(town.do(0, "MORTGAGE", position=12)) == [("bank", 0, 75, "mortgage")]
    town.refused(0, "MORTGAGE", "already", position=12)
    assert payments(town.do(0, "UNMORTGAGE", position=12)) == [(0, "bank", 83, "redemption")]


def test_a_set_with_buildings_can_be_neither_mortgaged_nor_traded():
    town = Town().give(0, 1).give(0, 3, houses=1)
    town.refused(0, "MORTGAGE", "buildings first", position=1)
    town.refused(0, "PROPOSE_TRADE", "has buildings", to=1, give={"properties": [1]})


def test_the_house_may_forbid_mortgages():
    Town(mortgages=False).give(0, 1).refused(0, "MORTGAGE", "no mortgages", position=1)


def test_a_trade_exchanges_cash_property_and_jail_cards():
    town = Town().give(1, 5, mortgaged=True)
    town.draw("chance", type="jail_card")
    trade = town.propose(1, 0, give={"properties": [5]}, take={"cash": 70, "jailCards": 1})
    town.refused(2, "ACCEPT_TRADE", "other party", tradeId=trade)
    town.do(0, "ACCEPT_TRADE", tradeId=trade)
    assert [(p["cash"], p["jailCards"]) for p in town.view["players"]] == [(1430, 0), (1570, 1), (1500, 0)]
    assert town.view["properties"] == [{"position": 5, "owner": 0, "houses": 0, "mortgaged": True}]


def test_proposals_are_limited_in_each_round():
    town = Town()
    for _ in range(10):
        town.propose(1, 0, give={"cash": 1})
    town.refused(1, "PROPOSE_TRADE", "10 trades a round", to=0, give={"cash": 1})


def test_a_debt_is_paid_as_soon_as_the_money_is_raised():
    town = in_debt().give(0, 5)
    town.refused(0, "DECLARE_BANKRUPTCY", "can raise")
    assert payments(town.do(0, "MORTGAGE", position=5))[1:] == [(0, 1, 50, "rent")]
    assert town.waiting == ("end_turn", 0)


@pytest.mark.parametrize("options", [{}, {"mortgages": False}])
def test_a_debtor_cannot_cheat_the_creditor_by_selling_for_a_pittance(options):
    town = in_debt(**options).give(0, 37, mortgaged=not options)
    pittance = town.propose(0, 2, give={"properties": [37]}, take={"cash": 1})
    town.refused(2, "ACCEPT_TRADE", "creditor", tradeId=pittance)
    town.do(2, "ACCEPT_TRADE", tradeId=town.propose(0, 2, give={"properties": [37]}, take={"cash": 40}))
    assert town.waiting == ("end_turn", 0)


def test_a_debtor_who_is_owed_money_waits_for_it():
    board = board_of({3: {"type": "collect_from_each", "amount": 50}, 6: {}, 10: {}}, length=24)
    town = Town(2, board, startingCash=0).give(1, 6).put(0, position=0, jail_tries=2)
    town.roll(1, 2)
    assert town.waiting == ("debt", 1)
    assert payments(town.do(1, "MORTGAGE", position=6))[1:] == [
        (1, 0, 50, "square"),
        (0, "bank", 50, "jail_fine"),
    ]


def test_bankruptcy_to_the_bank_frees_the_property():
    town = Town().put(0, cash=5).give(0, 1, mortgaged=True)
    town.land(4)
    assert payments(town.do(0, "DECLARE_BANKRUPTCY")) == [(0, "bank", 5, "bankruptcy")]
    assert (town.view["properties"], town.waiting) == ([], ("roll", 1))


def test_the_last_solvent_player_wins():
    town = in_debt(seats=2)
    town.do(0, "DECLARE_BANKRUPTCY")
    assert town.snapshot(None)["result"] == {"winners": [1], "reason": "bankruptcy"}
    town.refused(1, "ROLL", "over", Code.GAME_OVER)


def test_after_the_last_round_the_richest_win():
    town = Town(maxRounds=1).give(1, 39).put(2, cash=1900)
    for seat in range(3):
        town.land(JAIL)
        town.do(seat, "END_TURN")
    assert town.snapshot(None)["result"] == {"winners": [1, 2], "reason": "rounds"}
