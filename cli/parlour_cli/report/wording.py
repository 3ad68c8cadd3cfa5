"""Numbers and labels, as the page and its plots show them."""

from rich.cells import cell_len, set_cell_size

from parlour_cli.printing import plain
from parlour_engine.simulation.summary import Share

_LONGEST_LABEL = 24


def number(value: float) -> str:
    """With three significant figures, or as a whole number if it has more."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value + 0:.3g}"


def numbers(*values: float) -> list[str]:
    return [*map(number, values)]


def percent(rate: float) -> str:
    """A rate that is near 0 or 1 is never rounded to it."""
    if 0 < rate < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < rate < 1 else f"{rate:.1%}".replace(".0%", "%")


def interval(found: Share) -> str:
    return f"{percent(found.low)} to {percent(found.high)}"


def short(label: str) -> str:
    """A label that fits beside an axis, and that XML allows. The plot's table has it whole."""
    text = plain(label).translate({0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD})
    return text if cell_len(text) <= _LONGEST_LABEL else f"{set_cell_size(text, _LONGEST_LABEL - 1)}…"
