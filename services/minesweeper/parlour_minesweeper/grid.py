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


def bbbv(near: Neighbours, marks: str) -> int:
    """3BV, the fewest clicks that clear a solution: its openings, and the numbers that border none."""
    covered: set[int] = set()
    openings = 0
    for start, mark in enumerate(marks):
        if mark == "0" and start not in covered:
            openings += 1
            covered.add(start)
            blanks = [start]
            while blanks:
                reached = [cell for cell in near[blanks.pop()] if cell not in covered]
                covered.update(reached)
                blanks += (cell for cell in reached if marks[cell] == "0")
    return openings + len(marks) - len(covered) - marks.count("*")
