"""Searches the columns that went unused for those that could hold what some squares lack."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign.columns import Record
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.mapping import Unclear
from parlour_boards.files.notes import quoted

R = TypeVar("R", bound=Record)


def fitting(records: Sequence[R], fits: Callable[[R, Cell], bool | None]) -> list[int]:
    """The unused columns whose values fit at least half of these rows that have one. None is no vote."""
    votes: dict[int, list[bool]] = defaultdict(list)
    for record in records:
        for number, cell in record.spare.items():
            if (vote := fits(record, cell)) is not None:
                votes[number].append(vote)
    return sorted(number for number, cast in votes.items() if 2 * sum(cast) >= len(cast))


def texts(number: int, records: Sequence[Record]) -> list[str]:
    """What an unused column holds in these rows."""
    return [str(record.spare[number].value) for record in records if number in record.spare]


def question(
    what: str, lacking: Sequence[Record], found: Collection[int], suggested: dict[int, str], survey: Survey
) -> Unclear:
    """Asks whether the columns `found` hold what these rows lack."""
    survey.unclear.update(found)
    first = quoted(name) if (name := lacking[0].text("name")) else lacking[0].where
    more = f" and {len(lacking) - 1} more" if len(lacking) > 1 else ""
    return Unclear(
        f"{survey.names(found, ' or ')} may hold the {what} of {first}{more}",
        [survey.entry(meaning, number) for number, meaning in sorted(suggested.items())],
    )
