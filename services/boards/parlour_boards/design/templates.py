"""The built-in board templates."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from parlour_boards.design.decks import default_decks
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.boards.requests import TemplateName

# Each group has a letter, its name, its cost of a house, and its streets as title, price and rents.
_GROUPS: dict[str, tuple[str, int, list[tuple[str, int, tuple[int, ...]]]]] = {
    "a": ("Brown", 50, [
        ("Net Lane", 60, (2, 10, 30, 90, 160, 250)),
        ("Tar Alley", 60, (4, 20, 60, 180, 320, 450)),
    ]),
    "b": ("Light Blue", 50, [
        ("Gull Row", 100, (6, 30, 90, 270, 400, 550)),
        ("Cockle Street", 100, (6, 30, 90, 270, 400, 550)),
        ("Slipway Road", 120, (8, 40, 100, 300, 450, 600)),
    ]),
    "c": ("Pink", 100, [
        ("Chandler's Way", 140, (10, 50, 150, 450, 625, 750)),
        ("Rope Walk", 140, (10, 50, 150, 450, 625, 750)),
        ("Sailmaker's Yard", 160, (12, 60, 180, 500, 700, 900)),
    ]),
    "d": ("Orange", 100, [
        ("Herring Market", 180, (14, 70, 200, 550, 750, 950)),
        ("Salt Street", 180, (14, 70, 200, 550, 750, 950)),
        ("Cooper's Square", 200, (16, 80, 220, 600, 800, 1000)),
    ]),
    "e": ("Red", 150, [
        ("Lantern Hill", 220, (18, 90, 250, 700, 875, 1050)),
        ("Compass Street", 220, (18, 90, 250, 700, 875, 1050)),
        ("Customs Quay", 240, (20, 100, 300, 750, 925, 1100)),
    ]),
    "f": ("Yellow", 150, [
        ("Dune Road", 260, (22, 110, 330, 800, 975, 1150)),
        ("Bandstand Parade", 260, (22, 110, 330, 800, 975, 1150)),
        ("Pier Approach", 280, (24, 120, 360, 850, 1025, 1200)),
    ]),
    "g": ("Green", 200, [
        ("Tamarisk Avenue", 300, (26, 130, 390, 900, 1100, 1275)),
        ("Pilot's Terrace", 300, (26, 130, 390, 900, 1100, 1275)),
        ("Regatta Crescent", 320, (28, 150, 450, 1000, 1200, 1400)),
    ]),
    "h": ("Dark Blue", 200, [
        ("Admiral's Walk", 350, (35, 175, 500, 1100, 1300, 1500)),
        ("Lighthouse Point", 400, (50, 200, 600, 1400, 1700, 2000)),
    ]),
    "i": ("Teal", 250, [
        ("Seal Cove", 420, (52, 220, 650, 1450, 1750, 2050)),
        ("Puffin Cliff", 420, (52, 220, 650, 1450, 1750, 2050)),
        ("Smugglers' Bay", 440, (55, 240, 700, 1500, 1800, 2100)),
    ]),
    "j": ("Purple", 250, [
        ("Heather Head", 460, (58, 260, 750, 1550, 1875, 2200)),
        ("Abbey Sands", 460, (58, 260, 750, 1550, 1875, 2200)),
        ("Castle Causeway", 480, (60, 280, 800, 1600, 1950, 2300)),
    ]),
    "k": ("Grey", 300, [
        ("Observatory Rise", 500, (64, 300, 850, 1700, 2050, 2400)),
        ("Beacon Heights", 500, (64, 300, 850, 1700, 2050, 2400)),
        ("Governor's Drive", 520, (68, 320, 900, 1750, 2100, 2500)),
    ]),
    "l": ("Gold", 300, [
        ("Pearl Lagoon", 560, (74, 350, 1000, 1900, 2300, 2700)),
        ("Crown Island", 600, (80, 400, 1100, 2100, 2500, 3000)),
    ]),
}  # fmt: skip

_STATION = {"tile_type": "UTILITY", "action": {"type": "ownable", "kind": "station"}}
# The other squares' signs. Where a sign has several titles, they are used in turn.
_SIGNS: dict[str, list[dict[str, Any]]] = {
    ">": [{"title": "Start", "tile_type": "START", "action": {"type": "collect", "amount": 200}}],
    "#": [{"title": "Prison/Visiting", "tile_type": "JAIL"}],
    "~": [{"title": "Vacation", "tile_type": "VACATION"}],
    "!": [{"title": "Go to Prison", "tile_type": "GO_TO_JAIL"}],
    "?": [{"title": "Chance", "tile_type": "CHANCE"}],
    "$": [{"title": "Treasure", "tile_type": "TREASURE"}],
    "%": [
        {"title": title, "tile_type": "TAX", "action": {"type": "pay", "amount": amount}}
        for title, amount in (("Harbour Dues", 200), ("Mooring Fee", 100), ("Import Duty", 150))
    ],
    "=": [{"title": f"{side} Ferry", **_STATION} for side in ("South", "West", "North", "East")],
    "*": [{"title": title, "tile_type": "UTILITY"} for title in ("Tide Mill", "Ice Works")],
}

# Name, description, the track's four sides, and where chance cards send a player.
_TEMPLATES: dict[TemplateName, tuple[str, str, str, tuple[int, ...]]] = {
    "classic": (
        "Harbour Town",
        "Forty squares, with the prices and cards that most people know.",
        ">a$a%=b?bb #c*cc=d$dd ~e?ee=ff*f !gg$g=?h%h",
        (5, 11, 24, 39),
    ),
    "quick": (
        "Fishing Village",
        "Twenty-four squares, for a short game.",
        ">a$a=% #bbb?* ~ddd=$ !?h*h%",
        (4, 22),
    ),
    "large": (
        "The Long Coast",
        "Sixty squares, with room for eight players.",
        ">a$a%bb=b?cc*c$ #ddd?ee=e$ff%f? ~ggg$hh=?ii*i$? !jjj?kk=k$%?l$l",
        (7, 20, 36, 59),
    ),
}
TEMPLATE_NAMES = tuple(_TEMPLATES)


@cache
def template(name: TemplateName) -> BoardFile:
    title, description, sides, trips = _TEMPLATES[name]
    signs = sides.replace(" ", "")
    squares = list(_squares(signs))
    return BoardFile.model_validate(
        {
            "name": title,
            "description": description,
            "size": len(signs) // 4,
            "decks": default_decks({place: squares[place][0]["title"] for place in trips}, groups=True),
            "tiles": [{"id": number, **tile} for number, (tile, _) in enumerate(squares, 1)],
            "cities": [{"id": n, "tile_id": n, **city} for n, (_, city) in enumerate(squares, 1) if city],
            "positions": [
                {"position": place, "city_id" if city else "tile_id": place + 1}
                for place, (_, city) in enumerate(squares)
            ],
        }
    )


def _squares(signs: str) -> Iterator[tuple[dict[str, Any], dict[str, Any] | None]]:
    for place, sign in enumerate(signs):
        nth = signs[:place].count(sign)
        if sign in _SIGNS:
            yield _SIGNS[sign][nth % len(_SIGNS[sign])], None
            continue
        group, house_cost, streets = _GROUPS[sign]
        title, price, (base, *houses, hotel) = streets[nth]
        city = {"color_group": group, "base_price": price, "mortgage_value": price // 2}
        city |= {"rent_base": base, "rent_hotel": hotel, "house_cost": house_cost, "hotel_cost": house_cost}
        yield {"title": title}, city | {f"rent_house_{count}": rent for count, rent in enumerate(houses, 1)}
