"""The fields that a copy of a tile or of a city begins with. `home` is the board that its id names."""

from parlour_boards.design import documents
from parlour_boards.design.state import Design
from parlour_engine.core.events import Data
from parlour_protocol.errors import Code, Refusal


def tile(home: Design | None, tile_id: int) -> Data:
    if home is None or home.is_deleted or tile_id not in home.tiles:
        raise Refusal(Code.NOT_FOUND, f"There is no tile {tile_id} to copy.")
    return home.tiles[tile_id]


def city(home: Design | None, city_id: int, titled: bool) -> Data:
    """A copy that is given a display tile takes its title from that."""
    if home is None or home.is_deleted or city_id not in home.cities:
        raise Refusal(Code.NOT_FOUND, f"There is no city {city_id} to copy.")
    left_out = {"id", "tile_id"} if titled else {"id", "tile_id", "title", "description"}
    return documents.city(home, city_id).model_dump(exclude=left_out)
