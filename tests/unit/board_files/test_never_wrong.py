"""A random board, written as a stranger would write it, imports as that board or is refused."""

import csv
import io
import json
import random
from itertools import accumulate

import pytest

from parlour_boards import files
from tests.unit.board_files.importing import playable

RENTS = ("rent", "rent_1", "rent_2", "rent_3", "rent_4", "rent_hotel")
HEADINGS = {
    "name": ["Name", "title", "Property", "Square"],
    "type": ["Type", "kind", "spaceType"],
    "position": ["Position", "index", "#"],
    "group": ["Group", "colour", "Set"],
    "price": ["Price", "cost", "Value"],
    "mortgage": ["Mortgage", "mortgageValue"],
    "rent": ["Rent", "baseRent", "rent0"],
    **{f"rent_{n}": [f"Rent {n}", f"{n} houses", f"rent_house_{n}"] for n in range(1, 5)},
    "rent_hotel": ["Hotel", "rent5"],
    "house_cost": ["House cost", "buildCost"],
    "amount": ["Tax", "amount"],
}
TILE_TYPES = {"start": "START", "jail": "JAIL", "parking": "FREE_PARKING", "go_to_jail": "GO_TO_JAIL"}
TILE_TYPES |= {"chance": "CHANCE", "treasure": "TREASURE", "tax": "TAX", "blank": "CUSTOM"}
TELLING_NAMES = {"start": "Go", "jail": "Jail", "parking": "Free Parking", "go_to_jail": "Go to Jail"}
TELLING_NAMES |= {"chance": "Chance", "treasure": "Community Chest"}


def word(dice):
    """A word that no language has."""
    return "".join(dice.choice("qzxvj") + dice.choice("uyo") for _ in range(dice.randint(3, 4)))


def rising(dice, first, count):
    return list(accumulate([first, *(dice.randint(first, 9 * first) for _ in range(count - 1))]))


def random_board(dice):
    """A row for each square, by meaning."""
    side = dice.randint(2, 10)
    others = ["street"] * 6 + ["station", "station", "utility", "chance", "treasure", "tax", "blank"]
    kinds = ["street", "street", *dice.choices(others, k=4 * side - 6)]
    dice.shuffle(kinds)
    for corner, kind in enumerate(("start", "jail", "parking", "go_to_jail")):
        kinds.insert(corner * side, kind)
    streets, has_telling_names = kinds.count("street"), dice.random() < 0.5
    sets = [group for _ in range(streets) for group in [word(dice)] * dice.randint(2, 3)]
    terms = {"station": rising(dice, dice.randint(20, 40), 4), "utility": rising(dice, dice.randint(2, 6), 4)}
    rows = []
    for position, kind in enumerate(kinds):
        name = has_telling_names and TELLING_NAMES.get(kind)
        row = {"position": position, "type": kind, "name": name or f"{word(dice)} {word(dice)}".title()}
        if kind in ("street", "station", "utility"):
            price = dice.randrange(60, 500, 10)
            row |= {"price": price, "mortgage": price * dice.choice([4, 5, 6]) // 10}
        if kind == "street":
            row |= {"group": sets.pop(0), "house_cost": dice.choice([50, 100, 150, 200])}
            row |= dict(zip(RENTS, rising(dice, dice.randint(2, 50), 6), strict=True))
        elif kind in terms:
            row |= dict(zip(RENTS, terms[kind], strict=False))
        elif kind == "tax":
            row["amount"] = dice.randrange(25, 300, 5)
        rows.append(row)
    return rows


def as_played(file):
    """The same rows, from a board that was imported."""
    board = playable(file)
    tiles = {square.position: square.tile for square in board.layout.positions}
    kinds = {tile_type: kind for kind, tile_type in TILE_TYPES.items()}
    rows = []
    for position, square in enumerate(board.squares):
        row = {"position": position, "name": square.title}
        if deed := square.deed:
            row |= {"type": deed.kind, "price": deed.price, "mortgage": deed.mortgage}
            row |= dict(zip(RENTS, deed.rents, strict=False))
            row |= {"group": deed.group, "house_cost": deed.house_cost} if deed.kind == "street" else {}
        elif tile := tiles.get(position):
            row["type"] = kinds.get(tile.tile_type)
            row |= {"amount": square.action.amount} if tile.tile_type == "TAX" else {}
        rows.append(row)
    return rows


def foreign_file(dice, rows):
    """The file, and the mapping that says all about it."""
    strangeness, as_json = dice.choice([0.03, 0.1, 0.3, 1]), dice.random() < 0.3
    meanings = [meaning for meaning in HEADINGS if any(meaning in row for row in rows)]
    dice.shuffle(meanings)
    headings = [word(dice) if dice.random() < strangeness else dice.choice(HEADINGS[m]) for m in meanings]
    types = {
        kind: word(dice) for kind in sorted({row["type"] for row in rows}) if dice.random() < strangeness / 2
    }
    mapping = [f"{kind}:{said}" for kind, said in types.items()]
    none = dice.choice(["", "", 0, -1, "None"])
    lines = [[row.get(meaning, "" if meaning == "group" else none) for meaning in meanings] for row in rows]
    for line in lines:
        line[meanings.index("type")] = types.get(kind := line[meanings.index("type")], kind)
    if dice.random() < 0.5:
        dice.shuffle(lines)
    if as_json:
        objects = [{key: v for key, v in zip(headings, line, strict=True) if v != ""} for line in lines]
        return json.dumps(objects), mapping + [
            f"{m}:{key}" for m, key in zip(meanings, headings, strict=True)
        ]
    has_header = dice.random() < 0.8
    headings = ["" if dice.random() < strangeness / 8 else heading for heading in headings]
    text = io.StringIO()
    csv.writer(text, delimiter=dice.choice(",;\t")).writerows([headings] * has_header + lines)
    mapping += [f"{meaning}:{number}" for number, meaning in enumerate(meanings, 1)]
    return text.getvalue(), [*mapping, "header:1" if has_header else "header:none"]


@pytest.mark.parametrize("seed", range(4))
def test_a_foreign_table_gives_its_board_or_a_refusal_and_with_its_mapping_its_board(seed):
    dice, outcomes = random.Random(seed), set()
    for _ in range(40):
        rows = random_board(dice)
        text, mapping = foreign_file(dice, rows)
        unaided = files.attempt(text.encode())
        outcomes.add(bool(unaided.refusal))
        assert unaided.refusal or as_played(unaided.boards[0]) == rows, text
        assert as_played(files.read(text.encode(), None, mapping).boards[0]) == rows, text
    assert outcomes == {True, False}
