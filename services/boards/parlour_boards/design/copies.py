"""The fields that a copy of a tile or of a city begins with.

`source` is the board that holds the original.
"""

from parlour_boards.design import documents
from parlour_boards.design.state import Design
from parlour_engine.core.events import Data
from parlour_protocol.errors import Code, Refusal


def tile(source: Design | None, tile_id: int) -> Data:
    if source is None or source.is_deleted or tile_id not in source.tiles:
        raise Refusal(Code.NOT_FOUND, f"There is no tile {tile_id} to copy.")
    return source.tiles[tile_id]


def city(source: Design | None, city_id: int, titled: bool) -> Data:
    """A city's fields.

    They include its title only if `titled`: a copy that is given a display tile takes that tile's.
    """
    if source is None or source.is_deleted or city_id not in source.cities:
        raise Refusal(Code.NOT_FOUND, f"There is no city {city_id} to copy.")
    left_out = {"id", "tile_id"} if titled else {"id", "tile_id", "title", "description"}
    return documents.city(source, city_id).model_dump(exclude=left_out)
