import pytest

from parlour_boards.design.analysis import analyse
from parlour_boards.design.templates import template
from tests.harness.sketches import (
    ARREST,
    JAIL,
    PAY,
    draw,
    move_by,
    move_to,
    playable,
    sequence,
    sketch,
    when,
)


def landing(length, squares=None, decks=None):
    return analyse(playable(sketch(length, squares, decks)), "short").landing


def close(*shares):
    return pytest.approx([100 * share for share in shares], abs=1e-4)


def test_the_classic_template_gives_the_published_figures():
    result = analyse(playable(template("classic")), "short")

    found = [result.landing[0], result.landing[24], result.landing[10], result.in_jail]
    assert found == pytest.approx([3.0961, 3.1858, 2.2695, 3.9499], abs=0.001)
    assert result.landing[30] == 0
    assert sum(result.landing) + result.in_jail == pytest.approx(100)


# On a track of six a roll is as likely to end on any square as on another, wherever it starts.
@pytest.mark.parametrize(
    ("action", "decks", "twelfths"),
    [
        (PAY, {}, [2, 2, 2, 2, 2, 2]),
        (move_to(4), {}, [2, 0, 2, 2, 4, 2]),
        (move_by(-2), {}, [2, 0, 2, 2, 2, 4]),
        (sequence(move_to(4), PAY, move_by(-1)), {}, [2, 0, 2, 4, 2, 2]),
        (draw("a"), {"a": [PAY, move_to(2)]}, [2, 1, 3, 2, 2, 2]),
        (sequence(draw("a"), move_by(1)), {"a": [PAY, move_to(3)]}, [2, 0, 3, 2, 3, 2]),
        (when("cash_at_least", move_to(2), 1500), {}, [2, 0, 4, 2, 2, 2]),
        (when("owns_at_least", move_to(2), 1, **{"else": move_to(3)}), {}, [2, 0, 2, 4, 2, 2]),
    ],
)
def test_an_action_hands_its_squares_share_to_where_it_leads(action, decks, twelfths):
    assert landing(6, {1: action}, decks) == close(*(count / 12 for count in twelfths))


def test_a_cards_target_takes_effect():
    shares = landing(6, {1: draw("a"), 2: move_to(5)}, {"a": [move_to(2)]})

    assert shares == close(1 / 6, 0, 0, 1 / 6, 1 / 6, 3 / 6)


@pytest.mark.parametrize(
    ("condition", "value", "share"),
    [("rolled_doubles", 0, 6 / 36), ("roll_at_least", 10, 6 / 36), ("roll_at_least", 8, 15 / 36)],
)
def test_a_condition_on_the_dice_is_judged_for_each_roll(condition, value, share):
    # Every square that a roll can reach sorts the player into 0 or 1, and neither reaches the other.
    sort = when(condition, move_to(1), value, **{"else": move_to(0)})
    far = dict.fromkeys(range(2, 40), sort) | {20: {}, 21: {}}
    far |= {place: when(condition, move_to(21), value, **{"else": move_to(20)}) for place in range(2, 20)}
    shares = landing(40, far)

    assert [shares[1] + shares[21]] == close(share)


def test_a_trap_takes_every_roll_in_the_long_run():
    shares = landing(40, {place: move_to(20) for place in range(21, 33)})

    assert shares == close(*(place == 20 for place in range(40)))


def test_an_endless_chain_still_has_an_answer():
    assert landing(6, {1: move_to(2), 2: move_to(1)}) == close(*[1 / 6] * 6)


def test_a_third_double_jails():
    # The states of no, one and two doubles stand as 36 : 6 : 1, and the last is jailed one time in six.
    assert [analyse(playable(sketch(6, {3: JAIL})), "short").in_jail] == close(1 / 43 / 6)


def test_a_long_stay_lasts_until_a_double_or_the_third_try():
    # All that a roll from the jail at 1 reaches leads to 20, and all that a roll from 20 reaches arrests.
    squares = {1: JAIL} | dict.fromkeys(range(3, 14), move_to(20)) | dict.fromkeys(range(22, 33), ARREST)
    board = playable(sketch(40, squares | {2: move_to(20)}))
    stay = 1 + 5 / 6 + 25 / 36

    assert [analyse(board, jail).in_jail for jail in ("short", "long")] == close(1 / 2, stay / (stay + 1))


def test_rent_and_payback_follow_from_the_share():
    squares = {1: {"city": {"base_price": 60, "rent_base": 6}}, 2: {"tile_type": "UTILITY"}}
    street, utility = analyse(playable(sketch(6, squares)), "short").properties

    levels = {at.level: (at.expected_rent, at.cost, at.payback_rolls) for at in street.levels}
    assert list(levels) == ["base", "full set", "1 house", "2 houses", "3 houses", "4 houses", "hotel"]
    assert levels["base"] == pytest.approx((1, 60, 60))
    assert levels["hotel"] == pytest.approx((125, 310, 2.5))
    assert [(at.level, at.rent, at.cost) for at in utility.levels] == [("1 owned", 28, 150)]
