"""CSV: a column for each field, with `data` as JSON."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO, TextIO

from msgspec import DecodeError, Raw, json

from parlour_cli.exports.csv_cells import json_cell, text_cell, unguard, unguard_json
from parlour_cli.exports.ndjson_files import open_text
from parlour_cli.exports.rows import COLUMNS, OnDamage, Row, Unreadable, line_of, read_row, stop

# As long as the longest line that a gateway imports.
_MOST_CHARACTERS = 16_000_000
_MOST_TITLE_ROWS = 20
_TRUTHS = {"true": True, "false": False}
_NAMES = [name.lower() for name in COLUMNS]
_read_json = json.Decoder(Raw).decode


class CsvWriter:
    """Writes feed lines as CSV.

    It joins rows itself, since the csv module takes three times as long over a cell full of quotes.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        # Without a byte order mark, Excel reads UTF-8 as a local code page.
        file.write(codecs.BOM_UTF8 + ",".join(COLUMNS).encode() + b"\r\n")

    def write(self, lines: Sequence[bytes]) -> None:
        self._file.write("".join(map(_written, map(read_row, lines))).encode())

    def close(self) -> None:
        self._file.flush()


def read(path: Path, on_damage: OnDamage = stop) -> Iterator[bytes]:
    csv.field_size_limit(max(csv.field_size_limit(), _MOST_CHARACTERS))
    with open_text(path, on_damage, newline="") as file:
        above, delimiter, names = find_header(file, COLUMNS, "an export of events")
        in_order = itemgetter(*map(names.index, _NAMES))
        written: list[str] = []
        rows = csv.reader(_noting(file, written), delimiter=delimiter, skipinitialspace=True, strict=True)
        width = max(map(names.index, _NAMES)) + 1
        while True:
            written.clear()
            try:
                cells = next(rows)
                if len(cells) >= width and cells[width - 1] and not any(cells[len(names) :]):
                    yield line_of(_row(*in_order(cells)))
                elif "".join(cells).strip():
                    raise ValueError(f"its cells do not fill the {len(names)} columns exactly")
            except StopIteration:
                return
            except UnicodeDecodeError:
                raise
            except (csv.Error, ValueError) as error:
                # A row that has lost its closing quote takes the next line with it.
                for line in written:
                    on_damage(
                        f"line {above + rows.line_num}: {error}", _remains(names, line.split(delimiter))
                    )


def _noting(file: TextIO, written: list[str]) -> Iterator[str]:
    for line in file:
        written.append(line)
        yield line


def _remains(names: Sequence[str], cells: Sequence[str]) -> bytes:
    """The start of a damaged row's line. Its last cell may be cut short, so that is not believed."""
    named = {name: unguard(cell.strip(' "')) for name, cell in zip(names, cells[:-1], strict=False)}
    fields = (f'"{name}":"{named[name]}",' for name in ("service", "stream", "version") if name in named)
    return "".join(fields).encode(errors="replace")


def _written(row: Row) -> str:
    actor = "" if row.actor is None else text_cell(row.actor)
    data = json_cell(str(row.data, "utf-8"))
    return (
        f"{row.position},{row.service},{text_cell(row.stream)},{row.version},{row.type},{row.schema},{row.at},"
        f"{actor},{text_cell(row.command_id)},{'true' if row.last else 'false'},{data}\r\n"
    )


def find_header(file: TextIO, columns: Sequence[str], what: str) -> tuple[int, str, list[str]]:
    """Finds the header's line number, delimiter and column names, in lower case with no underscores.

    A spreadsheet may have put rows above it.
    """
    missing = wanted = [name.replace("_", "").lower() for name in columns]
    for number, line in enumerate(islice(file, _MOST_TITLE_ROWS), 1):
        for delimiter in ",;\t|":
            names = [re.sub(r'[\s_"]', "", name).lower() for name in line.split(delimiter)]
            absent = [name for name in wanted if name not in names]
            if not absent:
                if repeated := [name for name in wanted if names.count(name) > 1]:
                    raise Unreadable(f"line {number} has two columns named {repeated[0]}")
                return number, delimiter, names
            missing = min(missing, absent, key=len)
    raise Unreadable(f"it is not {what}, as no header names {', '.join(missing)}")


def _row(*cells: str) -> Row:
    position, service, stream, version, name, schema, at, actor, command_id, last, data = map(
        str.strip, cells
    )
    if last.lower() not in _TRUTHS:
        raise ValueError(f"last is {last[:40]!r}, and not true or false")
    try:
        checked = _read_json(unguard_json(data))
    except (DecodeError, RecursionError) as error:
        raise ValueError(f"data is not whole JSON ({error})") from None
    return Row(
        _whole("position", position),
        service,
        unguard(stream),
        _whole("version", version),
        name,
        _whole("schema", schema),
        _time(at),
        unguard(unguard_json(actor)) if actor else None,
        unguard(command_id),
        _TRUTHS[last.lower()],
        checked,
    )


def _whole(column: str, cell: str) -> int:
    if not cell.isdecimal():
        raise ValueError(f"{column} is {cell[:40]!r}, and not plain digits")
    return int(cell)


def _time(cell: str) -> str:
    """Converts a timestamp to the feed's format, since pandas and DuckDB write it differently."""
    with suppress(ValueError, OverflowError):
        if (at := datetime.fromisoformat(cell)).tzinfo:
            return at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    raise ValueError(f"at is {cell[:40]!r}, and not a time with a zone, such as 2030-01-31T12:00:00.000Z")
