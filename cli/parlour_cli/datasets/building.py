"""From exports to a dataset's files: sort by game, tabulate in batches on all cores, and write in order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from parlour_cli.datasets import folder
from parlour_cli.datasets.formats import Format, format_named
from parlour_cli.datasets.reading import salvaged
from parlour_cli.errors import CommandError
from parlour_cli.exports.progress import Report
from parlour_cli.parallel import in_order
from parlour_engine import plugins
from parlour_replay import ReplayError, streams
from parlour_replay.datasets.columns import SHARED_TABLES, Row
from parlour_replay.datasets.recipe import Recipe, tables_of
from parlour_replay.datasets.tabulating import tabulate
from parlour_replay.kinds import kind_named

# Of lines. A batch is the work that one process takes at a time, and its rows are held in memory.
_BATCH_BYTES = 400_000
_REPORT_EVERY = 20_000


class Stream(NamedTuple):
    kind: str
    id: str
    lines: list[bytes | str]


@dataclass
class Tally:
    """`withheld` counts the games that a public dataset leaves out, and `damaged` messages about files."""

    rows: Counter[str] = field(default_factory=Counter)
    events: int = 0
    withheld: int = 0
    unusable: int = 0
    damaged: int = 0


@dataclass
class _Tabulated:
    """What a batch gave."""

    kinds: set[str] = field(default_factory=set)
    chunks: dict[str, Any] = field(default_factory=dict)
    rows: Counter[str] = field(default_factory=Counter)
    complaints: list[str] = field(default_factory=list)
    events: int = 0
    withheld: int = 0


def build(
    files: Sequence[Path],
    output: Path,
    extension: str,
    recipe: Recipe,
    jobs: int,
    report: Report,
    complain: Callable[[str], None],
) -> Tally:
    """Writes the games that can be used, and complains of the rest. If it raises, nothing is written."""
    tally = Tally(Counter(dict.fromkeys(SHARED_TABLES, 0)))

    def complain_of_file(message: str) -> None:
        tally.damaged += 1
        complain(message)

    lines = _counted(chain.from_iterable(salvaged(path, complain_of_file) for path in files), report)
    # In the order of their real ids, a public dataset's rows would tell how each id begins.
    batches = _batches(streams.sort(lines, recipe.pseudonyms.of_game))
    with (
        folder.writing(output, extension, _known_tables(), files, is_public=recipe.is_public) as tables,
        closing(in_order(_Worker(recipe, format_named(extension)), batches, jobs)) as results,
    ):
        for table, row in SHARED_TABLES.items():
            tables.open(table, recipe.columns(table, row))
        for result in results:
            for table, row in chain.from_iterable(tables_of(kind).items() for kind in sorted(result.kinds)):
                tables.open(table, recipe.columns(table, row))
            for table, chunk in result.chunks.items():
                tables.add(table, chunk)
            for complaint in result.complaints:
                complain(complaint)
            tally.rows.update(result.rows)
            tally.events += result.events
            tally.withheld += result.withheld
            tally.unusable += len(result.complaints)
            report(tally.events, f"{tally.rows['games']:,} games")
        if (tally.unusable or tally.damaged) and not (tally.rows["games"] or tally.withheld):
            raise CommandError("No game could be used, so nothing was written.")
    return tally


@dataclass(frozen=True)
class _Worker:
    recipe: Recipe
    format: Format

    def __call__(self, batch: Sequence[Stream]) -> _Tabulated:
        result = _Tabulated(events=sum(len(stream.lines) for stream in batch))
        rows: defaultdict[str, list[Row]] = defaultdict(list)
        types: dict[str, type[Row]] = {}
        for kind, id, lines in batch:
            try:
                types |= tables_of(kind)
            except ReplayError as error:
                result.complaints.append(f"NOT USED {kind} {id}: {error}")
                continue
            result.kinds.add(kind)
            if kind_named(kind).documents_holding(id):
                continue
            try:
                game = tabulate(kind, id, lines, self.recipe)
            except ReplayError as error:
                result.complaints.append(f"NOT USED {kind} {error}")
                continue
            result.withheld += not game
            for table, own in game.items():
                rows[table] += own
        result.rows.update(dict.fromkeys(types, 0))
        for table, own in rows.items():
            result.rows[table] = len(own)
            result.chunks[table] = self._chunk(table, types[table], own)
        return result

    def _chunk(self, table: str, row: type[Row], rows: Sequence[Row]) -> Any:
        columns = self.recipe.columns(table, row)
        values = [*zip(*rows, strict=True)]
        try:
            return self.format.chunk(columns, [values[column.place] for column in columns])
        except (ArithmeticError, TypeError, ValueError) as error:
            raise CommandError(f"A row of {table} does not fit its columns: {error}.") from error


def _known_tables() -> set[str]:
    """Those that an earlier run may have left."""
    known = set(SHARED_TABLES)
    for kind in plugins.installed_kinds():
        with suppress(ReplayError):
            known.update(tables_of(kind))
    return known


def _counted(lines: Iterable[streams.Addressed], report: Report) -> Iterator[streams.Addressed]:
    for count, line in enumerate(lines, 1):
        if count % _REPORT_EVERY == 0:
            report(count, "read")
        yield line


def _batches(by_stream: Iterable[tuple[str, str, streams.Lines]]) -> Iterator[list[Stream]]:
    batch: list[Stream] = []
    size = 0
    for kind, id, lines in by_stream:
        batch.append(Stream(kind, id, list(lines)))
        if (size := size + sum(map(len, batch[-1].lines))) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
