"""The response bodies of the routes under `/api/v1/boards`."""

from typing import Literal

from parlour_protocol.boards.actions import Definition, SquareAction
from parlour_protocol.boards.definition import Card, City, Group, Tile, TileType
from parlour_protocol.boards.imports import FileReading
from parlour_protocol.boards.requests import JailPolicy
from parlour_protocol.wire import Omittable

Special = Literal["start", "prison", "vacation", "go_to_prison"]


class BoardSummary(Definition):
    """`track_length` is the length that play would use. A template has no id and no owner."""

    id: int | None
    name: str
    size: int
    theme: str
    description: str
    track_length: int
    owner_id: str | None


class TitledCity(City):
    title: str
    description: str


class PlacedSquare(Definition):
    position: int
    type: Literal["tile", "city"]
    tile: Omittable[Tile] = None
    city: Omittable[TitledCity] = None
    override_action: SquareAction


class Look(Definition):
    color: str
    icon: str
    description: str


class Theme(Definition):
    name: str
    description: str
    background: str
    ink: str
    tiles: dict[TileType, Look]


class Layout(Definition):
    """What is needed to draw a board and to play on it. `positions` is sorted."""

    board: BoardSummary
    positions: list[PlacedSquare]
    special_positions: dict[Special, int | None]
    groups: dict[str, Group]
    decks: dict[str, list[Card]]
    theme: Theme


class BoardDocument(Layout):
    version: int
    tiles: list[Tile]
    cities: list[TitledCity]


class Initialized(BoardDocument):
    """`unplaced` names the specials that the board still lacks, as their places are taken."""

    unplaced: list[Special]


class ListedBoard(BoardSummary):
    version: int


class BoardList(Definition):
    """Newest first. Pass `next_cursor` back as `cursor` for the next page."""

    boards: list[ListedBoard]
    next_cursor: str | None


class Imported(FileReading):
    """After a dry run the boards have no id."""

    boards: list[BoardDocument]
    warnings: list[str]


class ImportPreview(Imported):
    """If an import would be refused, `refusal` says why, and there are no boards.

    `suggested` is then the likeliest mapping, if one would settle it.
    """

    refusal: str | None
    suggested: list[str]


class Catalogue(Definition):
    templates: dict[str, BoardSummary]
    themes: list[Theme]


class Problem(Definition):
    """An error stops a game from starting; `gaps` does not if the game allows them."""

    code: str
    severity: Literal["error", "warning"]
    message: str
    positions: list[int]


class Validation(Definition):
    playable: bool
    problems: list[Problem]


class Level(Definition):
    """`expected_rent` is for one opponent's roll, and `payback_rolls` how many such rolls repay `cost`."""

    level: str
    rent: float
    cost: int
    expected_rent: float
    payback_rolls: float | None


class PropertyAnalysis(Definition):
    position: int
    title: str
    group: str
    levels: list[Level]


class Analysis(Definition):
    """Percentages of rolls. `landing` counts only visits to a jail, and with `in_jail` makes 100."""

    jail: JailPolicy
    landing: list[float]
    in_jail: float
    properties: list[PropertyAnalysis]
    assumptions: list[str]
