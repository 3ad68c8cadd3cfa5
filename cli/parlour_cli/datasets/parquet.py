"""A dataset's tables as Parquet, with JSON as text."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from parlour_replay.datasets.columns import Column, ColumnType

# A row group of each table is held in memory until it is written, and a note of each group until the end.
_GROUP_ROWS, _GROUP_BYTES = 8_000, 4_000_000
# A chunk of a few rows takes far more memory than they do, so a sparse table's chunks are joined.
_MOST_CHUNKS = 16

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

        def flush() -> None:
            if group:
                writer.write_table(pa.Table.from_batches(group))
                group.clear()
                pa.default_memory_pool().release_unused()

        def add(chunk: pa.RecordBatch) -> None:
            group.append(chunk)
            if sum(map(len, group)) >= _GROUP_ROWS or sum(each.nbytes for each in group) >= _GROUP_BYTES:
                flush()
            elif len(group) >= _MOST_CHUNKS:
                group[:] = pa.Table.from_batches(group).combine_chunks().to_batches()

        # The writer keeps every group's statistics to the end, and those of JSON are long and of no use.
        ranged = [column.name for column in columns if column.type != "json"]
        with pq.ParquetWriter(
            file, _schema(columns), compression="zstd", write_statistics=ranged, write_page_checksum=True
        ) as writer:
            yield add
            flush()


def _schema(columns: Sequence[Column]) -> pa.Schema:
    return pa.schema([pa.field(column.name, _TYPES[column.type], column.is_nullable) for column in columns])
