"""What can happen to a board's definition. Its parts are spelled as in a board file."""

from parlour_engine.core.events import Data, Event


class DesignEvent(Event, frozen=True, rename=str):
    """Definitions stay snake_case."""


class BoardCreated(DesignEvent, frozen=True):
    """The first event of every board. `header` has its name, size, theme, description and track_length."""

    id: int
    owner_id: str
    header: Data


class BoardChanged(DesignEvent, frozen=True):
    """The header as it now is."""

    header: Data


class BoardDeleted(DesignEvent, frozen=True):
    """The board is gone. Its history, and the games played on it, remain."""


class TileAdded(DesignEvent, frozen=True):
    """A new tile, not yet placed."""

    tile: Data


class TileChanged(DesignEvent, frozen=True):
    """The tile as it now is."""

    tile: Data


class TileDeleted(DesignEvent, frozen=True):
    """A tile that stood nowhere was deleted."""

    id: int


class CityAdded(DesignEvent, frozen=True):
    """A new city, not yet placed."""

    city: Data


class CityChanged(DesignEvent, frozen=True):
    """The city as it now is."""

    city: Data


class CityDeleted(DesignEvent, frozen=True):
    """A city that stood nowhere was deleted."""

    id: int


class PositionFilled(DesignEvent, frozen=True):
    """A tile or a city was put at a position, in place of whatever was there."""

    position: int
    tile_id: int | None
    city_id: int | None
    override_action: Data | None


class PositionCleared(DesignEvent, frozen=True):
    """A position was emptied."""

    position: int


class GroupDeclared(DesignEvent, frozen=True):
    """A colour group got its name and colour, or new ones."""

    color_group: str
    name: str
    color: str


class GroupDeleted(DesignEvent, frozen=True):
    """A group that no city used was deleted."""

    color_group: str


class DeckWritten(DesignEvent, frozen=True):
    """A deck's cards, in place of any that it had."""

    name: str
    cards: tuple[Data, ...]


class DeckDeleted(DesignEvent, frozen=True):
    """A deck was deleted."""

    name: str


EVENTS = tuple(DesignEvent.__subclasses__())
