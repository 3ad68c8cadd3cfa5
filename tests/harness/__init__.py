"""What the tiers of tests share: real servers, clients, and games played in memory."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILT_IN = ("minesweeper", "jackaroo", "boards")
