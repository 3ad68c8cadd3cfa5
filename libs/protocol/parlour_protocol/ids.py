"""Kinds' names and games' ids. Only what has been validated here may go into a subject or into SQL."""

import re
from dataclasses import dataclass

from parlour_protocol.errors import Code, Refusal

LOWER_AND_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"
# No I, O, 0 or 1, which are taken for each other.
CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"

_KIND = re.compile(r"[a-z][a-z0-9_]{0,31}")
# A kind also names a process, a compose service, a schema and two logins, so it cannot be one of theirs.
_RESERVED = re.compile(
    r"admin|analyst|caddy|gateway|grafana|information_schema|migrate|nats|players|postgres|prometheus|public|pg_.*"
)


def check_kind(kind: str) -> str:
    """The name, or a ValueError that says why no game may have it."""
    if not _KIND.fullmatch(kind):
        raise ValueError(
            f"{kind!r} cannot name a game: use up to 32 lower-case letters, digits and underscores, "
            "beginning with a letter"
        )
    if _RESERVED.fullmatch(kind):
        raise ValueError(f"{kind!r} cannot name a game: Parlour or Postgres keeps that name for itself")
    return kind


@dataclass(frozen=True)
class IdFormat:
    alphabet: str
    length: int
    # Ids that people type are read in any letter case, with spaces trimmed.
    typed_by_people: bool = False

    def __post_init__(self) -> None:
        if not (self.alphabet.isascii() and self.alphabet.isalnum() and self.length <= 64):
            raise ValueError("an id has at most 64 characters, which are ASCII letters and digits")
        if len(set(self.alphabet)) ** self.length < 10**6:
            raise ValueError("an id format must allow at least a million ids")

    @property
    def pattern(self) -> str:
        letters = {*self.alphabet, *(self.alphabet.swapcase() if self.typed_by_people else "")}
        return f"^[{''.join(sorted(letters))}]{{{self.length}}}$"

    def spell(self, number: int) -> str:
        """Encodes a number as an id. The number must be much larger than the count of possible ids."""
        letters = []
        for _ in range(self.length):
            number, index = divmod(number, len(self.alphabet))
            letters.append(self.alphabet[index])
        return "".join(letters)

    def read(self, text: str) -> str:
        if self.typed_by_people and text.isascii():
            text = text.strip().upper() if self.alphabet.isupper() else text.strip().lower()
        if len(text) != self.length or text.strip(self.alphabet):
            raise no_such_game()
        return text


def no_such_game() -> Refusal:
    return Refusal(Code.GAME_NOT_FOUND, "There is no game with that id.")
