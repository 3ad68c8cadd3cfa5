"""Parquet: typed columns, with `data` as JSON text."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import Raw

from parlour_cli.exports.rows import COLUMNS, OnDamage, Row, Unreadable, line_of, read_row, stop

# A row group is held in memory while it is written or read.
_GROUP_BYTES = 8_000_000
_READ_ROWS = 2_000

_TYPES: dict[str, Any] = dict.fromkeys(COLUMNS, pa.string()) | {
    "position": pa.int64(),
    "version": pa.int32(),
    "schema": pa.int32(),
    "at": pa.timestamp("ms", "UTC"),
    "last": pa.bool_(),
}
_SCHEMA = pa.schema(_TYPES)


class ParquetWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._writer = pq.ParquetWriter(file, _SCHEMA, compression="zstd", write_page_checksum=True)
        self._rows: list[Row] = []
        self._size = 0

    def write(self, lines: Sequence[bytes]) -> None:
        self._rows += map(read_row, lines)
        self._size += sum(map(len, lines))
        if self._size >= _GROUP_BYTES:
            self._flush()

    def close(self) -> None:
        try:
            self._flush()
        finally:
            self._writer.close()

    def _flush(self) -> None:
        rows, self._rows, self._size = self._rows, [], 0
        if rows:
            self._writer.write_table(pa.table([_column(rows, name) for name in COLUMNS], schema=_SCHEMA))


def read(path: Path, on_damage: OnDamage = stop) -> Iterator[bytes]:
    with path.open("rb") as opened:
        try:
            file = pq.ParquetFile(opened, page_checksum_verification=True, pre_buffer=False)
            if missing := [name for name in COLUMNS if name not in file.schema_arrow.names]:
                raise Unreadable(f"it is not an export of events, as it has no {', '.join(missing)}")
        except pa.ArrowException as error:
            raise Unreadable(f"it is not a whole Parquet export ({error})") from None
        for group in range(file.num_row_groups):
            try:
                for batch in file.iter_batches(_READ_ROWS, [group], list(COLUMNS), use_threads=False):
                    columns = [_values(batch[name], name) for name in COLUMNS]
                    yield from map(line_of, map(Row, *columns))
            except (pa.ArrowException, OSError, Unreadable) as error:  # A bad checksum is an OSError.
                on_damage(f"it is not a whole Parquet export (row group {group + 1}: {error})", b"")


def _column(rows: Sequence[Row], name: str) -> Any:
    values = map(attrgetter(Row.__struct_fields__[COLUMNS.index(name)]), rows)
    if name == "data":
        return pa.array(list(map(bytes, values)), pa.binary()).cast(pa.string())
    return pa.array(list(values), pa.string() if name == "at" else _TYPES[name]).cast(_TYPES[name])


def _values(column: Any, name: str) -> list[Any]:
    if column.null_count and name != "actor":
        raise Unreadable(f"a row has no {name}")
    column = column.cast(_TYPES[name])
    if name == "at":
        return [
            f"{at.replace(' ', 'T')}Z" for at in column.cast(pa.timestamp("ms")).cast("string").to_pylist()
        ]
    if name == "data":
        return list(map(Raw, column.cast(pa.binary()).to_pylist()))
    return list(column.to_pylist())
