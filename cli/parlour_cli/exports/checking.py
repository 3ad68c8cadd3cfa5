"""Checking exports before any of them is sent, since a half-imported service takes no commands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import DecodeError

from parlour_cli.errors import CommandError
from parlour_cli.exports.formats import read_lines
from parlour_cli.printing import plain
from parlour_engine.core.events import UnreadableEvent
from parlour_engine.core.lines import Line, read_line
from parlour_replay import ReplayError
from parlour_replay.kinds import kind_named

_REPORT_EVERY = 5_000


@dataclass
class Log:
    """One service's export files, in order.

    They are sent as one request, so that no move can come between them.
    """

    service: str
    files: list[Path] = field(default_factory=list)
    count: int = 0
    position: int = 0
    versions: dict[str, int] = field(default_factory=dict)

    def lines(self) -> Iterator[bytes]:
        for path in self.files:
            yield from read_lines(path)

    def take(self, line: Line) -> None:
        if line.service != self.service:
            raise ValueError(f"it is an event of {line.service[:40]}, in a file of {self.service}")
        if line.position <= self.position:
            raise ValueError(f"position {line.position} comes after {self.position}")
        # Whether a stream may begin after version 1 depends on what the deployment has.
        if line.version != (due := self.versions.get(line.stream, line.version - 1) + 1):
            raise ValueError(
                f"{line.stream[:100]} has a gap: version {line.version} comes where {due} is due. "
                "Import an export with no filter by type or time"
            )
        line.recorded(kind_named(self.service).aggregate_of(line.stream).codec)
        self.position, self.versions[line.stream] = line.position, line.version
        self.count += 1


def check(paths: Sequence[Path], report: Callable[[int], None]) -> list[Log]:
    """Validates exports, and groups them by service.

    Memory grows with the number of streams, and not of events. Empty exports are left out.
    """
    firsts = [(first, path) for path in paths if (first := next(_parsed(path), None))]
    logs: dict[str, Log] = {}
    for first, path in sorted(firsts, key=lambda each: each[0].position):
        try:
            kind_named(first.service[:40])
        except ReplayError as error:
            raise _fault(path, 1, str(error)[:-1]) from None
        log, line = logs.setdefault(first.service, Log(first.service)), first
        log.files.append(path)
        for number, line in enumerate(_parsed(path), 1):
            try:
                log.take(line)
            except (ValueError, UnreadableEvent, RecursionError) as error:
                raise _fault(path, number, str(error)) from None
            if number % _REPORT_EVERY == 0:
                report(sum(each.count for each in logs.values()))
        if not line.last and not any(
            o.service == log.service and o.position > line.position for o, _ in firsts
        ):
            raise CommandError(
                f"{path} ends in the middle of a command, so it is not whole. Nothing was sent."
            )
    return list(logs.values())


def _parsed(path: Path) -> Iterator[Line]:
    for number, written in enumerate(read_lines(path), 1):
        try:
            yield read_line(written)
        except (DecodeError, ValueError, RecursionError) as error:
            raise _fault(path, number, f"it is not a line of the event feed ({error})") from None


def _fault(path: Path, number: int, cause: str) -> CommandError:
    return CommandError(plain(f"{path}, event {number}: {cause}. Nothing was sent."))
