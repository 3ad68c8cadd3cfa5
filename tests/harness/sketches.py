"""Boards made in a line or two, with no server."""

import json

from parlour_boards.design import creation, documents
from parlour_boards.design.editor import Editor
from parlour_boards.design.playable_board import PlayableBoard
from parlour_protocol.boards.definition import BoardFile, Header

JAIL = {"tile_type": "JAIL"}
ARREST = {"type": "send_to_jail"}
PAY = {"type": "pay", "amount": 1}


def move_to(position):
    return {"type": "move_to", "position": position}


def move_by(steps):
    return {"type": "move_by", "steps": steps}


def draw(deck):
    return {"type": "draw_card", "deck": deck}


def sequence(*actions):
    return {"type": "sequence", "actions": list(actions)}


def when(condition, then, value=0, **otherwise):
    return {"type": "if", "condition": {"type": condition, "value": value}, "then": then, **otherwise}


def new_editor(size=10):
    return Editor(creation.unsaved(creation.blank(Header(name="Sketch", size=size))))


def sketch(length, squares=None, decks=None, **header):
    """A file whose squares are blank but for the start and those given.

    Each is an action, a tile's fields, {"city": fields}, or None for a gap. A deck is a list of actions.
    """
    squares = {place: {} for place in range(length)} | {0: {"tile_type": "START"}} | (squares or {})
    tiles, cities, positions = [], [], []
    for place, square in squares.items():
        if square is None:
            continue
        number, fields = place + 1, {"action": square} if "type" in square else dict(square)
        placed = {"position": place, "override_action": fields.pop("override_action", None)}
        if (city := fields.pop("city", None)) is not None:
            cities.append({"id": number, "tile_id": number, **city})
        tiles.append({"id": number, "title": f"Square {place}", **fields})
        positions.append(placed | {"tile_id" if city is None else "city_id": number})
    cards = {
        name: [{"text": "Card", "action": a} for a in actions] for name, actions in (decks or {}).items()
    }
    parts = {"tiles": tiles, "cities": cities, "positions": positions, "decks": cards}
    return {"format": "parlour-board", "name": "Sketch", "size": 25, "track_length": length} | parts | header


def as_file(value):
    return json.dumps(value).encode()


def playable(file):
    return PlayableBoard(documents.layout(creation.unsaved(BoardFile.model_validate(file))))


def street(rent, group="", price=100):
    """A square whose rent is the same at every level."""
    rents = ("rent_base", *(f"rent_house_{houses}" for houses in range(1, 5)), "rent_hotel")
    return {"city": {"color_group": group, "base_price": price, **dict.fromkeys(rents, rent)}}


def gold_mine():
    """Whoever owns square 7 ruins the others. Square 3 is worthless."""
    return sketch(12, {1: JAIL, 3: street(0, "Dust"), 7: street(100_000, "Gold")})
