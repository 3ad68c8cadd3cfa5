"""A stream's state at any version, and what each seat was shown of it."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from parlour_engine.core import views
from parlour_engine.core.aggregate import Aggregate
from parlour_engine.core.lines import Line
from parlour_engine.core.match import Match
from parlour_protocol.wire import Wire
from parlour_replay.documents import Documents
from parlour_replay.errors import BAD_EVENT_ERRORS, ReplayError, describe_bad_event
from parlour_replay.kinds import kind_named, stream_named
from parlour_replay.streams import Lines, broken, by_stream, commands, lines_of


@dataclass(frozen=True)
class RenderedView:
    """What one viewer is sent.

    `json` is a game's snapshot or a board's document, as a gateway gives it, and `layout` is the board of
    either.
    """

    json: bytes
    layout: Any = None

    @classmethod
    def of_document(cls, layout: Wire) -> Self:
        return cls(layout.to_json(), layout)


Sight = RenderedView


@dataclass(frozen=True)
class Replayed:
    """A game or a board after a whole command. `state` is the engine's own, secrets included."""

    kind: str
    id: str
    state: Any

    @property
    def version(self) -> int:
        return int(self.state.version)

    def snapshot(self, seat: int | None = None) -> Any:
        """The JSON of `render`, decoded."""
        return json.loads(self.render(seat).json)

    def render(self, seat: int | None = None) -> RenderedView:
        """The view from a seat. None is a spectator, and so is a seat that is not taken at this version."""
        try:
            if documents := kind_named(self.kind).documents_holding(self.id):
                require_no_seat(documents, seat)
                return RenderedView.of_document(documents.render(self.state))
            return self._game(self.state, seat)
        except BAD_EVENT_ERRORS as error:
            raise ReplayError(
                f"{self.id} cannot be shown at version {self.version}: {describe_bad_event(error)}."
            ) from None

    sight = render

    def _game(self, match: Match[Any], seat: int | None) -> RenderedView:
        if seat is not None and not 0 <= seat < match.settings.seating.most:
            raise ReplayError(f"There is no seat {seat}; the last is {match.settings.seating.most - 1}.")
        kind = kind_named(self.kind)
        shown = views.snapshot(kind.game.rules, match, seat if seat in match.seats else None)
        return RenderedView(shown, kind.documents.layout_of(match.game) if kind.documents else None)


def require_no_seat(documents: Documents, seat: int | None) -> None:
    if seat is not None:
        raise ReplayError(f"A {documents.noun}'s definition has no seats.")


def history(lines: Lines, kind: str, id: str) -> Iterator[Replayed]:
    """The stream after each of its commands. Lines of other streams are passed over."""
    stream = stream_named(kind, id)
    return (Replayed(kind, stream, state) for state in _states(kind, stream, lines_of(lines, kind, stream)))


def replay(lines: Lines, kind: str, id: str, at: int | None = None) -> Replayed:
    """The stream at version `at`, by default its last.

    As with a gateway's `?version=`, a version in the middle of a command gives the state before that command.
    """
    if at is not None and at < 1:
        raise ReplayError("Versions count from 1.")
    reached = None
    for step in history(lines, kind, id):
        if at is not None and step.version >= at:
            return reached if reached and step.version > at else step
        reached = step
    if reached is None:
        raise ReplayError(f"There are no events of {kind} {id}.")
    if at is not None:
        raise ReplayError(f"{reached.id} has only reached version {reached.version}.")
    return reached


def replay_all(lines: Lines) -> Iterator[Replayed]:
    """Every stream at its last version, by kind and id, in memory that does not grow with the log."""
    for kind, stream, own in by_stream(lines):
        yield Replayed(kind, stream, deque(_states(kind, stream, own), maxlen=1)[0])


def apply_command(aggregate: Aggregate[Any], state: Any, command: Sequence[Line]) -> Any:
    """The state after one more command."""
    for line in command:
        try:
            state = aggregate.evolve(state, line.recorded(aggregate.codec))
        except BAD_EVENT_ERRORS as error:
            raise broken(line, describe_bad_event(error)) from None
    return state


def _states(kind: str, stream: str, lines: Lines) -> Iterator[Any]:
    aggregate, state = kind_named(kind).aggregate_of(stream), None
    for command in commands(stream, lines):
        state = apply_command(aggregate, state, command)
        yield state
