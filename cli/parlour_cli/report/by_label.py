"""Plots with a row for each label: totals, shares, rates and box plots."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from parlour_cli.report.figures import COLOURS, INK, Points, Reading, add_legend, is_skewed, mark_numbers
from parlour_cli.report.wording import interval, number, numbers, percent, short
from parlour_engine.plots import Plot, Rates, Shares, Spreads, Totals
from parlour_engine.simulation.summary import Share, share

_MOST_LABELS = 16
_PALE = "#a9d1ea"


def totals(plot: Totals, points: Points, axes: Axes) -> Reading:
    rows, caveat = _lay_out(plot, points, axes, "sum(value)::double", largest="abs(sum(value))")
    axes.barh(range(len(rows)), [total for _, total in rows], height=0.65, color=COLOURS[0])
    mark_numbers(axes.xaxis, whole=all(total.is_integer() for _, total in rows))
    table = [(label, number(total)) for label, total in rows]
    _annotate(axes, [total for _, total in table])
    return Reading(_listed(table), (plot.by, plot.measure), table, caveat)


def shares(plot: Shares, points: Points, axes: Axes) -> Reading:
    rows, caveat = _lay_out(plot, points, axes, "count(*), (SELECT count(*) FROM points)")
    return _intervals(plot, axes, {label: share(count, total) for label, count, total in rows}, caveat)


def rates(plot: Rates, points: Points, axes: Axes) -> Reading:
    rows, caveat = _lay_out(plot, points, axes, "count(*) FILTER (WHERE hit), count(*)")
    if plot.overall:
        [(overall,)] = points.select("SELECT avg(hit::int) FROM points")
        line = axes.axvline(overall, color=COLOURS[5], linestyle="--", linewidth=1.2)
        add_legend(axes, [line], [f"{plot.overall}: {percent(overall)}"])
    return _intervals(plot, axes, {label: share(hits, total) for label, hits, total in rows}, caveat)


def spreads(plot: Spreads, points: Points, axes: Axes) -> Reading:
    quantiles = "quantile_cont(value::double, [0.05, 0.25, 0.5, 0.75, 0.95])"
    rows, caveat = _lay_out(plot, points, axes, f"count(*), {quantiles}")
    axes.bxp(
        [dict(zip(("whislo", "q1", "med", "q3", "whishi"), found, strict=True)) for _, _, found in rows],
        range(len(rows)),
        widths=0.6,
        orientation="horizontal",
        showfliers=False,
        manage_ticks=False,
        patch_artist=True,
        boxprops={"facecolor": _PALE, "edgecolor": COLOURS[0]},
        medianprops={"color": INK, "linewidth": 2},
    )
    lows, _, medians, _, highs = zip(*(found for _, _, found in rows), strict=True)
    if min(lows) > 0 and is_skewed(min(lows), min(medians), max(highs)):
        axes.set_xscale("log")
        axes.set_xlabel(f"{plot.measure}, on a log scale")
    elif min(lows) >= 0:
        axes.set_xlim(0, max(highs) * 1.05 or 1)
    mark_numbers(axes.xaxis)
    _annotate(axes, [f"{number(found[2])} (n = {count:,})" for _, count, found in rows])
    return Reading(
        f"Medians. {_listed([(label, number(found[2])) for label, _, found in rows])}",
        (plot.by, "Count", "5th percentile", "25th", "Median", "75th", "95th"),
        [(label, *numbers(count, *found)) for label, count, found in rows],
        f"Boxes show the median and quartiles, and whiskers the 5th and 95th percentiles. {caveat}",
    )


def _lay_out(
    plot: Plot, points: Points, axes: Axes, figures: str, largest: str = "count(*)"
) -> tuple[list[tuple[Any, ...]], str]:
    """Gives each label a row of the picture. Returns the labels with their `figures`, and any caveat."""
    order = "min(place)" if points.has_places else f"{largest} DESC"
    rows = points.select(
        f"SELECT label::text, {figures} FROM points GROUP BY label"
        f" QUALIFY row_number() OVER (ORDER BY {largest} DESC, label) <= ? ORDER BY {order}, label",
        _MOST_LABELS,
    )
    [(labels,)] = points.select("SELECT count(DISTINCT label) FROM points")
    assert isinstance(axes.figure, Figure)
    axes.figure.set_figheight(1.1 + 0.27 * max(len(rows), 2))
    axes.set_yticks(range(len(rows)), [short(row[0]) for row in rows])
    axes.set(xlabel=plot.measure, ylabel=plot.by, ylim=(len(rows) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0, pad=7)
    axes.grid(axis="x")
    return rows, f"The largest {len(rows)} of {labels:,} are shown." if labels > len(rows) else ""


def _intervals(plot: Plot, axes: Axes, found: dict[str, Share], caveat: str) -> Reading:
    places, each = range(len(found)), found.values()
    axes.barh(places, [one.rate for one in each], height=0.65, color=_PALE)
    reach = [[one.rate - one.low for one in each], [one.high - one.rate for one in each]]
    axes.errorbar(
        [one.rate for one in each], places, xerr=reach, fmt="o", ms=4, capsize=3, color=INK, clip_on=False
    )
    axes.set_xlim(0, min(1, 1.1 * max(one.high for one in each)))
    axes.set_xlabel(f"{plot.measure} (%), with 95% interval")
    axes.locator_params(axis="x", nbins=5, steps=(1, 2, 5, 10))
    axes.xaxis.set_major_formatter(lambda rate, _: f"{100 * rate:.6g}%")
    _annotate(axes, [f"{percent(one.rate)} of {one.total:,}" for one in each])
    return Reading(
        _listed([(label, f"{percent(one.rate)} ({interval(one)})") for label, one in found.items()]),
        (plot.by, "Count", "Out of", plot.measure, "95% interval"),
        [
            (label, *numbers(one.count, one.total), percent(one.rate), interval(one))
            for label, one in found.items()
        ],
        caveat,
    )


def _annotate(axes: Axes, texts: Sequence[str]) -> None:
    """Writes each row's figure to the right of the picture."""
    for place, text in enumerate(texts):
        axes.annotate(
            text, (1, place), (8, 0), axes.get_yaxis_transform(), "offset points", va="center", size=9
        )


def _listed(figures: Sequence[tuple[str, str]]) -> str:
    return "; ".join(f"{label}: {figure}" for label, figure in figures) + "."
