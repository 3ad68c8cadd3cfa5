"""Telling a file's format from its extension."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from parlour_cli.errors import CommandError
from parlour_cli.exports import csv_files, ndjson_files
from parlour_cli.exports.rows import OnDamage, Unreadable, Writer, stop


@dataclass(frozen=True)
class Format:
    """A file format's reader and writer. With no `writer`, the feed's lines are the file."""

    read: Callable[[Path, OnDamage], Iterator[bytes]]
    writer: Callable[[BinaryIO], Writer] | None


def format_of(path: Path) -> Format:
    match path.suffix.lower():
        case ".ndjson" | ".jsonl":
            return Format(ndjson_files.read, None)
        case ".csv":
            return Format(csv_files.read, csv_files.CsvWriter)
        case ".parquet":
            try:
                from parlour_cli.exports import parquet_files
            except ImportError:
                raise CommandError(
                    "Parquet needs pyarrow. Install Parlour with its `parquet` extra."
                ) from None
            return Format(parquet_files.read, parquet_files.ParquetWriter)
        case ".partial":
            raise CommandError(f"{path} is an export that was cut off. Finish it with --resume.")
    raise CommandError(f"The name {path} must end in .ndjson, .jsonl, .csv or .parquet.")


def read_lines(path: Path | str, on_damage: OnDamage = stop) -> Iterator[bytes]:
    """An export's lines, with no line ends, in bounded memory. A CommandError names a fault in the file.

    NDJSON is passed on unparsed, so its lines are for the caller to judge.
    """
    try:
        yield from format_of(Path(path)).read(Path(path), on_damage)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnicodeError:
        raise CommandError(f"{path} is not UTF-8 text. Save it as UTF-8, or export it again.") from None
    except Unreadable as error:
        raise CommandError(f"{path}: {error}.") from None
