"""`parlour report`: plots a dataset."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from parlour_cli.commands.dataset import INCOMPLETE
from parlour_cli.errors import CommandError
from parlour_cli.printing import say


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What `parlour dataset` wrote.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path("report.html"),
    title: Annotated[str, typer.Option(help="The page's heading.")] = "Parlour report",
) -> None:
    """Write one self-contained page of plots from a dataset, with no server."""
    if missing := [name for name in ("duckdb", "jinja2", "matplotlib") if not find_spec(name)]:
        raise CommandError(f"A report needs {', '.join(missing)}. Install Parlour with its `report` extra.")
    if output.suffix.lower() not in (".html", ".htm"):  # A slip could otherwise overwrite a table.
        raise CommandError(f"The name {output} must end in .html.")
    from parlour_cli.report.page import report_of
    from parlour_cli.saving import save

    made = report_of(folder, title)
    save(output, made.html.encode(errors="replace"))
    say(made.warnings, err=True)
    games = "1 game" if made.games == 1 else f"{made.games:,} games"
    say([f"Wrote {made.plots} plots of {games} to {output}, from {folder / f'*{made.suffix}'}."])
    if made.warnings:
        raise typer.Exit(INCOMPLETE)
