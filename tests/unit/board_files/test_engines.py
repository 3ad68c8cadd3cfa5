import json

import pytest

from tests.unit.board_files.importing import RENTS, board, playable, reading, refusal, suggestion, told

GO, JAIL = {"name": "Go", "type": "start"}, {"name": "Jail", "type": "jail"}
ROW = {"name": "Ash Row", "price": 90, "group": "Teal", "rent": list(RENTS)}
BARE = {"name": "Ash Row", "price": 90, "rent": list(RENTS)}
QUAY = {"name": "Quay", "type": "railroad", "cost": 210, "rent": [30, 60]}
SQUARES = [GO, ROW, JAIL, QUAY]
PLACED = [square | {"position": n} for n, square in enumerate(SQUARES)]
BY_NAME = dict(
    zip(("base", "oneHouse", "twoHouses", "threeHouses", "fourHouses", "hotel"), RENTS, strict=True)
)


@pytest.mark.parametrize(
    "content",
    [
        PLACED[::-1],
        {"game": {"board": {"spaces": SQUARES}, "players": [{"name": "Ada", "position": 1}]}},
        {str(n): square for n, square in enumerate(SQUARES)},
        {square["name"]: {k: v for k, v in square.items() if k != "name"} for square in SQUARES},
        [GO, ROW | {"rent": BY_NAME}, JAIL, QUAY],
        [GO, ROW | {"rent": 7, "houseRents": RENTS[1:]}, JAIL, QUAY],
        [GO, {"name": "Ash Row", "type": "property", "details": ROW}, JAIL, QUAY],
        {"properties": [ROW, QUAY], "order": ["Go", "Ash Row", "Jail", "Quay"]},
        {"corners": PLACED[::2], "properties": [PLACED[1]], "railroads": [PLACED[3] | {"type": None}]},
        {"spaces": [GO, {"name": "Ash Row", "type": "property"}, JAIL, QUAY], "properties": [ROW]},
        {"tiles": [PLACED[0], *PLACED[2:]], "groups": [{"name": "Teal", "streets": [BARE | {"pos": 1}]}]},
        {"tiles": [PLACED[0], *PLACED[2:]], "properties": {"Teal": [BARE | {"pos": 1}]}},
    ],
)
def test_squares_are_found_however_they_are_nested(content):
    assert board(content) == board(SQUARES)
    assert [deed.rents for deed in playable(board(content)).deeds.values()] == [RENTS, (30, 60)]


def test_several_boards_come_in_the_order_of_the_file():
    boards = [{"name": name, "squares": SQUARES} for name in ("B", "A")]
    for content in (boards, {"boards": boards}):
        assert [file.name for file in reading(content).boards] == ["B", "A"]
    assert "more than 50 boards" in refusal(boards * 26)


def test_five_rents_alone_are_ambiguous():
    content = [GO, ROW | {"rent": RENTS[1:]}]
    assert "$[1].rent: 5 rents" in refusal(content)
    assert board(content, *suggestion(content)).cities[0].rents == (9, *RENTS[1:])
    assert board(content, "rents:rent").cities[0].rents[:5] == RENTS[1:]


def test_a_list_of_rents_keeps_its_gaps():
    content = [GO, ROW | {"rent": [7, None, 100, -1, 440, 560]}, JAIL, QUAY | {"rent": [30, 0, 95, 170]}]
    rents = [deed.rents for deed in playable(board(content)).deeds.values()]
    assert rents == [(7, 35, 100, 300, 440, 560), (30, 60, 95, 170)]


KEYS = ("name", "type", "price", "group", "rent")
CELLS = [
    [square.get("cost" if key == "price" and square is QUAY else key) for key in KEYS] for square in SQUARES
]
COLUMNS = dict(zip(KEYS, zip(*CELLS, strict=True), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        COLUMNS,
        {key: dict(enumerate(cells)) for key, cells in COLUMNS.items()},
        {"by": "Ada"} | {key: {n: c for n, c in enumerate(cells) if c} for key, cells in COLUMNS.items()},
        {"columns": KEYS, "index": [0, 1, 2, 3], "data": CELLS},
        [KEYS, *CELLS],
        {"schema": {"fields": [{"name": key, "type": "string"} for key in KEYS]}, "data": SQUARES},
    ],
    ids=["lists", "columns", "sparse columns", "split", "values", "table"],
)
def test_a_table_is_read_in_each_way_that_pandas_writes_it(content):
    assert board(content) == board(SQUARES)


@pytest.mark.parametrize(
    ("card", "action"),
    [
        ("Advance to Ash Row. If you pass Go, collect $200", {"type": "move_to", "position": 1}),
        ("Go back three spaces", {"type": "move_by", "steps": -3}),
        ("Get out of jail free", {"type": "jail_card"}),
        ("Go to jail, and do not collect $200", {"type": "send_to_jail"}),
        ("Pay $30 a house and $1,100 a hotel", {"type": "repairs", "per_house": 30, "per_hotel": 1100}),
        ("Collect 10 from every player", {"type": "collect_from_each", "amount": 10}),
        (
            "Next station, and pay double",
            {"type": "move_to_nearest", "group": "station", "rent_multiplier": 2},
        ),
        ({"text": "Oops", "amount": -15}, {"type": "pay", "amount": 15}),
        ({"text": "Sail", "action": "move", "tileId": "quay"}, {"type": "move_to", "position": 3}),
        ({"text": "Toll", "action": {"type": "pay", "amount": 5}}, {"type": "pay", "amount": 5}),
    ],
)
def test_a_card_is_read_from_its_fields_or_its_text(card, action):
    (read,) = board({"squares": SQUARES, "cards": {"communityChest": [card]}}).decks["treasure"]
    assert read.action.model_dump() == action


def test_a_card_that_is_unclear_or_at_odds_with_itself_is_reported():
    cards = ["Sing a song", {"title": "Collect $150", "action": "addfunds", "amount": 50}]
    warnings = told({"squares": SQUARES, "chance": cards, "music": "on"})
    assert "'Sing a song' was dropped" in warnings
    assert "says 150, but its amount is 50" in warnings
    assert "$.music" in warnings


@pytest.mark.parametrize(
    "wrapping", ["```json\n%s\n```", "export const board = %s;", "// Mine\n%s", "/* Mine */ %s // End"]
)
def test_json_may_be_pasted_from_a_chat_or_a_script(wrapping):
    assert board(wrapping % json.dumps(SQUARES)) == board(SQUARES)
