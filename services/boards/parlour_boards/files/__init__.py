"""Boards to and from files. Nothing here does I/O."""

from parlour_boards.files.own.writing import write
from parlour_boards.files.reading import Reading, read

__all__ = ["Reading", "read", "write"]
