"""NDJSON: the feed as it is."""

import codecs
from collections.abc import Iterator
from pathlib import Path

# A shell's `>` writes UTF-16 on Windows.
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def encoding_of(path: Path) -> str:
    with path.open("rb") as file:
        return "utf-16" if file.read(2) in _UTF_16 else "utf-8-sig"


def read(path: Path) -> Iterator[bytes]:
    with path.open(encoding=encoding_of(path)) as file:
        for written in file:
            if line := written.encode().strip():
                yield line
