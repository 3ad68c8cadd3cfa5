"""Sorting a log's lines into streams, and a stream's lines into commands."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby
from operator import itemgetter

import msgspec

from parlour_engine.core.lines import Line, read_line
from parlour_replay.errors import Broken, ReplayError

Lines = Iterable[bytes | str]
# A line, after its kind and its stream.
Addressed = tuple[str, str, bytes | str]

# A row for each line would make the sort half of a replay's cost, so a stream's nearby lines share one.
_GATHERED_BYTES = 1_000_000


class _Address(msgspec.Struct, gc=False):
    service: str
    stream: str


read_address = msgspec.json.Decoder(_Address).decode


def lines_of(lines: Lines, kind: str, stream: str) -> Lines:
    return (line for service, name, line in _addressed(lines) if name == stream and service == kind)


def by_stream(lines: Lines) -> Iterator[tuple[str, str, Lines]]:
    """Each stream's kind, name and lines, which must be read before the next stream is asked for."""
    return sort(_addressed(lines))


def sort(
    lines: Iterable[Addressed], rank: Callable[[str, str], str] = lambda _kind, stream: stream
) -> Iterator[tuple[str, str, Lines]]:
    """As `by_stream`. A kind's streams come in the order of their `rank`, which must differ.

    No stream is known to have ended before the log does, as Minesweeper restarts and players chat on. So the
    lines are sorted on disk, in a private database that SQLite deletes, and memory holds one state at a time.
    """
    try:
        with closing(sqlite3.connect("")) as spill:
            spill.execute("PRAGMA temp_store = FILE")
            spill.execute("CREATE TABLE runs (service, stream, lines, rank)")
            ranked = ((*run, rank(*run[:2])) for run in _runs(iter(lines)))
            spill.executemany("INSERT INTO runs VALUES (?, ?, ?, ?)", ranked)
            # With an index only the names are sorted. Sorting the lines takes memory for each run merged.
            spill.execute("CREATE INDEX runs_in_order ON runs (service, rank)")
            rows = spill.execute("SELECT * FROM runs ORDER BY service, rank, rowid")
            for (kind, stream), group in groupby(rows, itemgetter(0, 1)):
                yield kind, stream, chain.from_iterable(msgspec.msgpack.decode(row[2]) for row in group)
    except sqlite3.OperationalError as error:
        raise ReplayError(f"The log cannot be sorted in the temporary folder: {error}.") from None


def commands(stream: str, lines: Lines) -> Iterator[list[Line]]:
    """Reads a stream's lines, and groups them as `grouped` does."""
    return grouped(_parsed(stream, lines))


def _parsed(stream: str, lines: Lines) -> Iterator[Line]:
    for due, written in enumerate(lines, 1):
        try:
            yield read_line(written)
        except (ValueError, RecursionError) as error:
            raise Broken(stream, due, None, None, f"it is not a whole line of the feed ({error})") from None


def grouped(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Groups a stream's lines by command.

    Raises Broken at a gap, a repeat, or a command that is not whole.
    """
    command: list[Line] = []
    finished = None
    for due, line in enumerate(lines, 1):
        if line.version != due:
            raise broken(line, _describe_disorder(line.version, due))
        if command and (line.command_id != command[0].command_id or line.at != command[0].at):
            raise broken(line, "its commandId or time is not that of the unfinished command before it")
        if line.command_id == finished:
            raise broken(line, "its command has already ended")
        command.append(line)
        if line.last:
            yield command
            command, finished = [], line.command_id
    if command:
        raise broken(command[-1], "the lines end in the middle of its command")


def broken(line: Line, reason: str) -> Broken:
    return Broken(line.stream, line.version, line.position, line.type, reason)


def _describe_disorder(version: int, due: int) -> str:
    if version < due:
        return f"version {version} is repeated"
    gap = f"version {due} is" if version == due + 1 else f"versions {due} to {version - 1} are"
    return f"{gap} missing before it" + (", as in a filtered or resumed export" if due == 1 else "")


def _runs(addressed: Iterator[Addressed]) -> Iterator[tuple[str, str, bytes]]:
    while True:
        gathered: defaultdict[tuple[str, str], list[bytes | str]] = defaultdict(list)
        size = 0
        for service, stream, line in addressed:
            gathered[service, stream].append(line)
            if (size := size + len(line)) >= _GATHERED_BYTES:
                break
        if not gathered:
            return
        yield from ((*address, msgspec.msgpack.encode(run)) for address, run in gathered.items())


def _addressed(lines: Lines) -> Iterator[Addressed]:
    for number, line in enumerate(lines, 1):
        try:
            address = read_address(line)
        except (ValueError, RecursionError) as error:
            if line.strip():
                raise ReplayError(f"Line {number} is not a line of the event feed: {error}.") from None
        else:
            yield address.service, address.stream, line
