"""One value of a file, with where it stood, read as text or as a whole number."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from parlour_boards.files.notes import Notes, quoted, unreadable

_NOTHING = {"", "-", "--", "\u2013", "\u2014", "none", "null", "nil", "n/a", "#n/a", "na"}
_CURRENCY = r"(?:(?:us|[acr])?[$£€¥₹₩₽¤₪₺₦₱]|usd|gbp|eur|chf|inr|rs\.?|kr\.?|zł|dollars?|pounds?|euros?)"
_AMOUNT = re.compile(
    rf"([-+]?)\s*(?:{_CURRENCY}|m)?\s*([-+]?)(\d[\d.,' ]*?)(?:[.,]-)?\s*(k|m|e\+?\d\d?)?\s*{_CURRENCY}?",
    re.ASCII,
)
# Each is how the whole part may be written, and the decimal mark that goes with it.
_NOTATIONS = [
    re.compile(rf"({whole})(?:{mark}(\d*))?")
    for whole, mark in (
        (r"[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+", r"\."),
        (r"[1-9]\d{0,2}(?:\.\d{3})+", ","),
        (r"\d{1,3}(?:[' ]\d{3})+|\d+", "[.,]"),
    )
]
_PLAIN_MARKS = str.maketrans("\xa0\u202f\u2009\u2019\u2212", "   '-")
_LARGEST = 2**53


class Cell(NamedTuple):
    value: Any
    where: str
    # Counted from 1. A key of the squares in JSON has a number too.
    column: int = 0

    @property
    def is_blank(self) -> bool:
        """Empty, or one of the ways in which people write "nothing"."""
        if isinstance(self.value, str):
            return self.value.strip().lower() in _NOTHING
        return self.value is None or self.value in ([], {})

    @property
    def is_none(self) -> bool:
        """Blank, or the -1 that programs write for "none"."""
        return self.is_blank or self.value in (-1, "-1", "-1.0")

    @property
    def number(self) -> float | None:
        """The number that it holds, if any, for a look that warns of nothing."""
        number = self._number(Notes())
        return float(number) if number is not None and -_LARGEST < number < _LARGEST else None

    def entries(self) -> list["Cell"]:
        """The values of a list, or of one written as text.

        Commas separate only where nothing else does, as they also group thousands.
        """
        if isinstance(self.value, list):
            return [self._replace(value=value) for value in self.value[:40]]
        inner = str(self.value).strip("[](){} ")
        separator = next((each for each in (r"[;|/]", r",\s", ",") if re.search(each, inner)), r"\s+")
        return [self._replace(value=value) for value in re.split(separator, inner, maxsplit=40)]

    def text(self) -> str:
        if isinstance(self.value, dict | list | bool):
            raise unreadable(f"{quoted(self.value)} is not text", self.where)
        return "" if self.value is None else str(self.value).strip()

    def integer(self, notes: Notes) -> int:
        number = self._number(notes)
        if number is None:
            raise unreadable(f"{quoted(self.value)} is not a number", self.where)
        if not -_LARGEST < number < _LARGEST:
            raise unreadable(f"{quoted(self.value)} is too large", self.where)
        if number != int(number):
            raise unreadable(f"{quoted(self.value)} is not a whole number", self.where)
        return int(number)

    def money(self, notes: Notes) -> int:
        amount = self.integer(notes)
        if not 0 <= amount <= 1_000_000_000:
            raise unreadable(f"{quoted(self.value)} is not a sum from 0 to 1,000,000,000", self.where)
        return amount

    def _number(self, notes: Notes) -> int | float | Decimal | None:
        if not isinstance(self.value, str):
            return self.value if type(self.value) in (int, float) else None
        if len(self.value) > 60:
            return None
        if self.value.isdecimal():
            return int(self.value)
        written = " ".join(self.value.translate(_PLAIN_MARKS).lower().split()).removeprefix("'")
        if written.startswith("(") and written.endswith(")"):
            written = f"-{written[1:-1]}"
        written = re.sub(r"^(.*\d)-$", r"-\1", written)
        if not (found := _AMOUNT.fullmatch(written)):
            return None
        sign, digits, scale = found[1] + found[2], found[3].strip(), found[4]
        notations = _NOTATIONS[2:] if scale else _NOTATIONS
        if not (parts := next(filter(None, (each.fullmatch(digits) for each in notations)), None)):
            return None
        if "." in parts[1] or ("," in digits and "," not in parts[1]):
            self._note_dot(digits, notes)
        if scale in ("k", "m"):
            notes.warn("A k or an M after a number was read as thousands or millions", self.where)
        exponent = {"k": "e3", "m": "e6"}.get(scale, scale or "")
        whole = re.sub(r"\D", "", parts[1])
        return Decimal(f"{'-' * ('-' in sign)}{whole}.{parts[2] or 0}{exponent}")

    def _note_dot(self, digits: str, notes: Notes) -> None:
        if "." in digits:
            notes.warn("A dot before three digits was read as a thousands separator", self.where)
        if re.fullmatch(r"\d+\.000", digits):
            cause = f"{quoted(self.value)} may be {digits[:-4]} or {digits[:-4]}000. Write it with no dot"
            notes.doubtful_dot = notes.doubtful_dot or unreadable(cause, self.where)
        else:
            notes.dots_group_thousands = True
