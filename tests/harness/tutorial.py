"""The code in docs/tutorial/write-a-game.md, step by step."""

import re
from typing import NamedTuple

from tests.harness import ROOT

EXAMPLE = ROOT / "examples/liars-dice"

_BLOCK = re.compile(r"^(?:(?:Write|Replace|Change) `(\S+)`:\n\n)?```(\w+)\n(.*?)^```$", re.M | re.S)


class Block(NamedTuple):
    """`path` is the file that the line above the block says to write or change, if it names one."""

    path: str
    language: str
    code: str


def steps():
    """Each section's blocks, by its heading."""
    _, *sections = re.split(
        r"^## ", (ROOT / "docs/tutorial/write-a-game.md").read_text(encoding="utf-8"), flags=re.M
    )
    return {text.partition("\n")[0]: [Block(*found) for found in _BLOCK.findall(text)] for text in sections}
