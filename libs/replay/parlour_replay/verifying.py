"""Verifies that a stream is whole, and that each of a game's commands follows from its rules and its seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from parlour_engine.core.lines import Line
from parlour_engine.core.match import Match
from parlour_engine.core.verifying.verifier import Verifier
from parlour_replay.errors import BAD_EVENT_ERRORS, Broken, ReplayError, describe_bad_event
from parlour_replay.kinds import Kind, kind_named, stream_named
from parlour_replay.replaying import apply_command
from parlour_replay.streams import Lines, broken, by_stream, commands, lines_of


@dataclass(frozen=True)
class Flaw:
    """A stream's first bad event. `position` and `type` are None if its line cannot be read."""

    version: int
    position: int | None
    type: str | None
    reason: str


@dataclass(frozen=True)
class Verdict:
    """The result of verifying a stream.

    The first `checked` events are sound. `unchecked` says why any that follow could not be judged.

    `status` and `seed_hash` are the game's, as far as it was read, and None for a board.
    """

    kind: str
    id: str
    checked: int
    status: str | None = None
    seed_hash: str | None = None
    flaw: Flaw | None = None
    unchecked: str | None = None

    @property
    def verified(self) -> bool:
        return self.checked > 0 and self.flaw is None and self.unchecked is None


def verify(lines: Lines, kind: str, id: str) -> Verdict:
    """Verifies one stream. Lines of other streams are skipped."""
    stream = stream_named(kind, id)
    return _verdict(kind, stream, lines_of(lines, kind, stream))


def verify_all(lines: Lines) -> Iterator[Verdict]:
    """A verdict for every stream, by kind and id, in memory that does not grow with the log."""
    return (_verdict(kind, stream, own) for kind, stream, own in by_stream(lines))


def _verdict(name: str, stream: str, lines: Lines) -> Verdict:
    try:
        kind = kind_named(name)
    except ReplayError as error:
        return Verdict(name, stream, 0, unchecked=f"this Parlour does not know that kind. {str(error)[:-1]}")
    verifier = None if kind.documents_holding(stream) else Verifier(kind.game.rules, stream)
    aggregate = kind.aggregate_of(stream)
    state: Any = None
    checked, flaw, unchecked = 0, None, None
    try:
        # It goes on past a command that cannot be checked, since a later one may still be shown to be false.
        for command in commands(stream, lines):
            doubt = _check(kind, verifier, state, command) if verifier else None
            state, unchecked = apply_command(aggregate, state, command), unchecked or doubt
            checked = checked if unchecked else state.version
    except Broken as error:
        flaw = Flaw(error.version, error.position, error.type, error.reason)
    if state is None and flaw is None:
        unchecked = "it has no events here"
    status, seed_hash = (state.status, state.seed_hash) if isinstance(state, Match) else (None, None)
    return Verdict(name, stream, checked, status, seed_hash, flaw, unchecked)


def _check(kind: Kind, verifier: Verifier, match: Match[Any] | None, command: Sequence[Line]) -> str | None:
    """Why the command cannot be checked, if it cannot. Raises Broken at its first bad event."""
    line, records = command[0], []
    try:
        for line in command:
            records.append(line.recorded(kind.matches.codec))
        line = command[0]
        fault = verifier.check(match, records)
    except BAD_EVENT_ERRORS as error:
        raise broken(line, describe_bad_event(error)) from None
    if fault is None:
        return None
    line = command[fault.place]
    if fault.certain:
        raise broken(line, fault.reason)
    return f"at version {line.version} ({line.type}), {fault.reason}"
