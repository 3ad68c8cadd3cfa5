"""Reading a dataset's Parquet or CSV files into DuckDB, with the same types from both."""

import csv
import glob
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import ConstantExpression, DuckDBPyConnection, DuckDBPyRelation

from parlour_cli.errors import CommandError
from parlour_cli.exports.csv_files import find_header
from parlour_cli.exports.ndjson_files import open_text
from parlour_cli.exports.rows import Unreadable, stop
from parlour_replay.datasets.columns import SHARED_TABLES, Column, Row, columns_of

# No plot needs a name, and the other two are most of a dataset's size.
_UNREAD = {"seats": ("name",), "decisions": ("legal", "view")}
_LONGEST_LINE = 4_000_000
# For each type of column, the SQL that converts a cell's text or gives null, and what the cell should be.
_CONVERSIONS = {
    "text": ("{}", "text"),
    "json": ("CASE WHEN json_valid({0}) THEN {0} END", "JSON"),
    "integer": (
        "try_cast(nullif(regexp_extract({}, '^(-?\\d+)(\\.0)?$', 1), '') AS bigint)",
        "digits",
    ),
    "number": ("try_cast({} AS double)", "a number with a decimal point"),
    "boolean": ("try_cast({} AS boolean)", "true or false"),
    # DuckDB would read 01/02/24 as a day in the year 1.
    "time": (
        "CASE WHEN regexp_matches({0}, '^\\d{{4}}\\D') THEN try_cast({0} AS timestamptz)::timestamp END",
        "a time such as 2030-01-31T12:00:00.000Z",
    ),
}


class Dataset:
    """A folder's tables. Queries see them through views, which `narrow` limits to one kind of game."""

    def __init__(self, folder: Path, db: DuckDBPyConnection) -> None:
        self.db = db
        self.folder = folder
        self.suffix = _suffix_in(folder)
        self._tables: list[str] = []
        db.execute("CREATE SCHEMA whole; SET TimeZone = 'UTC'")
        for name, row in SHARED_TABLES.items():
            self.load(name, row)

    def load(self, name: str, row: type[Row]) -> None:
        """Reads the whole table, so that any damage is found now. A CommandError names the file."""
        path = self.folder / f"{name}{self.suffix}"
        if not path.is_file():
            raise CommandError(f"The table {name} is missing: there is no {path}.")
        columns = [column for column in columns_of(row) if column.name not in _UNREAD.get(name, ())]
        try:
            cells = self._csv(path, columns) if self.suffix == ".csv" else self._parquet(path, columns)
            cells.project(", ".join(map(_converted, columns))).create(f'whole."{name}"')
        except (duckdb.Error, OSError, UnicodeError, Unreadable, csv.Error) as error:
            raise CommandError(f"The table {name} cannot be read from {path}: {cause_of(error)}.") from None
        self._tables.append(name)

    def narrow(self, kind: str | None) -> None:
        self.db.execute("SET VARIABLE kind = ?::text", [kind])
        for name in self._tables:
            self.db.execute(
                f'CREATE OR REPLACE TEMP VIEW "{name}" AS FROM whole."{name}"'
                " WHERE kind = coalesce(getvariable('kind'), kind)"
            )

    def mismatches(self) -> Iterator[str]:
        """Tables whose rows are not those that `games` counts, as when a CSV is cut off between two lines."""
        for name, counted in (("seats", "seats"), ("decisions", "moves")):
            [(games,)] = self.db.sql(f"""
                SELECT count(*)
                FROM (SELECT kind, game, sum({counted}) AS expected FROM whole.games GROUP BY ALL)
                FULL JOIN (SELECT kind, game, count(*) AS found FROM whole.{name} GROUP BY ALL)
                    USING (kind, game)
                WHERE expected IS DISTINCT FROM coalesce(found, 0)
            """).fetchall()
            if games:
                yield (
                    f"The tables games and {name} disagree about {games:,} of the games."
                    " One of them is cut off, filtered or from another run."
                )

    def _parquet(self, path: Path, columns: Sequence[Column]) -> DuckDBPyRelation:
        file = self.db.read_parquet(_literal(path), hive_partitioning=False)
        if missing := [column.name for column in columns if column.name not in file.columns]:
            raise Unreadable(f"it has no column {', '.join(missing)}")
        return file.project(", ".join(f'"{each.name}"::text AS "{each.name}"' for each in columns))

    def _csv(self, path: Path, columns: Sequence[Column]) -> DuckDBPyRelation:
        with open_text(path, stop, newline="") as text:
            above, delimiter, names = find_header(text, [each.name for each in columns], "that table")
        # `DuckDBPyConnection.read_csv` refuses UTF-16, which the SQL function takes.
        places = ", ".join(f"c{place}: 'text'" for place in range(len(names)))
        file = self.db.sql(f"""
            FROM read_csv(
                {ConstantExpression(_literal(path))}, auto_detect = false, hive_partitioning = false,
                header = false, skip = {above}, columns = {{{places}}}, delim = '{delimiter}', quote = '"',
                escape = '"', encoding = '{text.encoding.removesuffix("-sig")}',
                max_line_size = {_LONGEST_LINE}, strict_mode = false
            )
        """)
        cells = {each.name: f"c{names.index(each.name.replace('_', '').lower())}" for each in columns}
        # An apostrophe is put before text that a spreadsheet would alter.
        unguarded = (
            f"regexp_replace(nullif(trim({cell}), ''), '^''', '') AS \"{name}\""
            for name, cell in cells.items()
        )
        return file.filter(f"trim(concat({', '.join(cells.values())})) <> ''").project(", ".join(unguarded))


@contextmanager
def opened(folder: Path) -> Iterator[Dataset]:
    """DuckDB fetches no extension, and spills to the temporary folder instead of the current one."""
    with (
        TemporaryDirectory(prefix="parlour-") as spill,
        duckdb.connect(config={"temp_directory": spill, "autoinstall_known_extensions": False}) as db,
    ):
        db.execute("SET enable_progress_bar = false")
        yield Dataset(folder, db)


def cause_of(error: Exception) -> str:
    """An error in one line, without the row that DuckDB quotes or its advice about its own options."""
    if isinstance(error, UnicodeError):
        return "it is not UTF-8 text"
    said = re.sub(r"^[\w ]+ Error: ", "", getattr(error, "strerror", None) or str(error))
    said = re.split(r"\n\n|\nPossible |\nCandidate ", re.sub(r"\nOriginal Line:.*", ".", said))[0]
    return " ".join(said.split())[:300].rstrip(".")


def _suffix_in(folder: Path) -> str:
    """The format of the tables. `parlour dataset` leaves those of the other format, so the newer counts."""
    try:
        found = [path for path in folder.iterdir() if path.suffix in (".parquet", ".csv")]
        tables = [path for path in found if path.stem in SHARED_TABLES]
        if tables:
            return max(tables, key=lambda path: (path.stem == "games", path.stat().st_mtime)).suffix
        cause = "it has no games.parquet or games.csv"
    except OSError as error:
        cause = cause_of(error)
    raise CommandError(f"Cannot read {folder}: {cause}. Give the folder that `parlour dataset` wrote.")


def _literal(path: Path) -> str:
    """DuckDB reads a path as a pattern, and a relative one perhaps as a URL."""
    return glob.escape(str(path.absolute()))


def _converted(column: Column) -> str:
    cell = f'"{column.name}"'
    conversion, wanted = _CONVERSIONS[column.type]
    empty = "NULL" if column.is_nullable else f"error('a row has no {column.name}')"
    wrong = f"error('{column.name} is \"' || {cell}[:40] || '\", and not {wanted}')"
    value = f"coalesce({conversion.format(cell)}, {wrong})"
    return f"CASE WHEN {cell} IS NULL THEN {empty} ELSE {value} END AS {cell}"
