"""What one number says, and what two say together."""

from typing import NamedTuple


class Clue(NamedTuple):
    """There are `mines` among these cells, whose contents are not yet known."""

    cells: frozenset[int]
    mines: int


def settled_by_pair(poorer: Clue, richer: Clue) -> tuple[frozenset[int], frozenset[int]] | None:
    """Safe cells and mines. If one clue's own cells can only just hold its surplus, the other's hold none."""
    own = richer.cells - poorer.cells
    if richer.mines - poorer.mines != len(own) or richer.cells == poorer.cells:
        return None
    return poorer.cells - richer.cells, own
