"""Verifies that a stream is complete, and that its randomness came from its seed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from parlour_engine.core.match import Match
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_replay.auditing import audit_command
from parlour_replay.errors import Broken, ReplayError
from parlour_replay.kinds import GAMES, aggregate_of, stream_named
from parlour_replay.replaying import apply_command
from parlour_replay.streams import Lines, by_stream, commands, lines_of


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

    `status` and `seed_hash` are the game's after those events, and None for a board.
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


def _verdict(kind: str, stream: str, lines: Lines) -> Verdict:
    try:
        aggregate = aggregate_of(kind, stream)
    except ReplayError:
        return Verdict(kind, stream, 0, unchecked="this version of Parlour does not know that kind of game")
    state: Any = None
    flaw = None
    try:
        for command in commands(stream, lines):
            is_game = isinstance(aggregate, MatchAggregate)
            state = (
                audit_command(GAMES[kind], state, command)
                if is_game
                else apply_command(aggregate, state, command)
            )
    except Broken as error:
        flaw = Flaw(error.version, error.position, error.type, error.reason)
    if state is None:
        return Verdict(kind, stream, 0, flaw=flaw, unchecked=None if flaw else "it has no events here")
    if isinstance(state, Match):
        return Verdict(kind, stream, state.version, state.status, state.seed_hash, flaw)
    return Verdict(kind, stream, state.version, flaw=flaw)
