"""A foreign property's rents, in their order. A gap stays a gap, and is filled in with a warning."""

import re
from itertools import zip_longest

from parlour_boards.design.playable_board import USUAL_TERMS
from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign.columns import Fields
from parlour_boards.files.foreign.headings import OWNED_RENTS, STREET_RENTS
from parlour_boards.files.foreign.squares import Square
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.mapping import Unclear
from parlour_boards.files.notes import quoted, unreadable
from parlour_protocol.boards.definition import CityFields

Given = list[int | None]

_USUAL = CityFields().rents
_LEVELS = ("rent", *(f"rent_{n}" for n in range(1, 7)))
_MOST_LISTED = 32
# A utility's rent above this is a sum, as nobody charges so many times the dice.
_MOST_TIMES_THE_DICE = 20


class Rents:
    """Removes each rent from `fields` as it is used."""

    def __init__(self, square: Square, fields: Fields, survey: Survey) -> None:
        self._square, self._fields, self._survey = square, fields, survey

    def of_street(self, price: int) -> list[int]:
        given = self._square.rents = self._by_houses()
        rents: list[int] = []
        for level, rent in enumerate(given):
            if rent is None:
                self._warn("A street lacks some rents, which were scaled from its other rents or its price")
                rent = rents[-1] * _USUAL[level] // _USUAL[level - 1] if level else price // 10
                self._square.filled[STREET_RENTS[level]] = rent
            rents.append(rent)
        if rents != sorted(rents):
            self._warn("A street's rent falls as houses are added. Check its columns")
        return rents

    def by_number_owned(self, same_kind: int) -> list[int] | None:
        """A station's or a utility's rents, or None for the usual ones."""
        kind = self._square.kind
        if kind == "utility":
            self._read_multiples()
        given = self._by_number(same_kind)
        if kind == "utility" and next(filter(None, given), 0) > _MOST_TIMES_THE_DICE:
            self._warn("A utility charges by the dice, so its fixed rent was dropped")
            given = []
        self._square.rents = given
        rents = self._completed(given, same_kind) if given else None
        if not rents:
            self._warn(f"A {kind} has no rent, so the usual applies")
        played = rents or USUAL_TERMS[kind][1]
        for n, name in enumerate(OWNED_RENTS[:same_kind]):
            if n >= len(given) or given[n] is None:
                self._square.filled[name] = played[min(n, len(played) - 1)]
        return rents

    def _completed(self, given: Given, same_kind: int) -> list[int]:
        first = next(filter(None, given))
        if len(given) == 1 and same_kind > 1 and self._square.kind == "station":
            self._warn("A station has one rent, which was doubled for each further station owned")
            return [first * 2**n for n in range(min(same_kind, 8))]
        if len(given) == 1 and same_kind > 1:
            self._warn("A utility has one rent, read as a multiple of the dice, and 2.5 times that for two")
            return [first, first * 5 // 2]
        if len(given) < min(same_kind, len(OWNED_RENTS)):
            self._warn(f"A {self._square.kind} has {len(given)} rents, so the last applies to more owned")
        rents: list[int] = []
        for n, rent in enumerate(given):
            if rent is None:
                self._warn(f"A {self._square.kind}'s rents have a gap, which was filled in")
                after = next(filter(None, given[n:]))
                rent = min(2 * rents[-1], after) if rents else after // 2 ** given.index(after)
            rents.append(rent)
        return rents

    def _by_houses(self) -> Given:
        *rents, fifth, sixth = (self._take(name) for name in _LEVELS)
        hotel, where = self._take("rent_hotel"), self._square.where
        if sixth is not None:
            raise unreadable("it has a rent for a sixth building, and a street has five", where)
        if None not in (hotel, fifth) and hotel != fifth:
            raise unreadable("it has one rent for five houses and another for a hotel", where)
        rents.append(fifth if hotel is None else hotel)
        for name in ("rent_list", "rents", "house_rents"):
            if cell := self._fields.get(name):
                listed = self._aligned(name, cell, rents)
                for level, rent in enumerate(listed):
                    if rent is not None and rents[level] not in (None, rent):
                        cause = f"it gives {rent} for the rent that is {rents[level]} elsewhere"
                        raise self._contradiction(level, cause, cell)
                    rents[level] = rents[level] if rent is None else rent
        return rents

    def _contradiction(self, level: int, cause: str, listed: Cell) -> Exception:
        """Beside a list of rents, `hotel` is often what a hotel costs."""
        hotel = self._square.fields.get("rent_hotel")
        if level < 5 or not hotel or self._survey.columns[hotel.column].mapped:
            return unreadable(cause, listed.where)
        self._survey.unclear.add(hotel.column)
        return Unclear(f"{listed.where}: {cause}", [self._survey.entry("hotel_cost", hotel.column)])

    def _aligned(self, name: str, cell: Cell, others: Given) -> Given:
        """A street's list of rents, from the bare site's on."""
        listed = self._list(name)
        if len(listed) == 7 and listed[1] == 2 * (listed[0] or 0):
            self._warn("The second of seven rents was taken for that of a full set, and dropped")
            del listed[1]
        if name == "rent_list" and len(listed) == 5 and others[0] is None and others[5] is None:
            self._survey.unclear.add(cell.column)
            is_low = 7 * (listed[0] or 0) < (self._square.fields.get("price", cell).number or 0)
            raise Unclear(
                f"{cell.where}: 5 rents may start at the bare site (rents) or at one house (house_rents)",
                [self._survey.entry("rents" if is_low else "house_rents", cell.column)],
            )
        follows_base = name == "rent_list" and len(listed) < 6 and others[0] not in (None, listed[0])
        listed = [None] * (follows_base or name == "house_rents") + listed
        if len(listed) > len(STREET_RENTS):
            cause = (
                f"{len(listed)} rents cannot be matched to the six for a bare site, 1 to 4 houses and a hotel"
            )
            raise unreadable(cause, cell.where)
        return listed

    def _by_number(self, same_kind: int) -> Given:
        """A table shares its columns between streets and stations, so their rents run along any of them."""
        rents = [self._take(name) or None for name in _LEVELS]
        base, full_set = rents[0] or 0, (cell := self._fields.get("set_rent")) and cell.number
        if base and full_set and base < full_set and (full_set < rents[1] if rents[1] else same_kind == 2):
            rents.insert(1, self._take("set_rent"))
        rents = _trimmed(rents[1:] if rents[0] == rents[1] else rents, same_kind)
        listed = [rent or None for name in ("rent_list", "rents", "house_rents") for rent in self._list(name)]
        if listed := _trimmed(listed, same_kind):
            rents = listed if rents[:1] == listed[:1] else rents + listed
        owned = [self._take(name) or None for name in OWNED_RENTS]
        merged = [counted or rent for counted, rent in zip_longest(owned, rents)]
        return merged[: max((n for n, rent in enumerate(merged, 1) if rent), default=0)]

    def _read_multiples(self) -> None:
        """Parses a utility's rent that is given in words, such as "4x dice, or 10x"."""
        for name in (*_LEVELS, "rent_list", "rents"):
            cell = self._fields.get(name)
            if (
                cell
                and isinstance(cell.value, str)
                and re.search("(?i)[x\u00d7*]|dice|roll|times", cell.value)
            ):
                times = re.findall(
                    r"(?i)(?<!\d)(\d+) ?(?:[x\u00d7*]|times)|[x\u00d7*] ?(\d+)", cell.value[:200]
                )
                self._warn(f"The rent {quoted(cell.value)} was read for its multiples of the dice")
                del self._fields[name]
                multiples = [*self._list("rent_list"), *("".join(each) for each in times)]
                self._fields["rent_list"] = cell._replace(value=multiples)

    def _list(self, name: str) -> Given:
        if (cell := self._fields.pop(name, None)) is None:
            return []
        if len(entries := cell.entries()) > _MOST_LISTED:
            raise unreadable(f"it lists more than {_MOST_LISTED} rents", cell.where)
        return [None if entry.is_none else entry.money(self._survey.notes) for entry in entries]

    def _take(self, name: str) -> int | None:
        return self._fields.pop(name).money(self._survey.notes) if name in self._fields else None

    def _warn(self, warning: str) -> None:
        self._survey.notes.warn(warning, quoted(self._square.title))


def _trimmed(rents: Given, same_kind: int) -> Given:
    """Without blanks at the end, nor the one for none owned, nor more if the rest are enough."""
    filled = [n for n, rent in enumerate(rents) if rent]
    if not filled:
        return []
    start = filled[0] if filled[-1] - filled[0] + 1 >= same_kind else min(filled[0], 1)
    return rents[start : filled[-1] + 1]
