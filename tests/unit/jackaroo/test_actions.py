"""The room protocol's actions, phase by phase."""

import pytest

from tests.unit.jackaroo import positions as p
from tests.unit.jackaroo.positions import (
    BURN,
    CANCEL,
    CONFIRM,
    RESOLVE,
    count,
    legs,
    pick,
    queen,
    select,
    target,
    ten,
)

FIRST_LEG = (select("7S"), count(3), target(4))
MOVED = (select("3S"), CONFIRM)
ATTACKED = (select("10S"), ten("ATTACK"))


def after(*steps, **layout):
    return p.laid_out("quick", "3S 7S 10S QH", **{"r0": 1, "r1": 20, "y0": 40} | layout).steps(*steps)


@pytest.mark.parametrize(
    ("steps", "phase", "listed"),
    [
        ([select("3S")], "PLAYER_INPUT", [("r0", 4), ("r1", 23)]),
        ([select("3S"), select("3S")], "PLAYER_INPUT", [("r0", 4), ("r1", 23)]),
        ([select("10S")], "DECIDING_10", []),
        ([select("QH")], "DECIDING_RED_Q", []),
        ([select("7S")], "HANDLING_SPLIT_7", []),
        ([select("7S"), count(2), select("3S")], "PLAYER_INPUT", [("r0", 4), ("r1", 23)]),
        ([select("3S"), CANCEL], "TURN_START", []),
        ([select("7S"), count(2), p.DESELECT], "TURN_START", []),
        ([select("10S"), ten("MOVE")], "PLAYER_INPUT", [("r0", 11), ("r1", 30)]),
        (ATTACKED, "OPPONENT_DISCARD", []),
        ([select("QH"), queen("ATTACK")], "OPPONENT_DISCARD", []),
        ([select("QH"), queen("CANCEL")], "TURN_START", []),
        ([select("7S"), count(2)], "HANDLING_SPLIT_7", [("r0", 3), ("r1", 22)]),
        ([select("3S"), pick("red_m_1")], "PLAYER_INPUT", [("r1", 23)]),
        ([select("3S"), pick("red_m_1"), pick("red_m_0")], "PLAYER_INPUT", [("r0", 4)]),
        (MOVED, "RESOLVING_MOVE", []),
        (FIRST_LEG, "HANDLING_SPLIT_7", [("r0", 8), ("r1", 24)]),
        ([*FIRST_LEG, CONFIRM], "RESOLVING_MOVE", []),
        ([*FIRST_LEG, count(4), CONFIRM], "RESOLVING_MOVE", []),
        ([select("7S"), count(7), CONFIRM], "RESOLVING_MOVE", []),
        ([select("QH"), BURN], "RESOLVING_MOVE", []),
        ([*ATTACKED, select("3D")], "OPPONENT_DISCARD", []),
        ([*ATTACKED, select("3D"), CANCEL], "OPPONENT_DISCARD", []),
        ([*ATTACKED, select("3D"), BURN], "TURN_START", []),
        ([*MOVED, RESOLVE], "TURN_START", []),
    ],
)
def test_each_action_leads_to_its_phase_and_lists_its_moves(steps, phase, listed):
    game = after(*steps)
    assert (game.view["phase"], tuple(game.listed)) == (phase, legs(*listed))


@pytest.mark.parametrize(
    ("steps", "refused", "code"),
    [
        ([], p.START, "INVALID_MOVE"),
        ([], RESOLVE, "INVALID_MOVE"),
        ([select("3S")], RESOLVE, "INVALID_MOVE"),
        (FIRST_LEG, RESOLVE, "INVALID_MOVE"),
        (ATTACKED, RESOLVE, "INVALID_MOVE"),
        (MOVED, CANCEL, "INVALID_MOVE"),
        (MOVED, select("7S"), "INVALID_MOVE"),
        (MOVED, CONFIRM, "INVALID_MOVE"),
        (MOVED, BURN, "INVALID_MOVE"),
        (MOVED, {"type": "BURN", "cardId": "7S"}, "INVALID_MOVE"),
        (FIRST_LEG, CANCEL, "INVALID_MOVE"),
        (FIRST_LEG, BURN, "INVALID_MOVE"),
        (FIRST_LEG, count(5), "INVALID_MOVE"),
        ([*FIRST_LEG, count(4), CONFIRM], CONFIRM, "INVALID_MOVE"),
        ([select("7S")], count(0), "INVALID_MOVE"),
        ([select("7S")], count(8), "INVALID_MOVE"),
        ([select("7S")], CONFIRM, "INVALID_MOVE"),
        ([select("3S")], count(3), "INVALID_MOVE"),
        ([select("3S")], ten("ATTACK"), "INVALID_MOVE"),
        ([select("10S")], queen("ATTACK"), "INVALID_MOVE"),
        ([select("3S")], target(5), "INVALID_MOVE"),
        ([select("3S"), pick("red_m_0")], target(23), "INVALID_MOVE"),
        ([select("3S")], pick("yellow_m_0"), "INVALID_MARBLE"),
        ([select("3S")], pick("red_m_2"), "INVALID_MARBLE"),
        ([select("3S")], pick("nothing"), "INVALID_MARBLE"),
        ([], select("3D"), "INVALID_CARD"),
        ([], BURN, "INVALID_CARD"),
        ([*ATTACKED, select("3D")], CONFIRM, "INVALID_MOVE"),
    ],
)
def test_anything_else_is_refused(steps, refused, code):
    assert after(*steps).refusal(refused).code == code


def test_a_target_plays_its_move_and_confirming_plays_the_first():
    assert after(select("3S"), target(23)).stands(r0=1, r1=23)
    assert after(*MOVED).stands(r0=4, r1=20)


def test_a_possible_move_leaves_out_the_keys_that_it_has_no_use_for():
    common = {"type": "standard", "cardId": "3S", "isValid": True, "stepsUsed": 3}
    assert after(select("3S"), y0=4).view["possibleMoves"] == [
        common | {"marbleId": "red_m_0", "targetPosition": "node_4", "killedMarbleIds": ["yellow_m_0"]},
        common | {"marbleId": "red_m_1", "targetPosition": "node_23"},
    ]


def test_a_step_count_may_list_no_moves():
    game = after(select("7S"), count(6), r0="r:1", r1="BASE")
    assert (game.view["phase"], game.listed) == ("HANDLING_SPLIT_7", [])


def test_the_split_state_follows_a_seven():
    states = [after(*FIRST_LEG[:taken]).view["split7State"] for taken in (0, 1, 3)]
    assert states == [
        None,
        {"firstMoveUsed": None, "firstMarbleId": None, "remainingSteps": 7},
        {"firstMoveUsed": 3, "firstMarbleId": "red_m_0", "remainingSteps": 4},
    ]


def test_a_first_leg_with_no_second_is_the_whole_move():
    assert after(select("7S"), count(1), CONFIRM, r0="r:1", r1="BASE").view["phase"] == "RESOLVING_MOVE"


def test_a_seven_begun_step_by_step_can_be_finished_as_a_whole_turn():
    game = after(*FIRST_LEG).play("7S", ("r1", 24))
    assert (game.stands(r0=4, r1=24), game.seat) == (True, 1)


def test_the_victim_is_current_during_a_forced_discard():
    view = after(*ATTACKED).view
    assert (view["currentPlayerIndex"], view["pendingAttackerIndex"]) == (1, 0)


def test_an_attack_on_an_empty_hand_starts_the_next_turn():
    game = after(*ATTACKED, others=("",))
    assert (game.view["phase"], game.seat, game.hand_sizes) == ("TURN_START", 0, [3, 0])


def test_the_card_leaves_the_hand_when_the_server_resolves_the_turn_after_two_seconds():
    game = after(*MOVED)
    assert (game.tick(1_999), game.hand_sizes) == ([], [4, 2])
    game.tick(1)
    assert (game.view["phase"], game.seat, game.hand_sizes) == ("TURN_START", 1, [3, 2])


def test_a_winning_move_ends_the_game_at_once():
    game = after(*MOVED, r0="r:1", r1="HOME", r2="HOME", r3="HOME")
    assert (game.view["phase"], game.view["winners"]) == ("GAME_OVER", [0])
    assert game.refusal(RESOLVE).code == "GAME_OVER"


@pytest.mark.parametrize("steps", [[], [select("10S")], FIRST_LEG, ATTACKED])
def test_a_bot_finishes_a_turn_from_wherever_its_player_ran_out_of_time(steps):
    game = after(*steps)
    seat, discards = game.seat, len(game.state.discards)
    game.tick(30_000)
    assert (game.view["autoModePlayerIndices"], len(game.state.discards)) == ([seat], discards + 1)


def test_the_log_keeps_its_last_fifty_lines():
    game = p.Position()
    for _ in range(60):
        game.burn()
    assert len(game.view["lastActionLog"]) == 50
