"""What an import is told about a file, and what it tells of how it read one."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from parlour_protocol.boards.actions import Definition
from parlour_protocol.queries import Query


class MappingQuery(Query):
    """`name` is for a board whose file gives it none.

    Each `map` is `meaning:heading` or `meaning:column number`, `kind:type value`, or `header:none`.
    """

    name: Annotated[str, StringConstraints(max_length=200, pattern=r"\S")] | None = None
    map: list[Annotated[str, StringConstraints(max_length=240)]] = Field(default_factory=list, max_length=300)


class ColumnReading(Definition):
    """A column, or a key of the squares in JSON. One that was not used has no `meaning`.

    Every column's `samples` come from the same few rows.
    """

    number: int
    heading: str
    meaning: str | None
    how: Literal["mapped", "recognised", "unclear", "dropped"]
    samples: list[str]


class TypeReading(Definition):
    """A type, or else a group or name that was asked about. It has no `kind` if that is unclear.

    If its squares are of several kinds, it is `various`.
    """

    value: str
    kind: str | None


class FilledIn(Definition):
    """What one square was given that its file lacks. `board` is an index into `boards`."""

    board: int
    position: int
    meanings: list[str]


class FileReading(Definition):
    """How a file was read. Our own files and Broke.io's have no `columns`, `types` or `defaults`.

    `header` is as a mapping would give it: blank if that is unclear, and null if the file is no table.
    """

    sheets: list[str] = Field(default_factory=list)
    header: str | None = None
    columns: list[ColumnReading] = Field(default_factory=list)
    types: list[TypeReading] = Field(default_factory=list)
    defaults: list[FilledIn] = Field(default_factory=list)
