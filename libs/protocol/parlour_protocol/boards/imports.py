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
    map: Annotated[list[Annotated[str, StringConstraints(max_length=240)]], Field(max_length=300)] = []


class ColumnReading(Definition):
    """A column, or a key of the squares in JSON. One that was not used has no `meaning`."""

    number: int
    heading: str
    meaning: str | None
    how: Literal["mapped", "recognised", "unclear", "dropped"]
    samples: list[str]


class TypeReading(Definition):
    """A value of the type column. It has no `kind` if each of its rows must tell its own."""

    value: str
    kind: str | None


class FilledIn(Definition):
    """What one square was given that its file lacks. `board` is an index into `boards`."""

    board: int
    position: int
    meanings: list[str]


class FileReading(Definition):
    """How another program's file was read. These are empty for our own files and Broke.io's."""

    columns: list[ColumnReading] = []
    types: list[TypeReading] = []
    defaults: list[FilledIn] = []
