"""The routes that change a board. The gateway serves them, and the service has a call of each name."""

from typing import NamedTuple

from parlour_protocol.boards import definition as d
from parlour_protocol.boards import documents as answers
from parlour_protocol.boards import requests as r
from parlour_protocol.wire import Wire

PREFIX = "/api/v1/boards"


class Edit(NamedTuple):
    call: str
    method: str
    path: str
    summary: str
    body: type[Wire] | None = None
    answer: type[Wire] | None = None
    status: int = 204


EDITS = (
    Edit("create_board", "POST", "", "Create a board", r.NewBoard, answers.BoardDocument, 201),
    Edit(
        "change_board",
        "PATCH",
        "/{id}",
        "Change a board's header",
        r.BoardChanges,
        answers.BoardDocument,
        200,
    ),
    Edit("delete_board", "DELETE", "/{id}", "Delete a board"),
    Edit(
        "initialize", "POST", "/{id}/initialize", "Add the specials", r.Initialize, answers.Initialized, 200
    ),
    Edit("add_tile", "POST", "/{id}/tiles", "Add a tile", r.NewTile, d.Tile, 201),
    Edit("change_tile", "PATCH", "/{id}/tiles/{tile_id}", "Change a tile", r.TileChanges, d.Tile, 200),
    Edit("delete_tile", "DELETE", "/{id}/tiles/{tile_id}", "Delete a tile that is not placed"),
    Edit("add_city", "POST", "/{id}/cities", "Add a city", r.NewCity, answers.TitledCity, 201),
    Edit(
        "change_city",
        "PATCH",
        "/{id}/cities/{city_id}",
        "Change a city",
        r.CityChanges,
        answers.TitledCity,
        200,
    ),
    Edit("delete_city", "DELETE", "/{id}/cities/{city_id}", "Delete a city that is not placed"),
    Edit(
        "add_position",
        "POST",
        "/{id}/positions",
        "Fill an empty position",
        d.Position,
        answers.PlacedSquare,
        201,
    ),
    Edit(
        "set_position",
        "PUT",
        "/{id}/positions/{position}",
        "Fill any position",
        r.Refilling,
        answers.PlacedSquare,
        200,
    ),
    Edit("clear_position", "DELETE", "/{id}/positions/{position}", "Empty a position"),
    Edit("swap", "POST", "/{id}/swap", "Swap two positions", r.Swap, answers.BoardDocument, 200),
    Edit("restore", "POST", "/{id}/restore", "Go back to a version", r.Restore, answers.BoardDocument, 200),
    Edit("set_group", "PUT", "/{id}/groups/{name}", "Name and colour a group", d.Group, d.Group, 200),
    Edit("delete_group", "DELETE", "/{id}/groups/{name}", "Delete a group that no city is in"),
    Edit("set_deck", "PUT", "/{id}/decks/{name}", "Write a deck", r.NewDeck, r.NewDeck, 200),
    Edit("delete_deck", "DELETE", "/{id}/decks/{name}", "Delete a deck"),
)
