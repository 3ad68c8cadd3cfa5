"""The drawing of a game that has none of its own: its seats, and its view field by field."""

import json
from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.table import Table

from parlour_replay.drawing.parts import Game, occupant, table, text


def draw(shown: Game, _layout: object) -> Iterator[RenderableType]:
    yield table(("Seat", "Player"), ((each.seat, occupant(shown, each.seat)) for each in shown.seats))
    yield ""
    yield _laid_out(shown.view)


def _laid_out(value: Any) -> RenderableType:
    if isinstance(value, dict) and value:
        grid = Table.grid(padding=(0, 2))
        for name, inner in value.items():
            grid.add_row(text(name, "bold"), _laid_out(inner))
        return grid
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        headings = [*dict.fromkeys(name for row in value for name in row)]
        return table(headings, ([_inline(row.get(name)) for name in headings] for row in value))
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        grid = Table.grid(padding=(0, 1))
        for row in value:
            grid.add_row(*(text(_inline(cell)) for cell in row))
        return grid
    return text(_inline(value))


def _inline(value: Any) -> str:
    if isinstance(value, list) and value and not any(isinstance(item, dict | list) for item in value):
        return " ".join(map(_inline, value))
    if value in (None, [], {}, ""):
        return "·"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
