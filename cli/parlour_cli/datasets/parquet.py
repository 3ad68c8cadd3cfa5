"""A dataset's tables as Parquet, with JSON as text."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from parlour_replay.datasets.columns import Column, ColumnType

# A row group of each table is held in memory until it is written.
_GROUP_BYTES = 2_000_000

_TYPES: dict[ColumnType, Any] = {
    "text": pa.string(),
    "integer": pa.int64(),
    "number": pa.float64(),
    "boolean": pa.bool_(),
    "time": pa.timestamp("ms", "UTC"),
    "json": pa.string(),
}


class Parquet:
    def chunk(self, columns: Sequence[Column], values: Sequence[Sequence[Any]]) -> pa.RecordBatch:
        arrays = [pa.array(each, _TYPES[column.type]) for column, each in zip(columns, values, strict=True)]
        return pa.RecordBatch.from_arrays(arrays, schema=_schema(columns))

    @contextmanager
    def writing(self, file: BinaryIO, columns: Sequence[Column]) -> Iterator[Callable[[Any], None]]:
        group: list[pa.RecordBatch] = []
        size = 0

        def flush() -> None:
            if group:
                writer.write_table(pa.Table.from_batches(group))
                group.clear()

        def add(chunk: pa.RecordBatch) -> None:
            nonlocal size
            group.append(chunk)
            if (size := size + chunk.nbytes) >= _GROUP_BYTES:
                flush()
                size = 0

        # The writer keeps every group's statistics to the end, and those of JSON are long and of no use.
        ranged = [column.name for column in columns if column.type != "json"]
        with pq.ParquetWriter(
            file, _schema(columns), compression="zstd", write_statistics=ranged, write_page_checksum=True
        ) as writer:
            yield add
            flush()


def _schema(columns: Sequence[Column]) -> pa.Schema:
    return pa.schema([pa.field(column.name, _TYPES[column.type], column.is_nullable) for column in columns])
