"""Clues: the constraint that one number gives, and what follows from two together."""

from msgspec import Struct


class Clue(Struct, frozen=True, gc=False):
    """There are `mines` among these cells, whose contents are not yet known."""

    cells: frozenset[int]
    mines: int


def settled_by_pair(poorer: Clue, richer: Clue) -> tuple[frozenset[int], frozenset[int]] | None:
    """The safe cells and the mines that two clues prove, if any.

    When the cells that only `richer` has can just hold its extra mines, they are all mines, and those that
    only `poorer` has are safe.
    """
    own = richer.cells - poorer.cells
    if richer.mines - poorer.mines != len(own) or richer.cells == poorer.cells:
        return None
    return poorer.cells - richer.cells, own
