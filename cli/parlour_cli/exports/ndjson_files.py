"""NDJSON: the feed as it is."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from parlour_cli.exports.rows import OnDamage, stop

# A shell's `>` writes UTF-16 on Windows.
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def open_text(path: Path, on_damage: OnDamage, newline: str | None = None) -> TextIO:
    """For a reader that goes on past damage, bytes that are not UTF-8 spoil only their own line."""
    with path.open("rb") as file:
        encoding = "utf-16" if file.read(2) in _UTF_16 else "utf-8-sig"
    return path.open(
        encoding=encoding, errors=None if on_damage is stop else "surrogateescape", newline=newline
    )


def read(path: Path, on_damage: OnDamage = stop) -> Iterator[bytes]:
    with open_text(path, on_damage) as file:
        for written in file:
            if line := written.encode(errors="surrogateescape").strip():
                yield line
