"""Output that is the same in every terminal and pipe: UTF-8, unwrapped, with no markup."""

import re
from collections.abc import Iterable, Iterator, Sequence

import typer

# After C0 and C1: the line and paragraph separators, and the controls of the direction of text.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Escapes control characters, so that untrusted text such as a title cannot control the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(lines: Iterable[str], *, err: bool = False) -> None:
    typer.echo("".join(f"{plain(line)}\n" for line in lines).encode(errors="replace"), nl=False, err=err)


def say_json(value: object) -> None:
    from pydantic_core import to_json

    typer.echo(to_json(value, indent=2, ensure_ascii=True))


def columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    from rich.cells import cell_len, set_cell_size

    table = [headings, *([plain("" if cell is None else str(cell)) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        yield "  ".join(map(set_cell_size, row, widths)).rstrip()
