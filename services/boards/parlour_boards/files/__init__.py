"""Boards to and from files. Nothing here does I/O."""

from parlour_boards.files.own.writing import write
from parlour_boards.files.reading import ImportResult, read

__all__ = ["ImportResult", "read", "write"]
