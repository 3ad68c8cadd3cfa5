"""A grid's geometry."""

from functools import lru_cache

Neighbours = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=32)
def neighbours(rows: int, cols: int) -> Neighbours:
    """For each cell, the up to eight that touch it, in reading order."""
    return tuple(
        tuple(
            r * cols + c
            for r in range(max(0, row - 1), min(rows, row + 2))
            for c in range(max(0, col - 1), min(cols, col + 2))
            if (r, c) != (row, col)
        )
        for row in range(rows)
        for col in range(cols)
    )


def solution(rows: int, cols: int, mines: tuple[int, ...]) -> str:
    """Every cell as it would look when opened: `*`, or its count of neighbouring mines."""
    near = neighbours(rows, cols)
    marks = bytearray(b"0" * (rows * cols))
    for mine in mines:
        for cell in near[mine]:
            marks[cell] += 1
    for mine in mines:
        marks[mine] = ord("*")
    return marks.decode()
