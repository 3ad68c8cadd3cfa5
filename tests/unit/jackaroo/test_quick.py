from functools import partial

import pytest

from tests.unit.jackaroo.positions import Position, laid_out, legs, singles

quick = partial(laid_out, "quick")


@pytest.mark.parametrize(
    ("players", "starts"), [(2, {"r0": 0, "y0": 26}), (4, {"r0": 0, "b0": 13, "y0": 26, "g0": 39})]
)
def test_each_first_marble_begins_on_its_start_and_seat_0_opens(players, starts):
    game = Position("quick", players)
    assert game.stands(**starts)
    assert list(game.state.marbles.values()).count("BASE") == 3 * players
    assert [player["color"][0] for player in game.view["players"]] == [name[0] for name in starts]
    assert (game.seat, game.view["currentRound"]) == (0, 1)


def test_the_board_has_52_cells_and_a_lane_before_each_start():
    board = Position().view["board"]
    assert len(board) == 52 + 16
    assert board["node_51"] == {
        "id": "node_51",
        "type": "home_entrance",
        "next": ["node_0", "home_red_1"],
        "prev": "node_50",
        "isSafe": False,
        "isHomeEntranceFor": "red",
    }
    kinds = {"node_13": "start", "node_14": "normal", "home_red_3": "home_path", "home_red_4": "home"}
    assert {cell: board[cell]["type"] for cell in kinds} == kinds
    safe = {cell for cell, node in board.items() if node["isSafe"]}
    assert safe == {"node_0", "node_13", "node_26", "node_39"} | {c for c in board if c.startswith("home")}


@pytest.mark.parametrize(
    ("card", "to"),
    [
        *{"AS": 11, "2S": 12, "3S": 13, "4S": 6, "5S": 15, "6S": 16, "8S": 18, "9S": 19, "10S": 20}.items(),
        *{"JH": 21, "JD": 21, "QS": 22, "QC": 22, "KS": 23}.items(),
    ],
)
def test_a_card_moves_by_its_number(card, to):
    assert quick(card, r0=10, r1="HOME", r2="HOME", r3="HOME").plays(card) == singles(("r0", to))


@pytest.mark.parametrize("rank", ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"])
def test_only_an_ace_a_two_or_a_king_leaves_base(rank):
    assert (legs(("r0", 0)) in quick(f"{rank}S").plays(f"{rank}S")) == (rank in "A2K")


def test_a_marble_turns_into_its_own_lane_and_passes_the_others():
    assert quick("3S", r0=50, r1=24).plays("3S") == singles(("r0", "r:2"), ("r1", 27))


def test_a_marble_must_land_exactly_on_the_last_cell_where_it_occupies_nothing():
    game = quick("3S 6S", r0="r:1", r1=49, r2="r:2")
    assert game.plays("3S") == singles(("r0", "r:4"))
    assert game.play("3S", ("r0", "r:4")).play("6S", ("r1", "r:4")).stands(r0="HOME", r1="HOME")


def test_nothing_blocks():
    assert legs(("r0", 29)) in quick("6S", r0=23, r1=24, y0=25, y1=26).plays("6S")


def test_a_marble_cannot_land_on_its_own_colour():
    assert quick("AS", r0=0, r1=1).plays("AS") == singles(("r1", 2))


def test_landing_on_another_colour_captures_it_even_on_a_safe_cell():
    assert quick("3S", r0=23, y0=26).play("3S", ("r0", 26)).stands(r0=26, y0="BASE")
    assert quick("AS", y0=0).play("AS", ("r0", 0)).stands(r0=0, y0="BASE")


def test_a_four_goes_back_out_of_a_lane_and_never_into_one():
    assert quick("4S", r0="r:2", r1=0).plays("4S") == singles(("r0", 49), ("r1", 48))


def test_a_five_moves_anyones_marble_into_that_marbles_lane():
    assert quick("5S", r0=1, y0=23, y1=50).plays("5S") == singles(("r0", 6), ("y0", "y:3"), ("y1", 3))


def test_a_seven_is_one_leg_or_two_and_one_marble_may_take_both():
    plays = quick("7S", r0=1, r1=30, y0=40).plays("7S")
    assert {legs(("r0", 8)), legs(("r0", 3), ("r1", 35)), legs(("r0", 3), ("r0", 8))} <= plays
    assert len(plays) == 2 + 6 * 4


def test_an_unplayable_remainder_of_a_seven_is_lost():
    assert quick("7S", r0="r:2").plays("7S") == singles(("r0", "r:3"), ("r0", "r:4"))


def test_a_black_jack_swaps_a_ring_marble_with_anothers_on_an_unsafe_cell():
    game = quick("JS", r0=0, r1="r:1", y0=26, y1=30, y2="y:1", y3=13)
    assert game.plays("JS") == singles(("r0", 30))
    assert game.play("JS", ("r0", 30)).stands(r0=30, y1=0)


def test_a_king_captures_all_that_it_passes_on_unsafe_cells():
    game = quick("KS", r0=20, r1=22, y0=24, y1=26, y2=33).play("KS", ("r0", 33))
    assert game.stands(r1="BASE", y0="BASE", y1=26, y2="BASE")


@pytest.mark.parametrize("card", ["10S", "QH", "QD"])
def test_an_attack_costs_the_next_player_a_card_and_the_attacker_plays_again(card):
    game = quick(f"{card} 2S", players=4).attack(card)
    assert (game.seat, [turn["type"] for turn in game.legal]) == (1, ["BURN", "BURN"])
    assert (game.burn("6D").seat, game.hand_sizes) == (0, [1, 1, 2, 2])


def test_a_red_queen_moves_nothing_and_a_black_one_cannot_attack():
    game = quick("QH QS", r0=1)
    assert game.plays("QH") == set()
    assert (
        game.refusal({"type": "PLAY", "cardId": "QS", "moves": [{"type": "force_discard"}]}).code
        == "INVALID_MOVE"
    )


@pytest.mark.parametrize(
    ("card", "marbles", "moves", "earns"),
    [
        ("3S", {"r0": 1, "y0": 4}, [("r0", 4)], True),
        ("3S", {"r0": "r:1"}, [("r0", "r:4")], True),
        ("3S", {"r0": 1}, [("r0", 4)], False),
        ("KS", {"r0": 1, "y0": 4, "y1": 5}, [("r0", 14)], True),
        ("KS", {"r0": 42, "y0": 44}, [("r0", "r:4")], True),
        ("KS", {"r0": 1, "r1": 4}, [("r0", 14)], False),
        ("5S", {"r0": 6, "y0": 1}, [("y0", 6)], True),
        ("7S", {"r0": 1, "y0": 4}, [("r0", 4), ("r0", 8)], False),
        ("7S", {"r0": 1, "y0": 8}, [("r0", 4), ("r0", 8)], True),
        ("7S", {"r0": "r:2"}, [("r0", "r:4")], True),
    ],
)
def test_capturing_another_colour_or_coming_home_earns_one_card_and_a_turn(card, marbles, moves, earns):
    game = quick(f"{card} 9S", **marbles).play(card, *moves)
    assert (game.seat, game.hand_sizes[0]) == ((0, 2) if earns else (1, 1))


def test_an_empty_deck_gives_the_turn_and_no_card():
    game = quick("3S 9S", r0=1, y0=4).arrange(deck=()).play("3S", ("r0", 4))
    assert (game.seat, game.hand_sizes) == (0, [1, 2])


def test_any_card_may_be_burnt():
    game = quick("3S", r0=1).burn("3S")
    assert (game.stands(r0=1), game.seat, game.view["discardPile"][0]["rank"]) == (True, 1, "3")


def test_a_seat_with_no_cards_is_passed_over_an_attackers_too():
    assert quick("3S", players=4, others=("", "", "2S")).burn().seat == 3
    assert quick("10S").attack("10S").burn().seat == 1


@pytest.mark.parametrize("players", [2, 4])
def test_deals_go_four_four_five_and_then_the_discards_are_shuffled_back(players):
    game, deals = Position("quick", players), {}
    while game.state.round <= 6:
        deals.setdefault(game.state.round, (game.hand_sizes, len(game.state.discards)))
        game.burn()
    cycle = [([4] * players, 0), ([4] * players, 4 * players), ([5] * players, 8 * players)]
    assert list(deals.values()) == cycle * 2


@pytest.mark.parametrize(("left", "deck"), [(10, 2), (9, 44)])
def test_the_discards_are_shuffled_back_when_fewer_than_five_cards_a_player_remain(left, deck):
    game = quick("3S", others=("",))
    assert len(game.arrange(deck=game.state.deck[:left]).burn().state.deck) == deck


def test_the_first_with_four_marbles_home_wins_whoever_moved_the_last():
    game = quick("5S", y0=24, y1="HOME", y2="HOME", y3="HOME").play("5S", ("y0", "y:4"))
    assert game.snapshot(0)["result"] == {"winners": [1], "reason": "home"}
    assert game.view["lastActionLog"][-1] == "Yellow wins!"
