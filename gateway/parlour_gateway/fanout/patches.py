"""The JSON Patch (RFC 6902) from one snapshot to another.

It compares their text, and parses only the parts that differ. A library that compares whole parsed documents
takes many times as long as the rest of a move.
"""

from functools import lru_cache

from msgspec import Raw, json

_members = json.Decoder(dict[str, Raw]).decode
_items = json.Decoder(list[Raw]).decode
_encode = json.Encoder().encode

_OBJECT, _ARRAY = b"{["
# A value up to this size is replaced whole, since even two operations inside it would be longer.
_SMALL_BYTES = 64
_MOST_SCROLLED = 32


# A game's spectators all ask for the same patch, one after another.
@lru_cache(maxsize=16)
def patch(before: bytes, after: bytes) -> bytes:
    return b"[%b]" % b",".join(_in_object("", _members(before), _members(after)))


def _changes(path: str, before: Raw, after: Raw) -> list[bytes]:
    """The operations for a value that has changed: those inside it, or its replacement if that is shorter."""
    opening = memoryview(after)[0]
    if len(after) > _SMALL_BYTES and opening == memoryview(before)[0] and opening in (_OBJECT, _ARRAY):
        if opening == _OBJECT:
            inside = _in_object(path, _members(before), _members(after))
        else:
            inside = _in_array(path, _items(before), _items(after))
        if len(inside) < 2 or sum(map(len, inside)) < len(after):
            return inside
    return [_encode({"op": "replace", "path": path, "value": after})]


def _in_object(path: str, before: dict[str, Raw], after: dict[str, Raw]) -> list[bytes]:
    operations = [_remove(_member(path, name)) for name in before if name not in after]
    for name, value in after.items():
        if (old := before.get(name)) is None:
            operations.append(_add(_member(path, name), value))
        elif old != value:
            operations += _changes(_member(path, name), old, value)
    return operations


def _in_array(path: str, before: list[Raw], after: list[Raw]) -> list[bytes]:
    operations, start = [], 0
    if len(before) != len(after):
        while before and after and before[-1] == after[-1]:
            del before[-1], after[-1]
    if before and after and before[0] != after[0] and (dropped := _scrolled(before, after)):
        operations = [_remove(f"{path}/0")] * dropped
        del before[:dropped]
    for start, (old, new) in enumerate(zip(before, after, strict=False), 1):
        if old != new:
            operations += _changes(f"{path}/{start - 1}", old, new)
    operations += [_remove(f"{path}/{start}")] * (len(before) - start)
    return operations + [_add(f"{path}/{index}", after[index]) for index in range(start, len(after))]


def _scrolled(before: list[Raw], after: list[Raw]) -> int:
    """How many items have left the front of a list that gains them at the end, as a log does."""
    for count in range(1, min(len(before) // 2, _MOST_SCROLLED) + 1):
        if before[count] == after[0] and before[count:] == after[: len(before) - count]:
            return count
    return 0


def _member(path: str, name: str) -> str:
    return f"{path}/{name.replace('~', '~0').replace('/', '~1')}"


def _add(path: str, value: Raw) -> bytes:
    return _encode({"op": "add", "path": path, "value": value})


def _remove(path: str) -> bytes:
    return _encode({"op": "remove", "path": path})
