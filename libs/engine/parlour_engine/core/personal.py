"""Personal text: the strings in events that a person wrote, which erasure overwrites.

It works on stored JSON and not on decoded events, so it reaches old schemas and events that cannot be read.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from parlour_engine.core import match_events as e
from parlour_engine.core.events import Codec, Event

ERASED = "[erased]"

# By the number of a string in an event's JSON, counting keys too, from 1: the number of its placeholder.
Marks = dict[int, int]

_PLACEHOLDER = re.compile(r"\[erased( [0-9]{1,6})?\]")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_WILDCARDS = {"*": r"[^.]*", "**": r".*"}
_KEYS = "@"


def _matcher(paths: Iterable[str]) -> Callable[[str], object]:
    spelled = (r"\.".join(_WILDCARDS.get(key, re.escape(key)) for key in path.split(".")) for path in paths)
    return re.compile(rf"\.({'|'.join(spelled)})(\..*)?", re.DOTALL).fullmatch


class NamedIn(NamedTuple):
    """The player whose id is at this path, in the stream's latest event of this type so far."""

    event: type[Event]
    path: str


class Text:
    """Declares that the strings at or under these paths of an event are a person's.

    A path is stored keys with dots between. `*` is any one key or index, `**` any run of them, and `@` an
    object's own keys. The text is the sender's, unless `author` names another. With `distinct`, strings of
    one command that differed still differ afterwards. Those in `keeps` have a meaning in the rules, and stay.
    """

    def __init__(
        self,
        event: type[Event],
        *paths: str,
        author: NamedIn | None = None,
        distinct: bool = False,
        keeps: Collection[str] = (),
    ) -> None:
        fields = {*event.__struct_encode_fields__, *_WILDCARDS}
        for path in paths:
            # An event with older schemas may have had other fields.
            if event.schema == 1 and path.partition(".")[0] not in fields:
                stored = ", ".join(event.__struct_encode_fields__)
                raise ValueError(f"{event.__name__} has no {path}; its stored fields are {stored}")
        self.type, self.author, self.distinct, self.keeps = event.__name__, author, distinct, keeps
        self.covers = _matcher(paths)


ENGINE_TEXT = (
    Text(e.PlayerJoined, "name", author=NamedIn(e.PlayerJoined, "playerId")),
    Text(e.SeatHeldForRematch, "name", author=NamedIn(e.SeatHeldForRematch, "playerId")),
    Text(e.SeatRenamed, "name"),
    Text(e.ChatSaid, "name", "text"),
)


class Stored(NamedTuple):
    """An event as it is stored."""

    type: str
    actor: str | None
    data: str
    last: bool = False


def rematch_author(game: str) -> str:
    """Stands for whoever wrote this game's options, which its rematches copy whoever opens them."""
    return f"rematch of {game}"


class PersonalText:
    """The engine's declarations and one game's. An author is a player's id, or a `rematch_author`."""

    def __init__(self, declared: Iterable[Text] = ()) -> None:
        self._texts: dict[str, list[Text]] = {}
        self._naming: set[NamedIn] = set()
        signed = set()
        for text in (*ENGINE_TEXT, *declared):
            self._texts.setdefault(text.type, []).append(text)
            self._naming.update([text.author] if text.author else ())
            signed.add(text.author.event.__name__ if text.author else text.type)
        # The types of event that name an author; those with all that show one; and with all that hold text.
        self.naming_types = frozenset(named.event.__name__ for named in self._naming)
        self.signed_types = frozenset(signed)
        self.types = self.signed_types | self._texts.keys()

    def authors(self, events: Iterable[Stored]) -> set[str]:
        """Those whom these events show to be authors, with no help from earlier ones."""
        found: set[str | None] = set()
        for event in events:
            found.update(self._named(event).values())
            if any(text.author is None for text in self._texts.get(event.type, ())):
                found.add(_sender(event))
        return {author for author in found if author}

    def marks(
        self, events: Iterable[Stored], erased: Collection[str], named: dict[NamedIn, str | None]
    ) -> list[Marks]:
        """For each of one stream's events, the strings of these authors that are not overwritten yet.

        `named` carries who the stream's earlier events named, and is brought up to date.
        """
        found: list[Marks] = []
        numbers: dict[str, int] = {}
        for event in events:
            named |= self._named(event)
            texts = [
                text
                for text in self._texts.get(event.type, ())
                if (named.get(text.author) if text.author else _sender(event)) in erased
            ]
            found.append(_marks(event.data, texts, numbers) if texts else {})
            if event.last:
                numbers.clear()
        return found

    def without(
        self, codec: Codec, events: Sequence[Event], actor: str | None, erased: Collection[str]
    ) -> list[Event]:
        """One command's events, with these authors' text overwritten."""
        stored = [Stored(type(event).__name__, actor, codec.encode(event)[0].decode()) for event in events]
        return [
            codec.decode(each.type, event.schema, overwrite(each.data, marks))
            for event, each, marks in zip(events, stored, self.marks(stored, erased, {}), strict=True)
        ]

    def _named(self, event: Stored) -> dict[NamedIn, str | None]:
        return {it: _at(event.data, it.path) for it in self._naming if it.event.__name__ == event.type}


def overwrite(data: str, marks: Marks) -> str:
    """What the database's `erase_marked_text` does, for an event that is not stored yet."""
    places = count(1)

    def replacement(string: re.Match[str]) -> str:
        number = marks.get(next(places))
        return string[0] if number is None else f'"[erased {number}]"' if number else f'"{ERASED}"'

    return _STRING.sub(replacement, data) if marks else data


def blank(data: str, *paths: str) -> str:
    """Any JSON, with the strings at or under these paths overwritten, whoever wrote them."""
    covers, strings = _matcher(paths), enumerate(_strings(json.loads(data, object_pairs_hook=tuple), ""), 1)
    return overwrite(data, {place: 0 for place, (path, _) in strings if covers(path)})


def _marks(data: str, texts: Sequence[Text], numbers: dict[str, int]) -> Marks:
    marks = {}
    # Pairs, since the strings must be counted even where a key is repeated.
    for place, (path, string) in enumerate(_strings(json.loads(data, object_pairs_hook=tuple), ""), 1):
        text = next((text for text in texts if text.covers(path)), None)
        if text is None or not string or string in text.keeps:
            continue
        is_numbered = text.distinct or path.endswith(_KEYS)
        number = numbers.setdefault(string, len(numbers) + 1) if is_numbered else 0
        # Someone may have typed what looks like another string's placeholder.
        if string != f"[erased {number}]" if is_numbered else not _PLACEHOLDER.fullmatch(string):
            marks[place] = number
    return marks


def _strings(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _strings(item, f"{path}.{index}")
    elif isinstance(value, tuple):
        for key, item in value:
            yield f"{path}.{_KEYS}", key
            yield from _strings(item, f"{path}.{key.replace('.', '_').replace(_KEYS, '_')}")


def _sender(event: Stored) -> str | None:
    if event.type == e.GameCreated.__name__ and (game := _at(event.data, "rematchOf")):
        return rematch_author(game)
    return event.actor


def _at(data: str, path: str) -> str | None:
    value = json.loads(data)
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None
