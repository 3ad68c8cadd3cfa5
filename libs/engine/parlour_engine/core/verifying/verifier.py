"""Checking a game's commands, one after another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import Any, NamedTuple

from parlour_engine.core import match_events as e
from parlour_engine.core.chance import GENERATOR, seed_hash
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match, evolve
from parlour_engine.core.rules import Context, Rules, Unfounded
from parlour_engine.core.verifying import guessing
from parlour_engine.core.verifying.candidates import Candidate, Candidates, Move
from parlour_engine.core.verifying.differences import closeness, first_difference, shared_length
from parlour_engine.core.verifying.guessing import type_of
from parlour_protocol.games import Command

_SEED = re.compile(r"[0-9a-f]{64}")
_UNRECOVERED = "the command is none that `legal` lists, and the rules have no `recover` to name it"


class Fault(NamedTuple):
    """What is wrong with the event at this place in a command. If not `certain`, it could not be checked."""

    place: int
    reason: str
    certain: bool = True


class Verifier:
    """For one game. A command is sound if some command that could have been sent gives exactly its events."""

    def __init__(self, rules: Rules[Any, Any], game_id: str) -> None:
        self._rules = rules
        self._game_id = game_id
        # The types of command that `legal` has listed, and those that were taken although it did not.
        self._listed: set[str] = set()
        self._free_form: set[str] = set()
        self._offered: tuple[object, int, Sequence[Command]] = (None, -1, ())

    def check(self, match: Match[Any] | None, records: Sequence[Recorded]) -> Fault | None:
        """`match` is the state before this command. The rules may raise if play could not reach it."""
        found = self.recover(match, records)
        return found if isinstance(found, Fault) else None

    def recover(self, match: Match[Any] | None, records: Sequence[Recorded]) -> Fault | Move | None:
        """As `check`, but a sound command that is one of the game's own is given back."""
        for place, record in enumerate(records):
            if reason := self._seed_fault(record.event):
                return Fault(place, reason)
        return self._check_first(records) if match is None else self._check_later(match, records)

    def legal(self, match: Match[Any], seat: int) -> Sequence[Command]:
        """The rules' `legal`. The last answer is kept, since whoever recovers a move asks for it again."""
        if self._offered[0] is not match or self._offered[1] != seat:
            self._offered = match, seat, self._rules.legal(match.game, seat)
        return self._offered[2]

    def _seed_fault(self, event: Event) -> str | None:
        if isinstance(event, e.GameCreated) and event.id != self._game_id:
            return f"it creates another game, {event.id}"
        if isinstance(event, e.GameCreated | e.SeedRenewed):
            if event.generator != GENERATOR:
                return f"this version of Parlour does not know generator {event.generator}"
            if not _SEED.fullmatch(event.seed) or seed_hash(event.seed) != event.seed_hash:
                return "the seed does not match its hash"
        return None

    def _check_first(self, records: Sequence[Recorded]) -> Fault | None:
        """The options, and whatever `setup` copied in, are taken as recorded."""
        match = evolve(self._rules, None, records[0])
        for record in takewhile(lambda record: type(record.event) in self._rules.setup_events, records[1:]):
            match = evolve(self._rules, match, record)
        if not (rest := records[match.version :]):
            return Fault(len(records) - 1, "its command ends without the PlayerJoined that must follow")
        attempts = _Attempts(rest)
        if attempts.find(Candidates(self._rules, match, rest).founding()):
            return None
        fault = attempts.fault()
        return fault._replace(place=match.version + fault.place)

    def _check_later(self, match: Match[Any], records: Sequence[Recorded]) -> Fault | Move | None:
        candidates, attempts = Candidates(self._rules, match, records), _Attempts(records)
        own = [record.event for record in records if not isinstance(record.event, e.MatchEvent)]
        has_hook = False

        def named(seat: int) -> Iterator[Command]:
            nonlocal has_hook
            recovered = self._rules.recover(match.game, seat, own)
            has_hook = recovered is not None
            yield from recovered or ()
            legal = self.legal(match, seat)
            if not has_hook:
                self._listed.update(map(type_of, legal))
            yield from legal

        def unlisted(seat: int) -> Iterator[Command]:
            commands, legal = self._rules.commands, self.legal(match, seat)
            tried = chain(guessing.guesses(commands, own), guessing.neighbours(commands, legal))
            return (command for command in tried if command not in legal)

        moves, others = candidates.of_moves(named), candidates.of_engine()
        if found := attempts.find(chain(moves, others) if own else chain(others, moves)):
            return found.move
        if not own or has_hook or not candidates.allows_a_move:
            return attempts.fault()
        if found := attempts.find(candidates.of_moves(unlisted), accepted=self._free_form):
            return found.move
        self._listed.update(type_of(it) for seat in match.seats for it in self._rules.legal(match.game, seat))
        if not self._may_be_free_form(attempts, own[0]):
            return attempts.fault()
        return self._audit(match, records) or Fault(0, _UNRECOVERED, certain=False)

    def _may_be_free_form(self, attempts: "_Attempts", first: Event) -> bool:
        """Whether the events may be those of a command with arguments that were not tried."""
        suspects = attempts.types_making(type(first))
        if suspects:
            return not suspects.isdisjoint(self._free_form)
        arguments = guessing.arguments_by_type(self._rules.commands)
        return any(arguments[name] and name not in self._listed - self._free_form for name in arguments)

    def _audit(self, match: Match[Any], records: Sequence[Recorded]) -> Fault | None:
        events = [record.event for record in records]
        checked = 0
        for place, record in enumerate(records):
            if place >= checked and not isinstance(record.event, e.MatchEvent):
                try:
                    context = Context(record.at, match.seed, match.entropy, spare_seed="")
                    due = self._rules.audit(match.game, events[place:], context)
                except Unfounded as error:
                    return Fault(place, str(error))
                if shared_length(events[place:], due) < len(due):
                    index, reason = first_difference(events[place:], due)
                    return Fault(place + index, reason)
                checked = place + len(due)
            match = evolve(self._rules, match, record)
        return None


class _Attempts:
    """Tries candidates for one recorded command, and keeps the events of those that missed."""

    def __init__(self, records: Sequence[Recorded]) -> None:
        self._found = [record.event for record in records]
        self._misses: list[tuple[Move | None, Sequence[Event]]] = []

    def find(self, candidates: Iterable[Candidate], accepted: set[str] | None = None) -> Candidate | None:
        """The first that gives the recorded events. `accepted` gains each type that has a new outcome."""
        for candidate in candidates:
            decide, move = candidate
            try:
                given = decide()
            except Exception:  # Whether it was refused or it failed, it would have stored nothing.
                continue
            if given and move and accepted is not None and all(given != it for _, it in self._misses):
                accepted.add(type_of(move.command))
            if len(given) == len(self._found) == shared_length(self._found, given):
                return candidate
            self._misses.append((move, given))
        return None

    def types_making(self, kind: type[Event]) -> set[str]:
        """The types of the moves whose first event of the game's own was of this kind."""
        return {
            type_of(move.command)
            for move, given in self._misses
            if move and type(next((it for it in given if not isinstance(it, e.MatchEvent)), None)) is kind
        }

    def fault(self) -> Fault:
        """The first difference from the nearest miss."""
        nearest = max(
            (given for _, given in self._misses), key=lambda it: closeness(self._found, it), default=()
        )
        if closeness(self._found, nearest)[:2] == (0, False):
            return Fault(0, "nothing that could have been done then leads to it")
        return Fault(*first_difference(self._found, nearest))
