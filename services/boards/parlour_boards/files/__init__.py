"""Boards to and from files. Nothing here does I/O."""

from parlour_boards.files.reading import Reading, read
from parlour_boards.files.writing import write

__all__ = ["Reading", "read", "write"]
