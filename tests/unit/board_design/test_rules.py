from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_boards.design import creation, documents, specials
from parlour_boards.design.editor import Editor, checked
from parlour_boards.design.restoring import restore
from parlour_boards.design.state import evolve
from parlour_boards.design.swapping import swap
from parlour_protocol.boards.definition import Card, Filling, Group
from parlour_protocol.errors import Code, Refusal
from tests.harness.board_strategies import board_files
from tests.harness.sketches import ARREST, PAY, move_to, new_editor, sequence, when

TYPES = ["CUSTOM", "START", "JAIL", "FREE_PARKING", "GO_TO_JAIL"]


def pick(ids, number):
    return [*ids][number % len(ids)] if ids else 999


def fill(editor, place, replacing=False, **ids):
    editor.fill(place, checked(Filling, ids, "position"), replacing=replacing)


EDITS = [
    lambda e, n, p: e.add_tile({"title": "Tile", "tile_type": pick(TYPES, n)}),
    lambda e, n, p: fill(e, p, True, city_id=e.add_city({"title": "City", "color_group": f"G{n % 3}"})),
    lambda e, n, p: e.add_city({"tile_id": pick(e.design.tiles, n)}),
    lambda e, n, p: fill(e, p, n % 2 == 0, tile_id=pick(e.design.tiles, n)),
    lambda e, n, p: fill(e, p, n % 2 == 0, city_id=pick(e.design.cities, n)),
    lambda e, n, p: fill(e, p, tile_id=pick(e.design.tiles, n), city_id=pick(e.design.cities, n)),
    lambda e, n, p: e.clear(p),
    lambda e, n, p: e.delete_tile(pick(e.design.tiles, n)),
    lambda e, n, p: e.delete_city(pick(e.design.cities, n)),
    lambda e, n, p: e.change_tile(pick(e.design.tiles, n), {"tile_type": pick(TYPES, p)}),
    lambda e, n, p: e.change_header({"size": 3 + n % 3}),
    lambda e, n, p: specials.initialize(e, force=n == 7),
    lambda e, n, p: swap(e, n % 9, p),
    lambda e, n, p: e.change_city(pick(e.design.cities, n), {"base_price": n, "color_group": f"G{p % 3}"}),
    lambda e, n, p: e.set_group(f"G{n % 3}", Group(name=f"Name {p}", color="#000000")),
    lambda e, n, p: e.delete_group(pick(e.design.groups, n)),
    lambda e, n, p: e.set_deck(pick(["chance", "tides"], n), [Card(text="Go", action=move_to(n))]),
    lambda e, n, p: e.delete_deck(pick(e.design.decks, n)),
]


@st.composite
def designs(draw, design=None):
    design = design or new_editor(3).design
    steps = st.tuples(st.sampled_from(EDITS), st.integers(0, 20), st.integers(-1, 12))
    for edit, number, place in draw(st.lists(steps, min_size=8, max_size=40)):
        with suppress(Refusal):
            edit(editor := Editor(design), number, place)
            for event in editor.finish():
                design = evolve(design, event)
    return design


@given(designs())
def test_whatever_is_tried_each_position_is_there_once_and_holds_a_tile_or_a_city(design):
    squares = documents.document(design).positions

    places = [square.position for square in squares]
    cities = [square.city.id for square in squares if square.city]
    assert places == sorted(set(places) & set(range(design.size**2)))
    assert all((square.tile is None) != (square.city is None) for square in squares)
    assert len(cities) == len(set(cities))
    assert squares[0].position == 0
    assert squares[0].tile.tile_type == "START"


@given(designs() | board_files().map(creation.unsaved))
def test_a_board_made_from_a_boards_file_has_the_same_file(design):
    file = documents.file(design)

    assert documents.file(creation.unsaved(file)) == file


@given(st.data())
def test_restoring_gives_the_same_board_and_no_event_leaves_a_piece_missing(data):
    earlier = data.draw(designs())
    later = data.draw(designs(earlier))

    for design, wanted in ((later, earlier), (earlier, later)):
        restore(editor := Editor(design), wanted)
        for event in editor.events:
            documents.document(design := evolve(design, event))
            documents.file(design)
        assert documents.document(design).to_json() == documents.document(wanted).to_json()
        assert documents.file(design).to_json() == documents.file(wanted).to_json()


@pytest.mark.parametrize("other", [2, 3, 9], ids=["a city", "a gap", "a tile"])
def test_every_action_that_names_a_square_follows_it_through_a_swap(other):
    def built(one, two):
        action = when("cash_at_least", sequence(move_to(one), move_to(19)), value=1)
        action |= {"else": ARREST | {"target_position": two}}
        editor = new_editor()
        editor.clear(9)
        cities = [editor.add_city({"title": title}) for title in "AB"]
        fill(editor, one, city_id=cities[0], override_action=action)
        if other != 3:
            fill(editor, two, **{"city_id": cities[1]} if other == 2 else {"tile_id": 2})
        editor.add_tile({"title": "Spare", "action": action, "metadata": {"position": 1}})
        editor.set_deck("chance", [checked(Card, {"text": "Go", "action": action}, "card")])
        return editor

    swap(editor := built(1, other), 1, other)

    assert editor.design == built(other, 1).design


@given(designs(), st.booleans())
def test_initialising_twice_equals_once(design, force):
    specials.initialize(once := Editor(design), force)
    specials.initialize(twice := Editor(once.design), force)

    assert twice.events == []


@given(designs())
def test_initialising_moves_nothing_and_forcing_leaves_only_the_specials(design):
    specials.initialize(gently := Editor(design))
    specials.initialize(forced := Editor(design), force=True)

    assert design.positions.items() <= gently.design.positions.items()
    n = design.size
    assert sorted(forced.design.positions) == [0, n - 1, 2 * n - 1, 3 * n - 1]
    assert forced.design.cities == design.cities


@pytest.mark.parametrize("n", range(3, 26))
def test_a_new_board_has_its_specials_and_its_track(n):
    document = documents.document(new_editor(n).design)

    assert {square.position: square.tile.title for square in document.positions} == {
        0: "Start",
        n - 1: "Prison/Visiting",
        2 * n - 1: "Vacation",
        3 * n - 1: "Go to Prison",
    }
    assert list(document.special_positions.values()) == [0, n - 1, 2 * n - 1, 3 * n - 1]
    assert document.board.track_length == min(4 * n, n * n)
    assert {name: len(cards) for name, cards in document.decks.items()} == {"chance": 16, "treasure": 16}


def test_the_track_grows_to_the_highest_filled_position():
    fill(editor := new_editor(), 57, tile_id=2)

    assert editor.design.summary().track_length == 58


def test_a_moved_special_is_not_added_again_and_one_whose_place_is_taken_is_named():
    editor = new_editor()
    fill(editor, 10, tile_id=2)
    editor.clear(9)
    fill(editor, 19, True, city_id=editor.add_city({"title": "Squatter"}))
    editor.clear(29)

    specials.initialize(editor)

    result = documents.initialized(editor.design)
    assert result.special_positions == {"start": 0, "prison": 10, "vacation": None, "go_to_prison": 29}
    assert result.unplaced == ["vacation"]


def test_free_parking_counts_as_a_vacation_and_the_first_is_named():
    editor = new_editor()
    fill(editor, 5, tile_id=editor.add_tile({"title": "Car park", "tile_type": "FREE_PARKING"}))

    assert specials.found(editor.design)["vacation"] == 5


def test_a_city_has_the_default_terms_declares_its_group_and_shows_its_tiles_title():
    editor = new_editor()
    number = editor.add_city({"title": "Old", "color_group": "Red"})
    editor.change_tile(editor.city(number)["tile_id"], {"title": "New"})

    city = documents.city(editor.design, number)
    assert (city.title, city.rents) == ("New", (10, 50, 150, 450, 625, 750))
    assert (city.base_price, city.mortgage_value, city.house_cost, city.hotel_cost) == (100, 50, 50, 50)
    assert editor.design.groups["Red"]["name"] == "Red"


CONFLICT, INVALID = Code.BOARD_CONFLICT, Code.VALIDATION_ERROR


@pytest.mark.parametrize(
    ("edit", "code", "cause"),
    [
        (lambda e: fill(e, 2), INVALID, "exactly one"),
        (lambda e: fill(e, 2, tile_id=2, city_id=1), INVALID, "exactly one"),
        (lambda e: fill(e, 100, tile_id=2), INVALID, "0 to 99"),
        (lambda e: e.clear(-1), INVALID, "0 to 99"),
        (lambda e: fill(e, 9, tile_id=2), CONFLICT, "taken"),
        (lambda e: fill(e, 2, city_id=1), CONFLICT, "“Placed” is already on square 1"),
        (lambda e: fill(e, 2, tile_id=77), Code.NOT_FOUND, "no tile 77"),
        (lambda e: fill(e, 0, True, tile_id=2), CONFLICT, "the start"),
        (lambda e: e.clear(0), CONFLICT, "the start"),
        (lambda e: e.change_tile(1, {"tile_type": "TAX"}), CONFLICT, "the start"),
        (lambda e: e.delete_tile(2), CONFLICT, "“Prison/Visiting” is on square 9"),
        (lambda e: e.delete_tile(5), CONFLICT, "display tile"),
        (lambda e: e.delete_city(1), CONFLICT, "“Placed” is on square 1"),
        (lambda e: e.add_city({"tile_id": 5}), CONFLICT, "already the display tile"),
        (lambda e: e.add_city({}), INVALID, "title and tile_id"),
        (lambda e: e.delete_group("Red"), CONFLICT, "“Placed” is in that group"),
        (lambda e: e.change_header({"size": 5}), CONFLICT, "no square 29. First move “Go to Prison”"),
        (lambda e: swap(e, 0, 1), CONFLICT, "the start"),
        (lambda e: swap(e, 5, 0), CONFLICT, "the start"),
        (lambda e: swap(e, 1, 100), INVALID, "0 to 99"),
        (lambda e: e.add_tile({"title": " "}), INVALID, "title: must not be blank"),
        (lambda e: e.change_header({"size": 26}), INVALID, "size"),
        (lambda e: e.change_header({"track_length": 101}), INVALID, "at most 100"),
        (lambda e: e.add_tile({"title": "T", "tile_type": "CITY"}), INVALID, "tile_type"),
        (lambda e: e.add_tile({"title": "T", "action": {"type": "exec"}}), INVALID, "action"),
        (lambda e: e.add_tile({"title": "T", "action": sequence(*[PAY] * 32)}), INVALID, "32 parts"),
        (
            lambda e: (e.add_tile({"title": "T", "metadata": {"": "x" * 70_000}}), e.finish()),
            Code.TOO_LARGE,
            "bytes",
        ),
    ],
)
def test_a_broken_rule_is_refused_with_its_cause(edit, code, cause):
    editor = new_editor()
    fill(editor, 1, city_id=editor.add_city({"title": "Placed", "color_group": "Red"}))

    with pytest.raises(Refusal, match=cause) as refused:
        edit(editor)

    assert refused.value.code == code
