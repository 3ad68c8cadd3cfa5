"""Running a plot's query, and drawing each of its panels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from duckdb import DuckDBPyConnection
from matplotlib.axes import Axes

from parlour_cli.report import by_label, by_value
from parlour_cli.report.figures import Points, Reading, render
from parlour_engine import plots

_MOST_PANELS = 6
# How each kind of plot is drawn, and the columns that it needs.
_KINDS: dict[type[plots.Plot], tuple[Callable[[Any, Points, Axes], Reading], tuple[str, ...]]] = {
    plots.Totals: (by_label.totals, ("label", "value")),
    plots.Shares: (by_label.shares, ("label",)),
    plots.Rates: (by_label.rates, ("label", "hit")),
    plots.Spreads: (by_label.spreads, ("label", "value")),
    plots.Histogram: (by_value.histogram, ("value",)),
    plots.Trend: (by_value.trend, ("label", "x", "value")),
    plots.Timeline: (by_value.timeline, ("label", "time")),
}


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    svg: bytes
    reading: Reading


def is_plot(given: object) -> bool:
    return type(given) in _KINDS


def charts_of(plot: plots.Plot, db: DuckDBPyConnection) -> list[Chart]:
    """A chart for each of the largest panels. Rows with a null are left out; with no rows, there is none."""
    draw, needed = _KINDS[type(plot)]
    given = db.sql(plot.query).columns
    usable = [f"isfinite({name}::double)" if name == "value" else f"{name} IS NOT NULL" for name in needed]
    panel = "coalesce(panel::text, '')" if "panel" in given else "''"
    db.execute(
        f"CREATE OR REPLACE TEMP TABLE panels AS SELECT *, {panel} AS panel_name"
        f" FROM ({plot.query.strip().removesuffix(';')}\n) WHERE {' AND '.join(usable)}"
    )
    panels = db.sql("SELECT panel_name FROM panels GROUP BY ALL ORDER BY count(*) DESC, 1").fetchall()
    note = plot.note
    if len(panels) > _MOST_PANELS:
        note += f" The largest {_MOST_PANELS} of {len(panels):,} groups have a plot."
    charts = []
    for (name,) in sorted(panels[:_MOST_PANELS]):
        db.execute("CREATE OR REPLACE TEMP TABLE points AS FROM panels WHERE panel_name = ?", [name])
        svg, reading = render(partial(draw, plot, Points(db, "place" in given)))
        title = f"{plot.title}: {name}" if name else plot.title
        charts.append(Chart(title, f"{note} {reading.caveat}".strip(), svg, reading))
    return charts
