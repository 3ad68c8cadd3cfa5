"""`parlour dataset`."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour_cli.errors import CommandError
from parlour_cli.parallel import MOST_JOBS, cores
from parlour_cli.printing import columns, plain, say

if TYPE_CHECKING:
    from parlour_cli.datasets.building import Tally

# As for `verify`: 1 is a failure, and 2 a mistyped command.
INCOMPLETE = 3

# Less than this, even of Parquet, is tabulated about as soon as another process could start.
_BYTES_A_JOB = 200_000
_KEY_BYTES = range(16, 4097)


class Format(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"


def dataset(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Exports (NDJSON, CSV or Parquet), in any order.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the tables.")],
    format: Annotated[Format, typer.Option(case_sensitive=False, help="Of the tables.")] = Format.PARQUET,
    views: Annotated[bool, typer.Option("--views", help="Add what the seat could see at each move.")] = False,
    public: Annotated[
        bool, typer.Option("--public", help="Finished games only, with no names, and pseudonyms for ids.")
    ] = False,
    key_file: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A secret, for pseudonyms that last.", show_default="a random one"),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_JOBS, metavar="N", help="Processes.", show_default="one for each core"),
    ] = None,
) -> None:
    """Turn exports into tables of games, seats and decisions, with no server.

    Exits with 0 if every game was used, 3 if the tables lack some, and 1 if nothing was written.
    """
    from parlour_cli.datasets.building import build
    from parlour_cli.exports.progress import progress
    from parlour_cli.local.stopping import StopSignals
    from parlour_replay import ReplayError
    from parlour_replay.datasets.publishing import Pseudonyms
    from parlour_replay.datasets.recipe import Recipe

    if key_file and not public:
        raise typer.BadParameter("--key-file needs --public. Without that, the tables hold real ids.")
    key = _read_key(key_file) if key_file else secrets.token_bytes(32) if public else None
    recipe = Recipe(views, Pseudonyms(key))
    jobs = jobs or _jobs_worth_starting(files)
    StopSignals()
    try:
        with progress("Tabulating") as report:
            tally = build(files, output, format.value, recipe, jobs, report, lambda it: say([it], err=True))
    except ReplayError as error:
        raise CommandError(plain(str(error))) from None
    say(_summary(tally, output, format))
    if tally.unusable or tally.damaged:
        say([f"The dataset is incomplete. Games that could not be used: {tally.unusable:,}."], err=True)
        raise typer.Exit(INCOMPLETE)


def _jobs_worth_starting(files: list[Path]) -> int:
    with suppress(OSError):  # Reading will name the cause.
        return min(cores(), 1 + sum(path.stat().st_size for path in files) // _BYTES_A_JOB)
    return 1


def _read_key(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            key = file.read(_KEY_BYTES.stop)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    # An editor may add a line end, or change it.
    if len(key) not in _KEY_BYTES or len(key.strip()) not in _KEY_BYTES:
        raise CommandError(
            f"The key in {path} must be {_KEY_BYTES.start} to {_KEY_BYTES[-1]:,} bytes long. "
            "`openssl rand -hex 32` prints a good one."
        )
    return key.strip()


def _summary(tally: "Tally", output: Path, format: Format) -> Iterator[str]:
    files = ((output / f"{table}.{format}", f"{count:,}") for table, count in tally.rows.items())
    yield from columns(("Table", "Rows"), files)
    if tally.withheld:
        yield f"Games left out because they are unfinished or still secret: {tally.withheld:,}."
