"""What an import tells its user: a warning for each guess and loss, or the reason that it stopped."""

from collections.abc import Iterable

from parlour_boards.design.wording import runs
from parlour_protocol.errors import Code, Refusal

# More than anyone reads, and few enough that the answer stays small.
MAX_WARNINGS = 200
_PLACES_NAMED = 4
# Values read from one file. Enough for fifty ordinary boards, and spent in a second or two.
_MOST_WORK = 150_000


def unreadable(cause: str, where: str = "") -> Refusal:
    return Refusal(Code.UNREADABLE_FILE, f"Cannot read {where or 'the file'}: {cause}.")


def quoted(value: object) -> str:
    """A value for a message: quoted, and cut short, as a file's values may be of any length."""
    text = str(value)
    return repr(text if len(text) <= 60 else f"{text[:57]}...")


def listed(items: Iterable[str], most: int = 30, joint: str = ", ") -> str:
    every = list(items)
    return joint.join(every[:most]) + (f" and {len(every) - most} more" if len(every) > most else "")


def spans(places: Iterable[int]) -> str:
    """Positions as text, such as "2, 4 to 7"."""
    return listed(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs(places))


class Notes:
    """An import's warnings and work budget.

    Warnings with the same text are merged, with the places that they concern.
    """

    def __init__(self, work: int = 0) -> None:
        self._places: dict[str, dict[str, None]] = {}
        self.work = work
        # The board being read, in a file that has several.
        self.board = ""
        # "2.000" is two or two thousand, which only the file's other numbers can settle.
        self.doubtful_dot: Refusal | None = None
        self.dots_group_thousands = False

    def warn(self, text: str, where: str = "") -> None:
        self.spend(1)
        places = self._places.setdefault(f"{self.board}: {text}" if self.board else text, {})
        if where:
            places[where] = None

    def spend(self, work: int) -> None:
        """Counts work against the budget, which bounds the time that a file of any shape can take."""
        self.work += work
        if self.work > _MOST_WORK:
            raise unreadable("it holds too much to import at once. Split it, or remove what is not a board")

    def warnings(self) -> list[str]:
        told = [
            f"{text} ({listed(places, _PLACES_NAMED, '; ')})." if places else f"{text}."
            for text, places in self._places.items()
        ]
        if len(told) > MAX_WARNINGS:
            told[MAX_WARNINGS:] = [f"There are {len(told) - MAX_WARNINGS} more warnings."]
        return told
