"""Splitting a payload that is larger than one NATS message, and joining it again."""

from cachetools import TTLCache

HEADER = "Parlour-Chunk"
# A NATS message holds 1 MB by default, headers included.
CHUNK_BYTES = 900_000


def split(payload: bytes, transfer: str) -> list[tuple[bytes, dict[str, str]]]:
    """The messages, with their headers, that carry a payload. `transfer` is unique to this one."""
    starts = range(0, len(payload), CHUNK_BYTES)
    return [
        (payload[start : start + CHUNK_BYTES], {HEADER: f"{transfer} {index} {len(starts)}"})
        for index, start in enumerate(starts)
    ]


class Joiner:
    """Reassembles chunks. A transfer that loses one is dropped, like any lost message."""

    def __init__(self) -> None:
        self._partial: TTLCache[str, list[bytes]] = TTLCache(maxsize=64, ttl=10)

    def add(self, data: bytes, headers: dict[str, str] | None) -> bytes | None:
        """The whole payload, once this message completes it."""
        if not headers or HEADER not in headers:
            return data
        transfer, index, count = headers[HEADER].split()
        parts = self._partial.pop(transfer, [])
        if len(parts) != int(index):
            return None
        parts.append(data)
        if len(parts) == int(count):
            return b"".join(parts)
        self._partial[transfer] = parts
        return None
