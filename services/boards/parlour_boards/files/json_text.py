"""From JSON text to values that can be stored: no NaN, NUL, lone surrogate or repeated key."""

import json
import math
import re
from typing import Any

from parlour_boards.files.notes import Notes, quoted, unreadable

MAX_DEPTH = 32
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# A string is matched first, so that what looks like a comment inside one is left alone.
_STRING = r'("(?:[^"\\]|\\.?)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\r\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])", re.DOTALL)


def parse(text: str, notes: Notes, where: str = "") -> Any:
    """Parses JSON, allowing comments and trailing commas. The caller must pass the result to `check`."""
    try:
        try:
            return json.loads(text, object_pairs_hook=_object)
        except json.JSONDecodeError:
            value = json.loads(_strict(text), object_pairs_hook=_object)
            notes.warn("Comments or trailing commas, which JSON does not allow, were skipped", where)
            return value
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise unreadable(f"it is not valid JSON at {place}: {error.msg.removesuffix(' at')}", where) from None
    except RecursionError:
        raise unreadable(f"it is nested more than {MAX_DEPTH} deep", where) from None
    except ValueError:
        raise unreadable("it holds a number with thousands of digits", where) from None


def _strict(text: str) -> str:
    """Replaces comments and trailing commas with blanks, so that an error's line and column stay true."""
    for loose in (_COMMENT, _LAST_COMMA):
        text = loose.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)
    return text


class _Repeating(dict[str, Any]):
    """An object that gave one key two values. `check` refuses it, as only `check` knows its path."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    made = dict(pairs)
    if len(made) < len(pairs):
        for key, value in pairs:
            if made[key] != value:
                faulty = _Repeating(made)
                faulty.key = key
                return faulty
    return made


def below(path: str, step: str | int) -> str:
    return f"{path}[{step}]" if isinstance(step, int) else f"{path}.{step[:60]}"


def check(value: Any, path: str = "$", depth: int = MAX_DEPTH) -> None:
    if found := _fault(value, depth):
        cause, steps = found
        for step in reversed(steps):
            path = below(path, step if isinstance(step, int) else _UNSTORABLE.sub("?", step))
        raise unreadable(cause, path)


def _fault(value: Any, depth: int) -> tuple[str, list[str | int]] | None:
    if isinstance(value, str):
        return ("it holds a NUL or half of a surrogate pair", []) if _UNSTORABLE.search(value) else None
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
