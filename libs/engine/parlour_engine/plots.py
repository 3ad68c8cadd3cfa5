"""The plots that a game can add to `parlour report`: a query and its wording, with no plotting library.

A query is DuckDB's SQL over the dataset's tables, which hold only that game's rows. It gives one row for each
observation, and the report counts them. Each class says which columns it needs. Two more are optional:
`panel`, for a plot of each of its values, and `place`, which orders the labels.
"""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Plot:
    title: str
    query: str
    _: KW_ONLY
    # What the measured axis shows, with its unit, such as "Time (s)".
    measure: str
    # What the other axis shows: the labels, the things counted, or `x`.
    by: str
    # Which rows it counts, or how to read it.
    note: str = ""


@dataclass(frozen=True)
class Totals(Plot):
    """The sum of `value` for each `label`."""


@dataclass(frozen=True)
class Shares(Plot):
    """The share of the rows that have each `label`, with its confidence interval."""


@dataclass(frozen=True)
class Rates(Plot):
    """How often `hit` is true for each `label`, with its confidence interval."""

    # Names a line at the rate of all the rows together. With no name there is no line.
    overall: str = ""


@dataclass(frozen=True)
class Spreads(Plot):
    """A box plot of `value` for each `label`."""


@dataclass(frozen=True)
class Histogram(Plot):
    """How `value` is distributed."""


@dataclass(frozen=True)
class Trend(Plot):
    """The median and quartiles of `value` at each whole number `x`, with a line for each `label`."""


@dataclass(frozen=True)
class Timeline(Plot):
    """The rows in each period, by the timestamp `time`, stacked by `label`."""
