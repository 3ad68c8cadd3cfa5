"""Dice, squares, cards and jail."""

import json

import pytest
from msgspec.structs import replace

from parlour_boards.design.playable_board import MAX_LANDINGS
from parlour_protocol.errors import Code
from tests.harness.boards_game import (
    BROWN,
    CHANCE,
    GO_TO_JAIL,
    JAIL,
    STATIONS,
    TAX,
    UTILITIES,
    VACATION,
    BoardsGame,
    board_of,
    payments,
)
from tests.harness.events import names


def test_a_turn_is_a_roll_and_then_its_end():
    game = BoardsGame()
    game.refused(1, "ROLL", "seat 0", Code.NOT_YOUR_TURN)
    game.refused(0, "END_TURN", "waiting for a roll")
    game.roll(4, 6)
    assert (game.view["players"][0]["position"], game.view["players"][0]["inJail"]) == (JAIL, False)
    assert game.legal(0) == [{"type": "END_TURN"}]
    game.do(0, "END_TURN")
    assert game.waiting == ("roll", 1)


def test_a_double_rolls_again_and_a_third_goes_to_jail():
    game = BoardsGame()
    for _ in range(2):
        game.roll(5, 5)
        assert game.waiting == ("roll", 0)
    assert names(game.roll(1, 1)) == ["DiceRolled", "PlayerJailed", "RollEnded"]
    assert game.waiting == ("end_turn", 0)


@pytest.mark.parametrize("place", [0, 1])
def test_reaching_or_passing_the_start_pays_one_salary(place):
    assert payments(BoardsGame().land(place)) == [("bank", 0, 200, "salary")]


def test_each_lap_of_a_tiny_track_pays():
    assert payments(BoardsGame(board=board_of({}, length=4)).roll(4, 5)) == [("bank", 0, 400, "salary")]


@pytest.mark.parametrize(
    ("owned", "state", "options", "rent"),
    [
        ([3], {}, {}, 4),
        (BROWN[::-1], {}, {}, 8),
        (BROWN[::-1], {}, {"doubleRent": False}, 4),
        (BROWN[::-1], {"houses": 2}, {}, 60),
        (BROWN[::-1], {"houses": 5}, {}, 450),
        ([3], {"mortgaged": True}, {}, 0),
        (STATIONS[:1], {}, {}, 25),
        (STATIONS[:3], {}, {}, 100),
        (UTILITIES[:1], {}, {}, 4 * 3),
        (UTILITIES, {}, {}, 10 * 3),
    ],
)
def test_rent_follows_the_deed(owned, state, options, rent):
    game = BoardsGame(**options).give(1, *owned, **state)
    game.land(owned[0])
    assert game.cash == [1500 - rent, 1500 + rent, 1500]


def test_nobody_pays_rent_to_themselves():
    assert payments(BoardsGame().give(0, 3).land(3)) == []


@pytest.mark.parametrize(("rule", "paid"), [(False, [(0, 1, 4, "rent")]), (True, [])])
def test_a_prisoner_collects_rent_unless_the_house_forbids_it(rule, paid):
    assert payments(BoardsGame(noRentInJail=rule).give(1, 3).put(1, jail_tries=0).land(3)) == paid


@pytest.mark.parametrize(("rule", "collected"), [(False, 0), (True, 200)])
def test_taxes_wait_on_the_vacation_square_only_by_house_rule(rule, collected):
    game = BoardsGame(vacationCash=rule)
    game.land(TAX)
    game.do(0, "END_TURN")
    game.land(VACATION)
    assert (game.cash, game.view["pot"]) == ([1300, 1500 + collected, 1500], 0)


@pytest.mark.parametrize(
    ("deck", "card", "paid"),
    [
        ("chance", {"type": "collect"}, [("bank", 0, 150, "card")]),
        ("chance", {"type": "pay"}, [(0, "bank", 15, "card")]),
        ("chance", {"type": "pay_each"}, [(0, 1, 50, "card"), (0, 2, 50, "card")]),
        ("treasure", {"type": "collect_from_each"}, [(1, 0, 10, "card"), (2, 0, 10, "card")]),
        ("chance", {"type": "repairs"}, [(0, "bank", 4 * 25 + 100, "repairs")]),
        ("chance", {"position": 5}, [("bank", 0, 200, "salary"), (0, 1, 50, "rent")]),
        ("chance", {"group": "station"}, [(0, 1, 2 * 50, "rent")]),
        ("chance", {"group": "utility"}, [(0, 1, 10 * 3, "rent")]),
    ],
)
def test_a_card_does_what_it_says(deck, card, paid):
    game = BoardsGame().give(0, 1, houses=4).give(0, 3, houses=5).give(1, 5, 15, 12)
    assert payments(game.draw(deck, **card)) == paid


def test_going_to_jail_pays_no_salary_and_ends_the_rolling():
    game = BoardsGame()
    assert payments(game.land(GO_TO_JAIL, (2, 2))) == []
    assert (game.state.tokens[0].position, game.waiting) == (JAIL, ("end_turn", 0))


@pytest.fixture
def jailed():
    return BoardsGame().put(0, position=JAIL, jail_tries=0)


def test_a_prisoner_may_pay_and_then_rolls_as_usual(jailed):
    assert jailed.may(0) == {"ROLL", "PAY_FINE"}
    assert payments(jailed.do(0, "PAY_FINE")) == [(0, "bank", 50, "jail_fine")]
    jailed.roll(5, 5)
    assert jailed.waiting == ("roll", 0)


def test_a_double_frees_a_prisoner_but_earns_no_further_roll(jailed):
    assert payments(jailed.roll(5, 5)) == []
    assert (jailed.state.tokens[0].position, jailed.waiting) == (VACATION, ("end_turn", 0))


def test_the_third_failed_try_pays_the_fine_and_moves(jailed):
    for _ in range(2):
        assert "TokenMoved" not in names(jailed.roll(4, 6))
        jailed.set(must_roll=True)
    assert payments(jailed.roll(4, 6)) == [(0, "bank", 50, "jail_fine")]
    assert jailed.state.tokens[0].position == VACATION


def test_a_kept_jail_card_is_out_of_its_deck_until_it_is_used():
    game = BoardsGame()
    kept = next(event for event in game.draw("chance", type="jail_card") if hasattr(event, "card")).card

    def next_shuffle():
        return game.set(must_roll=True, piles={}, offers=()).put(0, jail_tries=None).land(CHANCE)[2].order

    assert sorted(next_shuffle()) == [card for card in range(16) if card != kept]
    game.set(must_roll=True, offers=()).put(0, jail_tries=0)
    assert payments(game.do(0, "USE_JAIL_CARD")) == []
    assert kept in next_shuffle()


@pytest.mark.parametrize(("cash", "after"), [(100, 100 + 5 - 30), (10, 10 + 5 + 7)])
def test_sequences_and_conditions_combine_actions(cash, after):
    fork = {
        "type": "if",
        "condition": {"type": "cash_at_least", "value": 105},
        "then": {"type": "pay", "amount": 30},
        "else": {"type": "collect", "amount": 7},
    }
    action = {"type": "sequence", "actions": [{"type": "collect", "amount": 5}, fork]}
    game = BoardsGame(board=board_of({3: action}), startingCash=cash)
    game.land(3)
    assert game.cash[0] == after


def test_a_chain_of_moves_is_cut_short():
    chain = {place: {"type": "move_by", "steps": 1} for place in range(3, 20)}
    game = BoardsGame(board=board_of(chain, length=24))
    game.land(3)
    assert (game.state.tokens[0].position, game.waiting) == (3 + MAX_LANDINGS, ("end_turn", 0))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_nothing_that_a_viewer_gets_depends_on_the_order_of_a_deck(seat):
    game = BoardsGame()
    game.land(CHANCE)

    def shown():
        return json.dumps([game.snapshot(seat), game.events(seat)])

    before = shown()
    index = names(record.event for record in game.records).index("DeckShuffled")
    record, pile = game.records[index], game.state.piles["chance"]
    other = replace(record.event, order=(record.event.order[0], *pile.order[::-1]))
    game.records[index] = replace(record, event=other)
    game.set(piles={"chance": replace(pile, order=pile.order[::-1])})
    assert shown() == before
    assert game.match.seed not in before
