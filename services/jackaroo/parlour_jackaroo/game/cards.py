"""Cards, and what a card lets its player do."""

from typing import get_args

from msgspec import Struct

from parlour_engine.core.chance import Chance
from parlour_protocol.jackaroo import Rank, Suit

FACES: tuple[tuple[Suit, Rank], ...] = tuple((s, r) for s in get_args(Suit) for r in get_args(Rank))


class Card(Struct, frozen=True, cache_hash=True):
    id: str
    suit: Suit
    rank: Rank
    value: int = 0

    @property
    def is_red(self) -> bool:
        return self.suit in ("hearts", "diamonds")

    def __str__(self) -> str:
        return f"{self.rank} of {self.suit}"


class Power(Struct, frozen=True):
    """What a card can do. `steps` lists the distances on offer; a negative one is backwards."""

    steps: tuple[int, ...] = ()
    leaves_base: bool = False
    moves_anyone: bool = False
    sweeps: bool = False
    splits: bool = False
    swaps: bool = False
    attacks: bool = False


def shuffled_deck(number: int, chance: Chance) -> tuple[Card, ...]:
    """A shuffled deck, top card first.

    A card's id is only its place in this shuffle, so it does not reveal the face.
    """
    return tuple(Card(f"c{number}_{place}", *face) for place, face in enumerate(chance.shuffled(FACES)))
