from functools import partial

import pytest

from tests.unit.jackaroo.positions import ATTACK, BURN, Position, laid_out, legs, select, singles

classic = partial(laid_out, "classic")
RED_IN = {"r0": "r:1", "r1": "r:2", "r2": "r:3", "r3": "r:4"}


def test_the_ring_has_76_cells_and_each_lane_turns_off_two_before_its_start():
    board = Position("classic", 4).view["board"]
    assert len(board) == 76 + 16
    assert [cell for cell, node in board.items() if "isStartFor" in node] == [
        f"node_{n}" for n in (0, 19, 38, 57)
    ]
    entrances = [board[f"home_{color}_1"]["prev"] for color in ("red", "blue", "yellow", "green")]
    assert entrances == [f"node_{n}" for n in (74, 17, 36, 55)]


def test_all_marbles_begin_in_base():
    assert set(Position("classic", 4).state.marbles.values()) == {"BASE"}


def test_a_marble_rests_in_the_lane_by_exact_count():
    game = classic("6S 8S", r0=72)
    assert game.plays("8S") == set()
    assert game.play("6S", ("r0", "r:4")).stands(r0="r:4")


@pytest.mark.parametrize(("card", "origin"), [("3S", 74), ("KS", 64), ("2S", 74)])
def test_nothing_jumps_or_lands_on_a_marble_in_the_lane(card, origin):
    assert not [play for play in classic(card, r0=origin, r1="r:2").plays(card) if play[0][0] == "red_m_0"]


def test_a_four_moves_back_but_not_out_of_the_lane():
    assert classic("4S", r0="r:4", r1=0).plays("4S") == singles(("r1", 72))


@pytest.mark.parametrize("players", [2, 4])
def test_deals_go_four_four_five_and_then_the_opening_seat_moves_on(players):
    game, deals = Position("classic", players), {}
    while game.state.round <= 7:
        deals.setdefault(game.state.round, (game.hand_sizes[0], game.seat))
        game.act(**game.legal[0])
    assert list(deals.values()) == [(4, 0), (4, 0), (5, 0), (4, 1), (4, 1), (5, 1), (4, 2 % players)]


def test_a_capture_earns_nothing():
    game = classic("3S 9S", r0=1, y0=4).play("3S", ("r0", 4))
    assert (game.stands(y0="BASE"), game.seat, game.hand_sizes) == (True, 1, [1, 2])


def test_an_ace_leaves_base_or_moves_one_or_eleven():
    plays = classic("AS", r0=5, r2="r:3", r3="r:4").plays("AS")
    assert plays == singles(("r0", 6), ("r0", 16), ("r1", 0))


def test_a_king_leaves_base_or_moves_thirteen_capturing_all_that_it_passes():
    game = classic("KS", r0=10, r1=12, y0=14, y1=15, y2=19, r2=23)
    assert legs(("r3", 0)) in game.plays("KS")
    assert game.play("KS", ("r0", 23)).stands(**dict.fromkeys(("r1", "r2", "y0", "y1", "y2"), "BASE"))


@pytest.mark.parametrize(
    ("card", "steps"), {"2S": 2, "3S": 3, "6S": 6, "8S": 8, "9S": 9, "10S": 10, "QS": 12, "QH": 12}.items()
)
def test_the_other_cards_move_by_their_number_and_do_not_leave_base(card, steps):
    assert classic(card, r0=1).plays(card) == singles(("r0", 1 + steps))


def test_a_seven_is_spent_whole_on_one_marble_or_two():
    assert classic("7S", r0=1, y0=30).plays("7S") == singles(("r0", 8))
    assert classic("7S", r0="r:1").plays("7S") == set()
    assert classic("7S", r0=1, r1="r:3").plays("7S") == {
        legs(("r0", 8)),
        legs(("r0", 7), ("r1", "r:4")),
        legs(("r1", "r:4"), ("r0", 7)),
    }


def test_a_five_moves_any_ring_marble_and_carries_anothers_past_its_lane():
    assert classic("5S", r0=72, y0=34, y1="y:1").plays("5S") == singles(("r0", "r:3"), ("y0", 39))


@pytest.mark.parametrize("card", ["JS", "JH"])
def test_a_jack_swaps_an_own_ring_marble_with_another_players(card):
    game = classic(card, r0=5, r1="r:1", y0=19, y1="y:1")
    assert game.plays(card) == singles(("r0", 19))
    assert game.play(card, ("r0", 19)).stands(r0=19, y0=5)


def test_a_ten_may_make_the_next_player_discard_as_their_turn():
    game = classic("10S 2S", players=4).attack("10S")
    assert (game.seat, game.burn("6D").seat, game.hand_sizes) == (1, 2, [1, 1, 2, 2])


def test_a_victim_discards_even_if_they_have_a_move():
    game = classic("10S 2S", y0=5).attack("10S")
    assert [turn["type"] for turn in game.legal] == ["BURN", "BURN"]


def test_a_red_queen_does_not_attack():
    assert classic("QH").refusal({"type": "PLAY", "cardId": "QH", "moves": [ATTACK]}).code == "INVALID_MOVE"


@pytest.mark.parametrize("card", ["3S", "6S", "KS", "JS", "5S"])
def test_a_marble_on_its_own_start_is_not_captured_passed_swapped_or_moved_by_others(card):
    plays = classic(card, r0=35, y0=38).plays(card)
    assert not [play for play in plays if play[0][0] in ("red_m_0", "yellow_m_0")]


def test_a_marble_on_anothers_start_has_no_shelter():
    assert classic("AS", y0=0).play("AS", ("r0", 0)).stands(y0="BASE")


def test_no_marble_leaves_base_onto_its_own_colour():
    assert classic("KS", r0=0).plays("KS") == singles(("r0", 13))


@pytest.mark.parametrize("card", ["3S", "6S"])
def test_a_marble_neither_lands_on_nor_passes_its_own_colour(card):
    assert [play[0][0] for play in classic(card, r0=1, r1=4).plays(card)] == ["red_m_1"]


@pytest.mark.parametrize(
    ("others", "passes"),
    [
        ({"y0": 3, "y1": 4}, False),
        ({"y0": 3, "y1": 5}, True),
        ({"y0": 3, "b0": 4}, True),
        ({"y0": 6, "y1": 7}, True),
    ],
)
def test_a_marble_does_not_pass_two_adjacent_marbles_of_one_colour(others, passes):
    assert bool(classic("6S", players=4, r0=1, **others).plays("6S")) == passes


def test_a_player_who_has_a_move_must_make_one():
    game = classic("AS 3S")
    assert {turn["type"] for turn in game.legal} == {"PLAY"}
    assert game.refusal({"type": "BURN", "cardId": "3S"}).code == "INVALID_MOVE"
    assert game.steps(select("3S")).refusal(BURN).code == "INVALID_MOVE"


def test_a_player_with_no_move_burns_one_card():
    game = classic("2S 3S").burn("3S")
    assert (game.seat, game.hand_sizes) == (1, [1, 2])


def test_partners_sit_opposite():
    assert [player["team"] for player in Position("classic", 4).view["players"]] == [0, 1, 0, 1]


def test_one_whose_lane_is_full_plays_the_partners_marbles():
    assert classic("3S", players=4, r0=1, y0=35).plays("3S") == singles(("r0", 4))
    assert classic("3S", players=4, y0=35, b0=5, **RED_IN).plays("3S") == singles(("y0", "y:2"))


def test_a_team_wins_only_with_all_eight_in():
    marbles = RED_IN | {"r0": 74, "y0": 36, "y1": "y:2", "y2": "y:3", "y3": "y:4"}
    game = classic("AS AH", players=4, others=("", "", ""), **marbles).play("AS", ("r0", "r:1"))
    assert (game.view["players"][0]["isFinished"], game.view["winners"]) == (True, [])
    assert game.play("AH", ("y0", "y:1")).view["winners"] == [0, 2]


def test_of_two_players_the_first_with_a_full_lane_wins():
    assert classic("AS", **RED_IN | {"r0": 74}).play("AS", ("r0", "r:1")).view["winners"] == [0]
