"""What every drawing shares. All text passes through `text`, so none is read as markup or escape codes."""

import re
from collections.abc import Iterable, Iterator

from rich import box
from rich.table import Table
from rich.text import Text

from parlour_protocol.games import Snapshot

Game = Snapshot[object, object]

# Controls, line separators, and the marks that would turn the rest of a row right to left.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def text(value: object, style: str = "") -> Text:
    return Text(_UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(value)), style)


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for name in headings:
        drawn.add_column(text(name), overflow="fold")
    for row in rows:
        drawn.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    return drawn


def name_of(game: Game, seat: int) -> str:
    return next((each.name for each in game.seats if each.seat == seat), f"seat {seat}")


def occupant(game: Game, seat: int) -> str:
    for each in game.seats:
        if each.seat == seat:
            notes = {"bot": each.bot, "bot standing in": each.auto, "away": not each.connected}
            return each.name + "".join(f" ({note})" for note, holds in notes.items() if holds)
    return "(empty)"


def heading(game: Game) -> Iterator[Text]:
    viewer = "a spectator" if game.seat is None else f"seat {game.seat}"
    yield text(f"{game.kind} {game.id}, version {game.version}: {game.status}", "bold")
    yield text(f"Seen by {viewer} at {game.last_activity_at}", "dim")
    if result := game.result:
        winners = " and ".join(name_of(game, seat) for seat in result.winners)
        yield text(f"Won by {winners} ({result.reason})" if winners else f"No winner ({result.reason})")
