"""One stream's lines from several exports, which may overlap and come in any order."""

import re

import msgspec
from msgspec.structs import replace

from parlour_engine.core.lines import Line, read_line
from parlour_replay.errors import ReplayError
from parlour_replay.streams import Lines, broken

_VERSION = re.compile(rb'"version":\s*"?(\d{1,10})"?,')


def merged(stream: str, lines: Lines) -> list[Line]:
    """Each version once, in order.

    Raises ReplayError if copies differ by more than an erasure, or a damaged line has no sound copy.
    """
    found: dict[int, Line] = {}
    damaged: dict[int, str] = {}
    for written in lines:
        try:
            line = read_line(written)
        except (ValueError, RecursionError) as error:
            remains = written.encode() if isinstance(written, str) else written
            named = _VERSION.search(remains)
            damaged[int(named[1]) if named else 0] = f" ({error})" if remains.startswith(b"{") else ""
            continue
        other = found.setdefault(line.version, line)
        if other is line or other == line:
            continue
        is_erasure = erasures(other) != erasures(line)
        if _envelope(other) != _envelope(line) or not (is_erasure or _data(other) == _data(line)):
            raise broken(line, "the files hold two different events of this version")
        found[line.version] = max(other, line, key=erasures)
    if lost := damaged.keys() - found.keys():
        where = f", version {min(lost)}" if min(lost) else ""
        raise ReplayError(f"{stream}{where}: its line is damaged or cut off{damaged[min(lost)]}.")
    return [found[version] for version in sorted(found)]


def erasures(line: Line) -> int:
    return bytes(line.data).count(b'"[erased')


def _envelope(line: Line) -> Line:
    """Without its position, which an import into another deployment changes."""
    return replace(line, position=0, data=msgspec.Raw())


def _data(line: Line) -> object:
    return msgspec.json.decode(line.data)
