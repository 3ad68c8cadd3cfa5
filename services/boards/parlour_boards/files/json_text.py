"""From JSON text to values that can be stored: no NaN, NUL, lone surrogate or repeated key."""

import math
import re
from typing import Any

import rapidjson

from parlour_boards.files.notes import quoted, unreadable

MAX_DEPTH = 32
_PARSE_ERROR = re.compile(r"Parse error at offset (\d+): (.*?)\.?")


class _Repeating(dict[str, Any]):
    """An object that gave one key two values. `check` refuses it, as only `check` knows its path."""

    key: str


class _Decoder(rapidjson.Decoder):
    def start_object(self) -> list[tuple[str, Any]]:
        return []

    def end_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        made = dict(pairs)
        if len(made) < len(pairs):
            for key, value in pairs:
                if made[key] != value:
                    faulty = _Repeating(made)
                    faulty.key = key
                    return faulty
        return made


def parse(text: str, where: str = "") -> Any:
    """Parses JSON, allowing comments and trailing commas. The caller must pass the result to `check`."""
    try:
        return _Decoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)(text)
    except RecursionError:
        raise unreadable(f"it is nested more than {MAX_DEPTH} deep", where) from None
    except ValueError as error:
        raise unreadable(f"it is not valid JSON{_located(str(error), text)}", where) from None


def _located(message: str, text: str) -> str:
    """The parser's message, with a line and a column for its count of bytes."""
    if not (found := _PARSE_ERROR.fullmatch(message)):
        return f": {message}"
    lines = re.split(r"\r\n?|\n", text.encode()[: int(found[1])].decode(errors="ignore"))
    return f" at line {len(lines)}, column {len(lines[-1]) + 1}: {found[2]}"


def below(path: str, step: str | int) -> str:
    return f"{path}[{step}]" if isinstance(step, int) else f"{path}.{step[:60]}"


def check(value: Any, path: str = "$", depth: int = MAX_DEPTH) -> None:
    if found := _fault(value, depth):
        cause, steps = found
        for step in reversed(steps):
            path = below(path, step if isinstance(step, int) else step.replace("\0", "?"))
        raise unreadable(cause, path)


def _fault(value: Any, depth: int) -> tuple[str, list[str | int]] | None:
    if isinstance(value, str):
        return ("it holds a NUL", []) if "\0" in value else None
    if isinstance(value, float):
        return None if math.isfinite(value) else ("NaN and infinity are not JSON numbers", [])
    if not isinstance(value, dict | list):
        return None
    if not depth:
        return f"it is nested more than {MAX_DEPTH} deep", []
    if isinstance(value, _Repeating):
        return f"the key {quoted(value.key)} is given two values", []
    if isinstance(value, dict) and (found := _fault("".join(value), 0)):
        return found
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if (inner or depth == 1) and type(inner) is not int and (found := _fault(inner, depth - 1)):
            found[1].append(step)
            return found
    return None
