"""Guessing the commands that `legal` does not list, for rules that have no `recover`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, product
from typing import Any

import msgspec
from pydantic import TypeAdapter, ValidationError

from parlour_engine.core.events import Event
from parlour_protocol.games import Command, Kick

_ENGINE_TYPES = {"JOIN", "LEAVE", "ADD_BOT", "RESIGN", "REMATCH", "CHAT", "RESUME", "READY", "START"}
_MOST_GUESSES_OF_A_TYPE = 500
_LEFT_OUT = object()


def type_of(command: Command) -> str:
    return str(getattr(command, "type", ""))


@cache
def arguments_by_type(commands: TypeAdapter[Any]) -> dict[str, list[str]]:
    """Each of the game's own types of command, with the names of its arguments on the wire."""
    schema, kick = commands.json_schema(), Kick.model_json_schema()
    found: dict[str, list[str]] = {}
    for model in (schema, *schema.get("$defs", {}).values()):
        fields = {} if model == kick else dict(model.get("properties", {}))
        tag = fields.pop("type", {})
        found |= {name: [*fields] for name in ([tag["const"]] if "const" in tag else tag.get("enum", ()))}
    return {name: arguments for name, arguments in found.items() if name not in _ENGINE_TYPES}


def guesses(commands: TypeAdapter[Any], events: Sequence[Event]) -> Iterator[Command]:
    """Commands whose arguments are values that the events hold. A field of the same name is tried first."""
    fields = [*_fields(msgspec.json.decode(msgspec.json.encode(events)))]
    for name, arguments in arguments_by_type(commands).items():
        choices = [
            [*(value for field, value in sorted(fields, key=lambda each: each[0] != argument)), _LEFT_OUT]
            for argument in arguments
        ]
        written = (
            {"type": name} | {key: v for key, v in zip(arguments, values, strict=True) if v is not _LEFT_OUT}
            for values in islice(product(*choices), _MOST_GUESSES_OF_A_TYPE)
        )
        yield from _parsed(commands, written)


def neighbours(commands: TypeAdapter[Any], legal: Sequence[Command]) -> Iterator[Command]:
    """Commands that differ from a legal one in one value. If the rules take one, `legal` is only a sample."""
    for command in legal:
        yield from _parsed(commands, _altered(msgspec.json.decode(command.to_json())))


def _fields(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if name:
        yield name, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            yield from _fields(inner, key)


def _altered(value: Any) -> Iterator[Any]:
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        yield from (value + 1, value - 1)
    elif isinstance(value, str):
        yield from (value + "a", value[:-1], value[::-1])
    elif isinstance(value, dict):
        yield from (value | {key: other} for key in value for other in _altered(value[key]))
    elif isinstance(value, list):
        yield from (value[:-1], value[::-1], value + value[-1:])
        yield from (
            [*value[:n], other, *value[n + 1 :]] for n in range(len(value)) for other in _altered(value[n])
        )


def _parsed(commands: TypeAdapter[Any], written: Iterable[Any]) -> Iterator[Command]:
    for text in dict.fromkeys(map(msgspec.json.encode, written)):
        with suppress(ValidationError):
            yield commands.validate_json(text, by_name=False)
