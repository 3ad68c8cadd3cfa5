"""The request bodies and queries of the routes under `/api/v1/boards`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, create_model, model_validator

from parlour_protocol.boards.actions import Definition, Label, Place
from parlour_protocol.boards.definition import (
    Cards,
    CityFields,
    Description,
    Filling,
    Header,
    Id,
    Size,
    TileFields,
    Title,
    TrackLength,
)
from parlour_protocol.boards.imports import MappingQuery
from parlour_protocol.queries import SnapshotQuery
from parlour_protocol.wire import MAX_VERSION

TemplateName = Literal["classic", "quick", "large"]
JailPolicy = Literal["short", "long"]
FileFormat = Literal["json", "csv"]

# The admin's player id, which no guest's token can have.
ADMIN = "admin"


def _optional(name: str, model: type[Definition], **more: Any) -> type[Definition]:
    """A copy of a model with every field optional. A field may be null only if the model allows that."""
    fields: dict[str, Any] = {
        field: (info.rebuild_annotation(), Field(default_factory=lambda: None))
        for field, info in model.model_fields.items()
    }
    return create_model(name, __base__=Definition, **fields, **more)


class NewBoard(Definition):
    """From exactly one of a `size`, a `template` and the board that it is a `copy_of`."""

    name: Title | None = None
    size: Size | None = None
    template: TemplateName | None = None
    copy_of: Id | None = None
    theme: Label | None = None
    description: Description | None = None
    track_length: TrackLength | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if [self.size, self.template, self.copy_of].count(None) != 2:
            raise ValueError("give exactly one of size, template and copy_of")
        if self.size and not self.name:
            raise ValueError("name is required")
        return self


_DISPLAY = {"title": (Title | None, None), "description": (Description | None, None)}

BoardChanges = _optional("BoardChanges", Header)
TileChanges = _optional("TileChanges", TileFields)
NewTile = _optional("NewTile", TileFields, copy_of=(Id | None, None))
CityChanges = _optional("CityChanges", CityFields, **_DISPLAY)
NewCity = _optional("NewCity", CityFields, **_DISPLAY, tile_id=(Id | None, None), copy_of=(Id | None, None))


class Refilling(Filling):
    position: Place | None = None


class NewDeck(Definition):
    cards: Cards


class Initialize(Definition):
    force: bool = False


class Swap(Definition):
    """Two positions, of which either may be empty. Each action that names one then names the other."""

    one: Place
    other: Place


class Restore(Definition):
    """The earlier version that the board is to equal. Its history is kept."""

    version: Annotated[int, Field(ge=1, le=MAX_VERSION)]


class AnalysisQuery(SnapshotQuery):
    jail: JailPolicy = "short"


class ExportQuery(SnapshotQuery):
    format: FileFormat = "json"


class ImportQuery(MappingQuery):
    dry_run: bool = False
