"""What drawing a plot takes and gives, and the look that all plots share."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection
from matplotlib import style, use
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from parlour_cli.report.wording import short

# Okabe and Ito's colours, which people with colour blindness can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#777777")
INK = "#2e1f18"
_STYLE = {
    # A label is a user's text, in which `$` is a dollar sign.
    "text.parse_math": False,
    # The browser draws the text, so it is not limited to the scripts in matplotlib's font.
    "svg.fonttype": "none",
    "svg.hashsalt": "parlour",
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e0d8",
    "legend.frameon": False,
}


@dataclass(frozen=True)
class Reading:
    """A plot in words: a sentence to stand for the picture, and its numbers as a table."""

    summary: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    # What the picture leaves out, or draws in a way that needs saying.
    caveat: str = ""


@dataclass(frozen=True)
class Points:
    """The rows of one panel of a plot, as the table `points`."""

    db: DuckDBPyConnection
    has_places: bool

    def select(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.db.execute(query, parameters).fetchall()


def render(draw: Callable[[Axes], Reading]) -> tuple[bytes, Reading]:
    """An SVG picture. The user's own matplotlib settings have no effect on it."""
    use("svg")  # Otherwise a box plot makes matplotlib look for a display.
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=(5.6, 3.1), layout="constrained")
        reading = draw(figure.add_subplot())
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return svg.getvalue(), reading


def mark_numbers(axis: Axis, *, whole: bool = False) -> None:
    if axis.get_scale() == "log":
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 3) if high / low < 3000 else (1,), numticks=9))
        axis.set_minor_formatter(NullFormatter())
    else:
        axis.set_major_locator(MaxNLocator(6, steps=(1, 2, 5, 10), integer=whole, min_n_ticks=1))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))


def is_skewed(least: float, typical: float, most: float) -> bool:
    """Whether a linear axis would squeeze most of the values against its start."""
    return least >= 0 and most > 30 * typical > 0


def add_legend(axes: Axes, marks: Sequence[Artist], labels: Sequence[str]) -> None:
    texts = [*map(short, labels)]
    columns = 3 if max(map(len, texts)) < 14 else 2
    axes.legend(marks, texts, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderpad=0)
