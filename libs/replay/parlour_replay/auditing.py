"""Audits a game's commands, by comparing each event with the one that the seed gives."""

import re
from collections import deque
from collections.abc import Sequence
from typing import Any

import msgspec

from parlour_engine.core import match_events as e
from parlour_engine.core.chance import GENERATOR, seed_hash
from parlour_engine.core.events import Event
from parlour_engine.core.lines import Line
from parlour_engine.core.match import Match
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.core.rules import Context, Rules, Unfounded
from parlour_replay.errors import BAD_EVENT_ERRORS, describe_bad_event
from parlour_replay.streams import broken

_SEED = re.compile(r"[0-9a-f]{64}")
_QUOTED_CHARACTERS = 80


def audit_command(
    aggregate: MatchAggregate[Any], match: Match[Any] | None, command: Sequence[Line]
) -> Match[Any]:
    """The match after one more command. Raises Broken at the command's first bad event."""
    line, records = command[0], []
    due: deque[Event] = deque()
    try:
        for line in command:
            records.append(line.recorded(aggregate.codec))
        events = [record.event for record in records]
        for index, line in enumerate(command):
            record = records[index]
            _check_seed(record.event, line.stream)
            if match and not due:
                context = Context(record.at, match.seed, match.entropy, spare_seed="")
                due += _expected(aggregate.rules, match, events[index:], context)
            if due and (expected := due.popleft()) != record.event:
                raise Unfounded(_difference(record.event, expected))
            match = aggregate.evolve(match, record)
    except Unfounded as error:
        raise broken(line, str(error)) from None
    except BAD_EVENT_ERRORS as error:
        raise broken(line, describe_bad_event(error)) from None
    if due:
        raise broken(line, f"its command ends without the {type(due[0]).__name__} that must follow")
    assert match is not None
    return match


def _check_seed(event: Event, stream: str) -> None:
    if isinstance(event, e.GameCreated) and event.id != stream:
        raise Unfounded(f"it creates another game, {event.id}")
    if isinstance(event, e.GameCreated | e.SeedRenewed):
        if event.generator != GENERATOR:
            raise Unfounded(f"this version of Parlour does not know generator {event.generator}")
        if not _SEED.fullmatch(event.seed) or seed_hash(event.seed) != event.seed_hash:
            raise Unfounded("the seed does not match its hash")


def _expected(
    rules: Rules[Any, Any], match: Match[Any], ahead: Sequence[Event], context: Context
) -> Sequence[Event]:
    """The events that must come next.

    It rejects a second start, a new seed and a late joiner's entropy, each of which would let a server choose
    its luck.
    """
    match event := ahead[0]:
        case e.GameStarted():
            if match.started or event.seats != len(match.seats):
                raise Unfounded(f"the game is not waiting to start with {event.seats} seats")
            return [event, *rules.start(match.game, event.seats, context)]
        case e.PlayerJoined() if not match.is_joinable or event.seat in match.seats:
            raise Unfounded(f"seat {event.seat} is not open")
        case e.SeedRenewed() if not rules.plays_on:
            raise Unfounded("this game keeps one seed throughout")
        case e.MatchEvent() if not isinstance(event, e.SeedRenewed):
            return ()
    return rules.audit(match.game, ahead, context)


def _difference(found: Event, expected: Event) -> str:
    if type(found) is not type(expected):
        return f"the seed and the play so far give {type(expected).__name__} here"
    path, has, given = _first_difference("data", msgspec.to_builtins(found), msgspec.to_builtins(expected))
    return f"{path} is {_quoted(has)}, but the seed and the play so far give {_quoted(given)}"


def _first_difference(path: str, has: Any, given: Any) -> tuple[str, Any, Any]:
    parts = []
    if isinstance(has, dict) and isinstance(given, dict) and has.keys() == given.keys():
        parts = [(f"{path}.{key}", has[key], given[key]) for key in has]
    elif isinstance(has, list | tuple) and isinstance(given, list | tuple):
        if len(has) != len(given):
            return f"the length of {path}", len(has), len(given)
        parts = [(f"{path}[{index}]", each, given[index]) for index, each in enumerate(has)]
    return next((_first_difference(*part) for part in parts if part[1] != part[2]), (path, has, given))


def _quoted(value: object) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}..."
