"""Parsing clients' JSON, and refusing what Postgres or a later parser could not take."""

from typing import Any

import msgspec

from parlour_protocol.errors import Code, Refusal

_decode = msgspec.json.Decoder().decode
# Equal for equal values, however the client spaced and ordered them.
canonical = msgspec.json.Encoder(order="sorted").encode


def too_large(limit: int) -> Refusal:
    return Refusal(Code.TOO_LARGE, f"That is larger than the limit of {limit} bytes.")


def read_object(text: bytes, max_depth: int) -> dict[str, Any]:
    """The decoder itself refuses NaN, lone surrogates and broken UTF-8."""
    try:
        value = _decode(text)
    except RecursionError:
        raise _too_deep(max_depth) from None
    except UnicodeError:
        raise Refusal(Code.INVALID_JSON, "The JSON is not valid UTF-8.") from None
    except (msgspec.DecodeError, ValueError) as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise Refusal(Code.INVALID_JSON, f"The JSON is malformed: {cause}.") from None
    if not isinstance(value, dict):
        raise Refusal(Code.VALIDATION_ERROR, "The JSON must be an object.")
    if b"\\u0000" in text or text.count(b"{") + text.count(b"[") > max_depth:
        _inspect(value, max_depth)
    return value


def _inspect(value: object, max_depth: int) -> None:
    level, depth = [value], 0
    while level:
        depth += 1
        inner: list[object] = []
        for item in level:
            if isinstance(item, str) and "\0" in item:
                raise Refusal(Code.VALIDATION_ERROR, "Text cannot hold the NUL character.")
            if isinstance(item, dict | list):
                if depth > max_depth:
                    raise _too_deep(max_depth)
                inner += [*item, *item.values()] if isinstance(item, dict) else item
        level = inner


def _too_deep(max_depth: int) -> Refusal:
    return Refusal(Code.VALIDATION_ERROR, f"The JSON is nested more than {max_depth} levels deep.")


class _Referenced(msgspec.Struct):
    ref: str | None = None


def recover_ref(text: bytes) -> dict[str, Any]:
    """The `ref` of a socket message that was refused, if it can be read, for the error to echo."""
    try:
        return {"ref": msgspec.json.decode(text, type=_Referenced).ref}
    except (msgspec.DecodeError, ValueError, RecursionError):
        return {}
