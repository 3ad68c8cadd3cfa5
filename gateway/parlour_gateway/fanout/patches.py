"""The JSON Patch (RFC 6902) from one snapshot to another.

It compares their text, and parses only the parts that differ. A library that compares whole parsed documents
takes many times as long as the rest of a move.
"""

from functools import lru_cache
from itertools import compress, count
from operator import ne

from msgspec import Raw, json

_members = json.Decoder(dict[str, Raw]).decode
_items = json.Decoder(list[Raw]).decode
_encode = json.Encoder().encode

_OBJECT, _ARRAY = b"{["
# A value up to this size is replaced whole. Looking inside it would take more time than the bytes are worth.
_SMALL_BYTES = 200
_MOST_SCROLLED = 32


class Parsed:
    """A snapshot's fields, and apart from them its view's. A subscriber keeps it for the next patch."""

    __slots__ = ("fields", "view")

    def __init__(self, snapshot: bytes) -> None:
        self.fields = _members(snapshot)
        self.view: dict[str, Raw] | None = None
        if memoryview(self.fields["view"])[0] == _OBJECT:
            self.view = _members(self.fields["view"])


# A game's spectators all ask for the same work, one after another.
parse = lru_cache(maxsize=16)(Parsed)


@lru_cache(maxsize=16)
def patch(before: Parsed, after: Parsed) -> bytes:
    if before.view is None or after.view is None:
        operations = _in_object("", before.fields, after.fields)
    else:
        operations = _in_object("", before.fields, after.fields | {"view": before.fields["view"]})
        operations += _in_object("/view", before.view, after.view)
    return b"[%b]" % b",".join(operations)


def _changes(path: str, before: Raw, after: Raw) -> list[bytes]:
    """The operations for a value that has changed: those inside it, or its replacement if that is shorter."""
    if min(len(before), len(after)) > _SMALL_BYTES and (inside := _inside(path, bytes(before), bytes(after))):
        return inside
    return [_encode({"op": "replace", "path": path, "value": after})]


# Most of a view is the same for every seat.
@lru_cache(maxsize=32)
def _inside(path: str, before: bytes, after: bytes) -> list[bytes]:
    if before[0] == after[0] == _OBJECT:
        operations = _in_object(path, _members(before), _members(after))
    elif before[0] == after[0] == _ARRAY:
        operations = _in_array(path, _items(before), _items(after))
    else:
        return []
    return operations if sum(map(len, operations)) < len(after) else []


def _in_object(path: str, before: dict[str, Raw], after: dict[str, Raw]) -> list[bytes]:
    operations = [_remove(_member(path, name)) for name in before if name not in after]
    for name, value in after.items():
        if (old := before.get(name)) is None:
            operations.append(_add(_member(path, name), value))
        elif old != value:
            operations += _changes(_member(path, name), old, value)
    return operations


def _in_array(path: str, before: list[Raw], after: list[Raw]) -> list[bytes]:
    if len(before) != len(after):
        while before and after and before[-1] == after[-1]:
            del before[-1], after[-1]
    dropped = _scrolled(before, after) if before and after and before[0] != after[0] else 0
    operations = [_remove(f"{path}/0")] * dropped if dropped else []
    del before[:dropped]
    for index in compress(count(), map(ne, before, after)):
        operations += _changes(f"{path}/{index}", before[index], after[index])
    if len(before) > len(after):
        return operations + [_remove(f"{path}/{len(after)}")] * (len(before) - len(after))
    return operations + [_add(f"{path}/{index}", after[index]) for index in range(len(before), len(after))]


def _scrolled(before: list[Raw], after: list[Raw]) -> int:
    """How many items have left the front of a list that gains them at the end, as a log does."""
    for gone in range(1, min(len(before) // 2, _MOST_SCROLLED) + 1):
        if before[gone] == after[0] and before[gone:] == after[: len(before) - gone]:
            return gone
    return 0


def _member(path: str, name: str) -> str:
    return f"{path}/{name.replace('~', '~0').replace('/', '~1')}"


def _add(path: str, value: Raw) -> bytes:
    return _encode({"op": "add", "path": path, "value": value})


def _remove(path: str) -> bytes:
    return _encode({"op": "remove", "path": path})
