"""What a user says a file's parts mean, and the question that an import asks when it must be told."""

import shlex
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast, get_args
from urllib.parse import urlencode

from parlour_boards.files.foreign.headings import MEANINGS, meaning_of
from parlour_boards.files.foreign.kinds import Kind
from parlour_boards.files.notes import listed, quoted
from parlour_boards.files.words import normalised
from parlour_protocol.errors import Code, Refusal

IGNORE = "ignore"
KINDS = [kind for kind in get_args(Kind) if kind != "card"]
_SETTINGS = ("header", "sheet")
_NAMES = {normalised(name): name for name in (*MEANINGS, IGNORE, *KINDS, *_SETTINGS)}


class Unclear(Exception):
    """A file could be read in several ways. `suggested` are the entries of a mapping for the likeliest."""

    def __init__(self, cause: str, suggested: Iterable[str]) -> None:
        super().__init__(cause)
        self.cause = cause
        self.suggested = list(suggested)


class Entry(NamedTuple):
    """`meaning:target`. The target is a column, or for a kind of square a type, a group or a name."""

    meaning: str
    target: str

    def __str__(self) -> str:
        return f"{self.meaning}:{self.target}"


class Mapping:
    """Remembers which entries have matched nothing yet, so that a misspelt one is not ignored."""

    def __init__(self, written: Sequence[str] = ()) -> None:
        entries = list(dict.fromkeys(map(_parsed, written)))
        self.unused = dict.fromkeys(entries)
        self.columns = [entry for entry in entries if entry.meaning in (*MEANINGS, IGNORE)]
        self._headings = {label(entry.target): entry for entry in self.columns}
        self._settings = _by_key((e.meaning, e) for e in entries if e.meaning in _SETTINGS)
        self._kinds = _by_key((label(e.target), e) for e in entries if e.meaning in KINDS)

    def setting(self, name: str) -> str | None:
        entry = self.use(self._settings.get(name))
        return entry.target if entry else None

    def kind_of(self, value: str) -> Kind | None:
        entry = self.use(self._kinds.get(label(value)))
        return cast(Kind, entry.meaning) if entry else None

    def entry_for(self, heading: str) -> Entry | None:
        return None if heading.isdecimal() else self._headings.get(label(heading))

    def ignores(self, part: str) -> bool:
        entry = self.use(self.entry_for(part))
        return entry is not None and entry.meaning == IGNORE

    def use(self, entry: Entry | None) -> Entry | None:
        if entry:
            self.unused.pop(entry, None)
        return entry


def label(text: str) -> str:
    """Text as it is compared with a mapping's: in any letter case, and with any separators."""
    return normalised(text) or text.strip()


def invalid(entry: object, cause: str) -> Refusal:
    return Refusal(Code.VALIDATION_ERROR, f"Cannot use the mapping {quoted(entry)}: {cause}.")


def advice(entries: Sequence[str]) -> str:
    """How to give a mapping, ready to paste."""
    flags = " ".join(f"--map {shlex.quote(entry)}" for entry in entries)
    query = urlencode([("map", entry) for entry in entries], safe=":")
    return (
        "Say what is meant with a mapping, in which ignore:HEADING leaves a column out. "
        f"The likeliest, to be checked, is {flags} on the command line, or ?{query} in the API."
    )


def _parsed(written: str) -> Entry:
    name, _, target = written.partition(":")
    if not target.strip():
        raise invalid(written, "write it as meaning:heading, or meaning:column number")
    if not (meaning := _NAMES.get(normalised(name)) or meaning_of(name)):
        raise invalid(written, f"{quoted(name)} is none of {listed(_NAMES.values(), len(_NAMES))}")
    return Entry(meaning, target.strip())


def _by_key(pairs: Iterable[tuple[str, Entry]]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for key, entry in pairs:
        if (first := found.setdefault(key, entry)).meaning != entry.meaning or (
            key in _SETTINGS and first != entry
        ):
            raise invalid(entry, f"it contradicts {quoted(first)}")
    return found
