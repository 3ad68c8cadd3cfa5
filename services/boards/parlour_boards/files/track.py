"""The size of board that holds a track."""

from math import isqrt
from typing import Any

from parlour_protocol.boards.actions import MAX_SIZE


def fitted(length: int) -> dict[str, Any]:
    """A header's `size` and `track_length`: a quarter of the track, or as near as holds it."""
    length = max(length, 4)
    size = min(max(-(-length // 4), isqrt(length - 1) + 1, 3), MAX_SIZE)
    return {"size": size, "track_length": None if length == 4 * size else length}
