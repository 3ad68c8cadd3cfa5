"""Putting the report together: a section for each kind of game, in one HTML page."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined

from parlour_cli.errors import CommandError
from parlour_cli.report.charts import Chart, charts_of, is_plot
from parlour_cli.report.common_plots import COMMON, OVERVIEW
from parlour_cli.report.tables import Dataset, cause_of, opened
from parlour_cli.report.wording import numbers
from parlour_engine import plugins
from parlour_engine.errors import PluginError
from parlour_engine.game import Game
from parlour_engine.plots import Plot
from parlour_replay import ReplayError
from parlour_replay.datasets.columns import SHARED_TABLES
from parlour_replay.datasets.recipe import tables_of

_MOST_KINDS = 50
_HEADINGS = ("Game", "Games", "Finished", "Moves", "People")
_TOTALS = """
    SELECT kind, count(*), count(*) FILTER (WHERE status = 'finished'), sum(moves),
        (SELECT count(DISTINCT player) FROM seats WHERE seats.kind = games.kind AND NOT bot)
    FROM games GROUP BY kind ORDER BY count(*) DESC, kind
"""


@dataclass(frozen=True)
class Report:
    html: str
    suffix: str
    games: int
    plots: int
    # What is wrong with the dataset or with a game's plots. The page shows these too.
    warnings: Sequence[str]


@dataclass
class Section:
    title: str
    note: str = ""
    charts: list[Chart] = field(default_factory=list)
    # The titles of the plots that had no rows.
    empty: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def draw(self, plots: Sequence[Plot], db: duckdb.DuckDBPyConnection) -> None:
        for plot in plots:
            try:
                charts = charts_of(plot, db)
            except (duckdb.Error, ValueError, TypeError, OverflowError) as error:
                self.warnings.append(f'{self.title}: "{plot.title}" cannot be drawn: {cause_of(error)}.')
            else:
                self.charts += charts
                self.empty += [] if charts else [plot.title]


def report_of(folder: Path, title: str) -> Report:
    with opened(folder) as dataset:
        dataset.narrow(None)
        totals = dataset.db.sql(_TOTALS).fetchall()
        if len(totals) > _MOST_KINDS:
            raise CommandError(f"The table games has {len(totals):,} kinds. A report holds {_MOST_KINDS}.")
        overview = [Section("All games")] if len(totals) > 1 else []
        for section in overview:
            section.draw([OVERVIEW], dataset.db)
        kinds = [_section(kind, dataset) for kind, *_ in totals]
        sections = overview + kinds
        warnings = [*dataset.mismatches(), *(warning for each in sections for warning in each.warnings)]
    pages = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True, undefined=StrictUndefined
    )
    pages.filters["base64"] = lambda content: b64encode(content).decode()
    html = pages.get_template("page.html.jinja").render(
        title=title,
        headings=_HEADINGS,
        totals=[(each.title, *numbers(*row[1:])) for each, row in zip(kinds, totals, strict=True)],
        sections=sections,
        warnings=warnings,
    )
    plots = sum(len(section.charts) for section in sections)
    return Report(html, dataset.suffix, sum(row[1] for row in totals), plots, warnings)


def _section(kind: str, dataset: Dataset) -> Section:
    section = Section(kind)
    own: Sequence[Plot] = ()
    if kind not in plugins.installed_kinds():
        section.note = "This game is not installed here, so it has no plots of its own."
    else:
        try:
            game = plugins.load(kind)
            section.title = game.title
            own = _own_plots(game, dataset)
        except (CommandError, PluginError, ReplayError) as error:
            section.warnings.append(f"{error} The report lacks the plots that are particular to {kind}.")
    dataset.narrow(kind)
    section.draw([*COMMON, *own], dataset.db)
    return section


def _own_plots(game: Game, dataset: Dataset) -> Sequence[Plot]:
    """Also loads the game's own tables."""
    if not game.plots:
        return ()
    plots = game.resolve(game.plots)
    if not (isinstance(plots, Sequence) and all(map(is_plot, plots))):
        raise PluginError(f"{game.plots} must be a sequence of the plots in parlour_engine.plots.")
    for name, row in tables_of(game.kind).items():
        if name not in SHARED_TABLES:
            dataset.load(name, row)
    return plots
