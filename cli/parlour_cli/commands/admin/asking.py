"""What the `admin` commands share: their arguments, asking the gateway, and showing its answer."""

from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from parlour_cli.errors import CommandError
from parlour_cli.printing import say, say_json

if TYPE_CHECKING:
    from parlour_client.admin import Admin

T = TypeVar("T")

Player = Annotated[str, typer.Argument(help="The player's id.")]
Kind = Annotated[str, typer.Argument(help="The kind of game.")]
Game = Annotated[str, typer.Argument(help="The game's id.")]


def ask(url: str | None, token: str | None, data: Path | None, work: Callable[["Admin"], Awaitable[T]]) -> T:
    from pydantic import ValidationError

    from parlour_cli.remote import Remote
    from parlour_protocol.errors import malformed

    try:
        return Remote.find(url, token, data).run(lambda client: work(client.admin))
    except ValidationError as error:
        raise CommandError(malformed(error, "option").message) from None


def show(as_json: bool, answer: object, lines: Iterable[str], cursor: str | None = None) -> None:
    if as_json:
        say_json(answer)
    else:
        say(lines)
        say([f"There is more: add --cursor {cursor}"] if cursor else [], err=True)
