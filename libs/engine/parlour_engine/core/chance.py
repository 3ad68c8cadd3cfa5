"""Randomness that anyone who is given the seed can check. See docs/reference/randomness.md."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

# Recorded with every seed. A change to anything below needs a new number, and the old code kept.
GENERATOR = 1

_WORDS = struct.Struct(">8I")
_RANGE = 2**32


def seed_hash(seed: str) -> str:
    """SHA-256 of the seed's bytes, which are written in hex."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


class Chance:
    """The draws for one purpose, such as "mines" or "roll/17".

    The purpose alone places a draw in the stream, so neither chat nor connects can shift a roll.
    """

    def __init__(self, seed: str, entropy: Iterable[str], purpose: str) -> None:
        mixed = b"".join(hashlib.sha256(text.encode()).digest() for text in entropy)
        self._key = hmac.digest(bytes.fromhex(seed), mixed, "sha256")
        self._purpose = purpose
        self._blocks = 0
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """Uniform in 0 to bound - 1. Words that would favour low numbers are passed over."""
        fair = _RANGE - _RANGE % bound
        while True:
            if not self._words:
                block = hmac.digest(self._key, f"{self._purpose}:{self._blocks}".encode(), "sha256")
                self._words = list(_WORDS.unpack(block))[::-1]
                self._blocks += 1
            if (word := self._words.pop()) < fair:
                return word % bound

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """The first `count` steps of a Fisher-Yates shuffle from the front."""
        pool = list(items)
        for place in range(count):
            other = place + self.below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
