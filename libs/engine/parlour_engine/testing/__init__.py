"""Testing a game's rules with no server. docs/reference/games.md says what the contract checks."""

from parlour_engine.testing.contract import GameContract
from parlour_engine.testing.in_memory import InMemoryGame

__all__ = ["GameContract", "InMemoryGame"]
