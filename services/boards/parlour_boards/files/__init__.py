"""Boards to and from files."""

from parlour_boards.files.own.writing import write
from parlour_boards.files.reading import ImportResult, attempt, read

__all__ = ["ImportResult", "attempt", "read", "write"]
