"""A line of the feed as a row of a table."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Raw, Struct, json


class Row(Struct, rename="camel", forbid_unknown_fields=True, gc=False):
    """One line of the feed.

    The fields are in the feed's order, and `data` is never parsed, so encoding gives the line again.
    """

    position: int
    service: str
    stream: str
    version: int
    type: str
    schema: int
    at: str
    actor: str | None
    command_id: str
    last: bool
    data: Raw


COLUMNS = Row.__struct_encode_fields__
read_row = json.Decoder(Row).decode
line_of = json.Encoder().encode


class Unreadable(Exception):
    """A malformed export file. The message is printed after the file's name."""


# Is told of a part of a file that cannot be read: the cause, and as much of a line as can be made out.
# If it returns, reading goes on after that part.
OnDamage = Callable[[str, bytes], None]


def stop(cause: str, _remains: bytes) -> None:
    raise Unreadable(cause) from None


class Writer(Protocol):
    def write(self, lines: Sequence[bytes]) -> None: ...

    def close(self) -> None: ...
