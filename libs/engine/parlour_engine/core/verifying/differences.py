"""Comparing recorded events with those that the rules give, and saying how they differ."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from parlour_engine.core.events import Event

_QUOTED_CHARACTERS = 80


def shared_length(found: Sequence[Event], given: Sequence[Event]) -> int:
    """How many events the two begin with that would be stored alike."""
    pairs = enumerate(zip(found, given, strict=False))
    unequal = (n for n, (a, b) in pairs if a != b and (type(a) is not type(b) or _json(a) != _json(b)))
    return next(unequal, min(len(found), len(given)))


def closeness(found: Sequence[Event], given: Sequence[Event]) -> tuple[int, bool, int]:
    """Orders candidates: by the events that they share, and then by how like the next one is."""
    shared = shared_length(found, given)
    if shared in (len(found), len(given)) or type(found[shared]) is not type(given[shared]):
        return shared, False, 0
    return shared, True, -sum(1 for _ in differences("", _json(found[shared]), _json(given[shared])))


def first_difference(found: Sequence[Event], given: Sequence[Event]) -> tuple[int, str]:
    """The index of the recorded event to blame, and why."""
    index = shared_length(found, given)
    if index == len(found):
        return index - 1, f"its command ends without the {type(given[index]).__name__} that must follow"
    if index == len(given):
        return index, "its command should have ended before it"
    if type(found[index]) is not type(given[index]):
        return index, f"the seed and the play so far give {type(given[index]).__name__} here"
    path, has, due = next(differences("data", _json(found[index]), _json(given[index])))
    return index, f"{path} is {quoted(has)}, but the seed and the play so far give {quoted(due)}"


def differences(path: str, has: Any, due: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each path at which two JSON values differ, with both values there."""
    if isinstance(has, dict) and isinstance(due, dict) and has.keys() == due.keys():
        for key in has:
            yield from differences(f"{path}.{key}", has[key], due[key])
    elif isinstance(has, list) and isinstance(due, list):
        if len(has) != len(due):
            yield f"the length of {path}", len(has), len(due)
        for index, pair in enumerate(zip(has, due, strict=False)):
            yield from differences(f"{path}[{index}]", *pair)
    elif has != due:
        yield path, has, due


def _json(event: Event) -> Any:
    return msgspec.json.decode(msgspec.json.encode(event, order="deterministic"))


def quoted(value: object) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}..."
