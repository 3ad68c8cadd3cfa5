"""What makes a dataset safe to publish: pseudonyms for ids, and erasing whatever people wrote."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from parlour_engine.core.lines import Line
from parlour_engine.core.personal import PersonalText, Stored, overwrite

_DIGITS = 24


@dataclass(frozen=True)
class Pseudonyms:
    """With no key, ids stay as they are. The same id in another `domain` has another pseudonym."""

    key: bytes | None = field(default=None, repr=False)

    def of(self, domain: str, id: str) -> str:
        if self.key is None:
            return id
        return "anon_" + hmac.digest(self.key, msgspec.json.encode([domain, id]), "sha256").hex()[:_DIGITS]

    def of_game(self, kind: str, id: str) -> str:
        return self.of(f"{kind} game", id)

    def of_player(self, id: str | None) -> str | None:
        return id and self.of("player", id)

    def within(self, json: bytes, kind: str, paths: Sequence[str]) -> bytes:
        """The JSON with a pseudonym for the value at each of these paths that has one."""
        if self.key is None or not paths:
            return json
        whole = msgspec.json.decode(json)
        for path in paths:
            self._replace(whole, path.split("."), f"{kind} {path}")
        return msgspec.json.encode(whole)

    def _replace(self, value: Any, keys: Sequence[str], domain: str) -> Any:
        if not keys:
            return None if value is None else self.of(domain, str(value))
        if isinstance(value, list):
            return [self._replace(item, keys, domain) for item in value]
        if isinstance(value, dict) and keys[0] in value:
            value[keys[0]] = self._replace(value[keys[0]], keys[1:], domain)
        return value


class _Everyone(frozenset[str]):
    """Even an unknown author, as of a board that has no owner."""

    def __contains__(self, _: object) -> bool:
        return True


def erased(personal: PersonalText, lines: Sequence[Line]) -> list[Line]:
    """One game's lines as they would be if everyone were erased. They still replay and verify."""
    stored = [
        Stored(
            line.type, line.actor, str(line.data, "utf-8") if line.type in personal.types else "", line.last
        )
        for line in lines
    ]
    return [
        replace(line, data=msgspec.Raw(overwrite(event.data, marks))) if marks else line
        for line, event, marks in zip(lines, stored, personal.marks(stored, _Everyone(), {}), strict=True)
    ]
