"""Plots along a number or a time: histograms, trends and timelines."""

import math
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from parlour_cli.report.figures import COLOURS, Points, Reading, add_legend, is_skewed, mark_numbers
from parlour_cli.report.wording import number, numbers
from parlour_engine.plots import Histogram, Timeline, Trend

_MOST_BINS = 30
_MOST_PERIODS = 72
# DuckDB's name for each period, its length in seconds, and how to write its start.
_PERIODS = (
    ("minute", 60, "%Y-%m-%d %H:%M"),
    ("hour", 3600, "%Y-%m-%d %H:00"),
    ("day", 86_400, "%Y-%m-%d"),
    ("week", 7 * 86_400, "%Y-%m-%d"),
    ("month", 30 * 86_400, "%Y-%m"),
    ("year", 365 * 86_400, "%Y"),
)


def histogram(plot: Histogram, points: Points, axes: Axes) -> Reading:
    values = np.asarray(points.db.sql("SELECT value::double AS value FROM points").fetchnumpy()["value"])
    least, low, median, high, most = np.quantile(values, (0, 0.1, 0.5, 0.9, 1))
    bins = min(_MOST_BINS, 4 + 2 * math.isqrt(len(values)))
    is_whole = bool((values == values.round()).all())
    axes.set(xlabel=plot.measure, ylabel=plot.by)
    if is_skewed(least, median, most):
        edges = np.geomspace(values[values > 0].min(), most, bins + 1)
        if is_whole:  # A bin between two whole numbers would look like a gap in the data.
            edges = np.unique(np.append(edges[:-1].round(), most + 1))
        axes.set(xscale="log", xlabel=f"{plot.measure}, on a log scale")
    else:
        edges = _even_edges(least, most, bins, is_whole)
    # A log scale has no zero, so the first bin takes any.
    counts, _ = np.histogram(values.clip(edges[0], edges[-1]), edges)
    shift = 0.5 if is_whole and axes.get_xscale() == "linear" and edges[1] - edges[0] == 1 else 0
    axes.bar(edges[:-1] - shift, counts, np.diff(edges), align="edge", color=COLOURS[0], edgecolor="white")
    axes.set_xmargin(3 if len(counts) == 1 else 0.05)
    line = axes.axvline(median, color=COLOURS[5], linestyle="--", linewidth=1.2)
    add_legend(axes, [line], [f"Median: {number(median)}"])
    axes.grid(axis="y")
    mark_numbers(axes.xaxis, whole=is_whole)
    mark_numbers(axes.yaxis, whole=True)
    bounds = pairwise([min(least, edges[0]), *edges[1:]])
    return Reading(
        f"{plot.by}: {len(values):,}. {plot.measure}: the median is {number(median)}, the middle 80% lie from"
        f" {number(low)} to {number(high)}, and the most is {number(most)}.",
        (f"{plot.measure}, from", "Up to", plot.by),
        [numbers(start, end, count) for (start, end), count in zip(bounds, counts, strict=True)],
        "The first bar includes the zeros." if least < edges[0] else "",
    )


def _even_edges(least: float, most: float, bins: int, is_whole: bool) -> NDArray[np.float64]:
    """Bins of a round width. The last edge is above `most`, so that no bin holds both its ends."""
    reach = most - least or (1 if is_whole else abs(most))
    ticks = MaxNLocator(bins, steps=(1, 2, 5, 10), integer=is_whole).tick_values(least, least + reach)
    width = ticks[1] - ticks[0]
    first, last = (math.floor(round(end / width, 6)) for end in (least, most))
    return np.round(np.arange(first, last + 2) * width, 12)


def trend(plot: Trend, points: Points, axes: Axes) -> Reading:
    labels, caveat = _series(points)
    rows = points.select(
        "SELECT label::text AS name, x, count(*), quantile_cont(value::double, [0.25, 0.5, 0.75]) FROM points"
        " WHERE list_contains(?, label::text) GROUP BY ALL ORDER BY name, x",
        labels,
    )
    lines, ends = [], []
    for colour, (label, found) in zip(COLOURS, groupby(rows, itemgetter(0)), strict=False):
        _, xs, _, quartiles = zip(*found, strict=True)
        low, median, high = zip(*quartiles, strict=True)
        axes.fill_between(xs, low, high, color=colour, alpha=0.2, linewidth=0)
        lines += axes.plot(xs, median, color=colour, marker="o" if len(xs) < 20 else "", ms=3)
        ends.append(f"{label}: {number(median[0])} at {xs[0]}, and {number(median[-1])} at {xs[-1]}")
    add_legend(axes, lines, labels)
    axes.set(xlabel=plot.by, ylabel=plot.measure)
    axes.grid(axis="y")
    mark_numbers(axes.xaxis, whole=True)
    mark_numbers(axes.yaxis)
    return Reading(
        f"Median of {plot.measure}, by {plot.by}. {'; '.join(ends)}.",
        ("Line", plot.by, "Count", "25th percentile", "Median", "75th"),
        [(label, *numbers(x, count, *quartiles)) for label, x, count, quartiles in rows],
        f"Lines are medians, and bands run between the quartiles. {caveat}",
    )


def timeline(plot: Timeline, points: Points, axes: Axes) -> Reading:
    [(span,)] = points.select("SELECT epoch(max(time)) - epoch(min(time)) FROM points")
    period, _, spelling = next((each for each in _PERIODS if span / each[1] < _MOST_PERIODS), _PERIODS[-1])
    labels, caveat = _series(points)
    start = f"date_trunc('{period}', time::timestamp)::timestamp"
    [(starts,)] = points.select(
        f"SELECT generate_series(min({start}), max({start}), INTERVAL 1 {period}) FROM points"
    )
    found = points.select(f"SELECT label::text, {start}, count(*) FROM points GROUP BY ALL")
    counted = {(label, at): count for label, at, count in found}
    counts = np.array([[counted.get((label, at), 0) for at in starts] for label in labels])
    bars = []
    for colour, heights, top in zip(COLOURS, counts, counts.cumsum(axis=0), strict=False):
        [shown] = heights.nonzero()
        bars.append(axes.bar(shown, heights[shown], 0.85, (top - heights)[shown], color=colour)[0])
    add_legend(axes, bars, labels)
    names = [f"{at:{spelling}}" for at in starts]
    margin = max(0.6, (8 - len(starts)) / 2)
    axes.set(xlabel=plot.by, ylabel=f"{plot.measure} each {period}", xlim=(-margin, len(starts) - 1 + margin))
    axes.set_xticks(range(0, len(starts), math.ceil(len(starts) / (4 if len(starts) > 4 else 2))))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda at, _: names[round(at)].replace(" ", "\n")))
    axes.grid(axis="y")
    mark_numbers(axes.yaxis, whole=True)
    totals = counts.sum(axis=0)
    return Reading(
        f"{plot.measure}: {totals.sum():,}, from {names[0]} to {names[-1]}."
        f" The busiest {period} began {names[totals.argmax()]}, with {totals.max():,}.",
        (period.capitalize(), *labels),
        [(name, *numbers(*column)) for name, column in zip(names, counts.T, strict=True)],
        caveat,
    )


def _series(points: Points) -> tuple[list[str], str]:
    """The commonest labels, as many as there are colours, in order. Also any caveat."""
    found = points.select("SELECT label::text AS name FROM points GROUP BY ALL ORDER BY count(*) DESC, name")
    labels = sorted(label for (label,) in found[: len(COLOURS)])
    return labels, f"The largest {len(labels)} of {len(found):,} are shown." if len(found) > len(
        labels
    ) else ""
