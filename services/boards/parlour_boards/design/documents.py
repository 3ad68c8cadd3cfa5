"""Turns a board's stored definition into the API's models."""

from parlour_boards.design import specials
from parlour_boards.design.state import Design
from parlour_boards.design.themes import theme_named
from parlour_engine.core.events import Data
from parlour_protocol.boards.definition import BoardFile, Tile
from parlour_protocol.boards.documents import BoardDocument, Initialized, Layout, PlacedSquare, TitledCity


def layout(design: Design) -> Layout:
    return Layout.model_validate(_layout(design))


def document(design: Design) -> BoardDocument:
    return BoardDocument.model_validate(_document(design))


def initialized(design: Design) -> Initialized:
    unplaced = [name for name, place in specials.found(design).items() if place is None]
    return Initialized.model_validate(_document(design) | {"unplaced": unplaced})


def tile(design: Design, tile_id: int) -> Tile:
    return Tile.model_validate(design.tiles[tile_id])


def city(design: Design, city_id: int) -> TitledCity:
    return TitledCity.model_validate(_city(design, city_id))


def square(design: Design, place: int) -> PlacedSquare:
    return PlacedSquare.model_validate(_square(design, place))


def file(design: Design) -> BoardFile:
    """The board as a file. Ids count from 1, so equal boards give equal files."""
    tiles = {old: new for new, old in enumerate(sorted(design.tiles), 1)}
    cities = {old: new for new, old in enumerate(sorted(design.cities), 1)}
    return BoardFile.model_validate(
        {
            **design.header,
            "groups": design.groups,
            "decks": {name: list(cards) for name, cards in design.decks.items()},
            "tiles": [design.tiles[old] | {"id": new} for old, new in tiles.items()],
            "cities": [
                city | {"id": cities[old], "tile_id": tiles[city["tile_id"]]}
                for old, city in sorted(design.cities.items())
            ],
            "positions": [
                {
                    "position": place,
                    "tile_id": tiles.get(filled.tile_id or 0),
                    "city_id": cities.get(filled.city_id or 0),
                    "override_action": filled.override_action,
                }
                for place, filled in sorted(design.positions.items())
            ],
        }
    )


def _layout(design: Design) -> Data:
    return {
        "board": design.summary(),
        "positions": [_square(design, place) for place in sorted(design.positions)],
        "special_positions": specials.found(design),
        "groups": design.groups,
        "decks": {name: list(cards) for name, cards in design.decks.items()},
        "theme": theme_named(design.header["theme"]),
    }


def _document(design: Design) -> Data:
    cities = [_city(design, city_id) for city_id in sorted(design.cities)]
    return _layout(design) | {
        "version": design.version,
        "tiles": [design.tiles[tile_id] for tile_id in sorted(design.tiles)],
        "cities": cities,
    }


def _city(design: Design, city_id: int) -> Data:
    stored = design.cities[city_id]
    display = design.tiles[stored["tile_id"]]
    return stored | {"title": display["title"], "description": display["description"]}


def _square(design: Design, place: int) -> Data:
    filled = design.positions[place]
    placed: Data = {"position": place, "override_action": filled.override_action}
    if filled.city_id is not None:
        return placed | {"type": "city", "city": _city(design, filled.city_id)}
    return placed | {"type": "tile", "tile": design.tiles[filled.tile_id or 0]}
