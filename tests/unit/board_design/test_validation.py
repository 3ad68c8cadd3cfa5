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

STATION = {"type": "ownable", "kind": "station"}
RENAMED = {"Brown": {"name": "Docks", "color": "#000000"}}


def in_group(key):
    return {"city": {"color_group": key}}


def transfer(kind, amount):
    return {"type": kind, "amount": amount}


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
        ({2: in_group("Orange"), 4: in_group("orange")}, {}, "same_group_name", [2, 4]),
        ({2: in_group("Brown"), 4: in_group("Docks")}, {"groups": RENAMED}, "same_group_name", [2, 4]),
        ({5: {"tile_type": "TAX", "action": STATION}}, {}, "type_mismatch", [5]),
        ({5: {"tile_type": "TAX", "override_action": STATION}}, {}, "type_mismatch", [5]),
        ({5: {"tile_type": "UTILITY", "action": move_by(1)}}, {}, "type_mismatch", [5]),
        ({5: {"tile_type": "VACATION", "action": sequence(PAY)}}, {}, "type_mismatch", [5]),
        ({5: {"tile_type": "GO_TO_JAIL", "action": {"type": "rest"}}}, {}, "type_mismatch", [5]),
        (
            {5: {"tile_type": "CHANCE", "action": draw("treasure")}},
            {"decks": {"treasure": [PAY]}},
            "type_mismatch",
            [5],
        ),
        ({5: {"tile_type": "TAX", "description": "Pay 75."}}, {}, "text_mismatch", [5]),
        ({}, {"theme": "plaid"}, "unknown_theme", []),
    ],
)
def test_a_warning_leaves_a_board_playable(squares, header, code, positions):
    assert findings(squares, **header) == (True, [(code, positions)])


@pytest.mark.parametrize(
    ("text", "action", "warning"),
    [
        (
            "A gift. Collect 50.",
            transfer("collect", 500),
            "collect 50, but its action makes the player collect 500",
        ),
        ("Collect 50.", transfer("pay", 50), "makes the player collect nothing"),
        ("Pay each player $50.", transfer("collect_from_each", 50), "makes the player pay nothing"),
        ("Pay 50.", move_by(1), "makes the player pay nothing"),
        ("Zahle 1.000.", sequence(transfer("pay", 100)), "names 1000, but its action has 100"),
        ("Pay 25 a house, 100 a hotel.", {"type": "repairs", "per_house": 25, "per_hotel": 90}, "names 100"),
        ("Go on to Lighthouse Point.", move_to(6), "leads to square 6, “Toll Gate”"),
        ("net lane awaits", move_to(0), "leads to square 0"),
        ("Pay $1,500.", transfer("pay", 1500), None),
        ("You win 2nd prize, and 10% more.", transfer("collect", 15), None),
        ("It is your 40 years' jubilee. Collect 10.", transfer("collect", 10), None),
        ("Each player must pay 10.", transfer("collect_from_each", 10), None),
        ("Advance to Go. Collect 200.", move_to(0), None),
        ("Go to Jail. Do not collect 200.", ARREST, None),
        ("Leave Net Lane, and go to the Toll.", sequence(PAY, move_by(2)), None),
        ("Advance to Net Ln.", move_to(1), None),
        ("From Net Lane to the toll gate.", move_to(6), None),
    ],
)
def test_a_card_whose_text_disagrees_with_its_action_is_warned_of(text, action, warning):
    squares = {1: {"city": {}, "title": "Net Lane"}, 3: JAIL, 5: draw("a"), 6: {"title": "Toll Gate"}}
    file = sketch(12, squares) | {"decks": {"a": [{"text": text, "action": action}]}}

    problems = validate(playable(file)).problems

    found = [
        (each.code, each.severity, text in each.message and warning in each.message) for each in problems
    ]
    assert found == ([("text_mismatch", "warning", True)] if warning else [])


def test_messages_use_the_names_that_the_designer_sees():
    squares = {1: {"city": {}}, 3: JAIL, 5: {"type": "move_to_nearest", "group": "Brown"}}

    [problem] = validate(playable(sketch(12, squares, groups=RENAMED))).problems

    assert problem.message.startswith("The action on square 5 (“Square 5”) moves to the nearest “Docks”")


def test_a_loop_with_a_way_out_and_a_faulty_deck_that_nothing_draws_are_no_problem():
    decks = {"a": [move_to(5), draw("a"), PAY], "unused": [move_to(99)]}

    assert findings({5: draw("a")}, decks=decks) == (True, [])
