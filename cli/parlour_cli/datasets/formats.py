"""The formats of a dataset's files."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, BinaryIO, Protocol

from parlour_cli.errors import CommandError
from parlour_cli.exports.csv_cells import json_cell, text_cell
from parlour_protocol.wire import timestamp
from parlour_replay.datasets.columns import Column, ColumnType

FORMATS = ("parquet", "csv")

_CELLS: dict[ColumnType, Callable[[Any], str]] = {
    "text": text_cell,
    "integer": str,
    "number": str,
    "boolean": lambda value: "true" if value else "false",
    "time": timestamp,
    "json": json_cell,
}


class Format(Protocol):
    """Workers turn rows into chunks, so that the one process that writes has little left to do."""

    def chunk(self, columns: Sequence[Column], values: Sequence[Sequence[Any]]) -> Any:
        """`values` is by column."""

    def writing(
        self, file: BinaryIO, columns: Sequence[Column]
    ) -> AbstractContextManager[Callable[[Any], object]]:
        """Gives the function that adds a chunk."""


class Csv:
    def chunk(self, columns: Sequence[Column], values: Sequence[Sequence[Any]]) -> bytes:
        cells = (_cells(_CELLS[column.type], each) for column, each in zip(columns, values, strict=True))
        return "".join(f"{','.join(row)}\r\n" for row in zip(*cells, strict=True)).encode()

    @contextmanager
    def writing(self, file: BinaryIO, columns: Sequence[Column]) -> Iterator[Callable[[bytes], object]]:
        file.write(codecs.BOM_UTF8 + ",".join(column.name for column in columns).encode() + b"\r\n")
        yield file.write


def format_named(name: str) -> Format:
    if name == "csv":
        return Csv()
    try:
        from parlour_cli.datasets.parquet import Parquet
    except ImportError:
        raise CommandError(
            "Parquet needs pyarrow. Install Parlour with its `parquet` extra, or give --format csv."
        ) from None
    return Parquet()


def _cells(write: Callable[[Any], str], values: Sequence[Any]) -> list[str]:
    return ["" if value is None else write(value) for value in values]
