"""Reading exports to their ends, whatever is damaged on the way."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from parlour_cli.errors import CommandError
from parlour_cli.exports import read_lines
from parlour_cli.printing import plain
from parlour_replay.streams import Addressed, read_address

_MOST_NAMED = 20
_ADDRESS = re.compile(rb'"service":\s*"([\w-]{1,40})",\s*"stream":\s*"([\w-]{1,100})"')


def salvaged(path: Path, complain: Callable[[str], None]) -> Iterator[Addressed]:
    """The file's lines, and the remains of each damaged one that still names its stream.

    Raises CommandError if the file is not empty, and yet has no line of an export.
    """
    damage = _Damage()
    is_export = False
    for number, line in enumerate(read_lines(path, damage.note), 1):
        try:
            address = read_address(line)
        except (ValueError, RecursionError) as error:
            damage.note(f"event {number} is not a line of the event feed ({error})", line)
        else:
            is_export = True
            yield address.service, address.stream, line
        while damage.remains:
            yield damage.remains.pop()
    yield from damage.remains
    if damage.causes and not is_export:
        raise CommandError(plain(f"{path}: {damage.causes[0]}. Nothing in it can be read."))
    for cause in dict.fromkeys(damage.causes):
        complain(f"DAMAGED {path}: {cause}.")
    if damage.count > _MOST_NAMED:
        complain(f"DAMAGED {path}: {damage.count - _MOST_NAMED:,} more parts cannot be read.")


class _Damage:
    def __init__(self) -> None:
        self.count = 0
        self.causes: list[str] = []
        self.remains: list[Addressed] = []

    def note(self, cause: str, remains: bytes) -> None:
        self.count += 1
        if self.count <= _MOST_NAMED:
            self.causes.append(cause)
        # A torn line may have another run into it, as when files are joined end to end.
        starts = [*_ADDRESS.finditer(remains)]
        for found, following in zip(starts, [*starts[1:], None], strict=False):
            part = remains[found.start() : following.start() if following else None]
            self.remains.append((found[1].decode(), found[2].decode(), part))
