"""Fuzzy matching of names: it ignores case, accents and separators, and allows one typo."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")

# Shorter words lie too near each other: "rent" and "rest", "price" and "prize".
_SHORTEST_MISSPELT = 6
_LONGEST = 200


def words(text: str) -> tuple[str, ...]:
    """("rent", "build", "1") from "RentBuild1" or "rent_build 1"."""
    return _words(text[:_LONGEST])


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()))


def normalised(text: str) -> str:
    return "".join(words(text))


class Vocabulary(Generic[T]):
    """A lookup from spellings to meanings. Each meaning is given with its spellings, separated by spaces."""

    def __init__(self, spellings: Mapping[T, str]) -> None:
        self._exact = {word: meaning for meaning, known in spellings.items() for word in known.split()}
        self._near: dict[str, set[T]] = {}
        for word, meaning in self._exact.items():
            for shortened in _typo_variants(word):
                self._near.setdefault(shortened, set()).add(meaning)

    def exact(self, text: str) -> T | None:
        return self._exact.get(normalised(text))

    def near(self, text: str) -> T | None:
        """The only meaning that is one added, lost, changed or swapped letter away."""
        found = {meaning for slip in _typo_variants(normalised(text)) for meaning in self._near.get(slip, ())}
        return found.pop() if len(found) == 1 else None

    def find(self, text: str) -> T | None:
        return self.exact(text) or self.near(text)


def _typo_variants(word: str) -> Iterator[str]:
    if _SHORTEST_MISSPELT - 1 <= len(word) <= 30:
        yield word
        if len(word) >= _SHORTEST_MISSPELT:
            yield from (word[:n] + word[n + 1 :] for n, letter in enumerate(word) if letter.isalpha())
