import pytest

from parlour_boards.design.templates import TEMPLATE_NAMES, template
from parlour_boards.design.validation import validate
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
)


def findings(squares, **more):
    result = validate(playable(sketch(12, {1: {"city": {}}, 3: JAIL} | squares, **more)))
    return result.playable, [(problem.code, problem.positions) for problem in result.problems]


@pytest.mark.parametrize("name", TEMPLATE_NAMES)
def test_a_template_has_no_problems(name):
    assert validate(playable(template(name))).model_dump() == {"playable": True, "problems": []}


@pytest.mark.parametrize(
    ("squares", "decks", "code", "positions"),
    [
        ({4: None, 7: None}, {}, "gaps", [4, 7]),
        ({0: {}}, {}, "no_start", [0]),
        ({3: {}}, {}, "no_jail", []),
        ({5: {"tile_type": "CHANCE"}}, {}, "missing_deck", [5]),
        ({5: draw("a")}, {"a": [PAY, draw("b")]}, "missing_deck", []),
        ({5: sequence(PAY, move_to(12))}, {}, "missing_target", [5]),
        ({5: {"type": "move_to_nearest", "group": "Red"}}, {}, "missing_target", [5]),
        ({5: draw("a")}, {"a": [move_to(30)]}, "missing_target", []),
        ({4: move_to(5), 5: move_by(1), 6: move_by(-1)}, {}, "endless_chain", [4, 5, 6]),
        ({5: move_to(5)}, {}, "endless_chain", [5]),
        ({5: draw("a")}, {"a": [draw("b")], "b": [draw("a")], "c": [PAY]}, "endless_chain", None),
        ({5: sequence(*[draw("a")] * 8)}, {"a": [sequence(*[PAY] * 8)]}, "endless_chain", [5]),
    ],
)
def test_an_error_makes_a_board_unplayable_and_says_where(squares, decks, code, positions):
    expected = [(code, [])] * 2 if positions is None else [(code, positions)]

    assert findings(squares, decks=decks) == (False, expected)


@pytest.mark.parametrize(
    ("squares", "header", "code", "positions"),
    [
        ({1: {}}, {}, "no_properties", []),
        ({2: {"city": {"mortgage_value": 101}}}, {}, "mortgage_over_price", [2]),
        (
            {2: {"city": {}, "override_action": {"type": "ownable", "kind": "station"}}},
            {},
            "ownable_city",
            [2],
        ),
        ({5: ARREST | {"target_position": 6}}, {}, "not_a_jail", [5]),
        ({}, {"theme": "plaid"}, "unknown_theme", []),
    ],
)
def test_a_warning_leaves_a_board_playable(squares, header, code, positions):
    assert findings(squares, **header) == (True, [(code, positions)])


def test_a_loop_with_a_way_out_and_a_faulty_deck_that_nothing_draws_are_no_problem():
    decks = {"a": [move_to(5), draw("a"), PAY], "unused": [move_to(99)]}

    assert findings({5: draw("a")}, decks=decks) == (True, [])
