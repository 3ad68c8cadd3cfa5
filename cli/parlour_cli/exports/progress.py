"""A progress bar on standard error, where that is a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn


class Report(Protocol):
    def __call__(self, count: int | None, note: str = "", /) -> None: ...


@contextmanager
def progress(title: str, total: int | None = None, unit: str = "events") -> Iterator[Report]:
    """Shows a progress bar.

    With no `total` the bar pulses. Positions have gaps, so they cannot stand in for one.
    """
    console = Console(stderr=True)
    columns = (
        TextColumn(title),
        BarColumn(),
        TextColumn("{task.description}", markup=False),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=total)

        def report(count: int | None, note: str = "", /) -> None:
            counted = "" if count is None else f"{count:,} {unit}"
            bar.update(task, completed=count, description=f"{counted}  {note}".strip())

        yield report
