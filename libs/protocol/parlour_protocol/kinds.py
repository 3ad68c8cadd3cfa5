"""What `/api/v1/kinds` answers."""

from typing import Any, Literal

from parlour_protocol.wire import Wire


class KindSeats(Wire):
    """A game starts when it is `full`, when its `host` says so, or at once and stays `open`."""

    least: int
    most: int
    starts: Literal["full", "host", "open"]


class ListedKind(Wire):
    """`seats` is for the default options, and null if one has no default.

    `options` and `commands` are JSON Schemas. `files` are served under `/static/games/{name}/`.
    """

    name: str
    title: str
    description: str
    seats: KindSeats | None
    options: dict[str, Any]
    commands: dict[str, Any]
    page: str
    files: list[str]


class KindList(Wire):
    """`accounts` is false if the players service is absent."""

    kinds: list[ListedKind]
    accounts: bool = False
