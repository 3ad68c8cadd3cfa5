"""A foreign square's prices, rents and taxes. Missing ones are derived, with a warning."""

import re
from typing import Any

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign.squares import Square, text
from parlour_boards.files.notes import Notes, listed, quoted, unreadable
from parlour_protocol.boards.definition import CityFields

_USUAL = CityFields()
_RENTS = ("rent_base", "rent_house_1", "rent_house_2", "rent_house_3", "rent_house_4", "rent_hotel")
_LEVELS = ("rent", *(f"rent_{n}" for n in range(1, 7)))
_OWNED = tuple(f"owned_{n}" for n in range(1, 5))
_SUMS = ("price", "mortgage", "rents", "rent_hotel", "house_cost", "hotel_cost", "amount", *_LEVELS, *_OWNED)
# A utility's rent above this is a sum, as nobody charges so many times the dice.
_MOST_TIMES_THE_DICE = 20


class Prices:
    """Reads a square's amounts. Each is removed as it is used, so that `finish` can warn of the rest."""

    def __init__(self, square: Square, notes: Notes) -> None:
        self.square, self.fields, self.notes = square, dict(square.fields), notes

    def street(self) -> dict[str, Any]:
        price = self._or("price", _USUAL.base_price, f"price, so it costs {_USUAL.base_price}")
        house = self._or("house_cost", _USUAL.house_cost, f"house cost, so it is {_USUAL.house_cost}")
        given = self._street_rents()
        if None in given:
            self._warn("A street lacks some rents, which were scaled from its other rents or its price")
        rents: list[int] = []
        for level, rent in enumerate(given):
            scaled = rents[-1] * _USUAL.rents[level] // _USUAL.rents[level - 1] if level else price // 10
            rents.append(scaled if rent is None else rent)
        if rents != sorted(rents):
            self._warn("A street's rent falls as houses are added. Check its columns")
        group = text(self.fields, "group") or text(self.fields, "color")
        if not group:
            self._warn("A street has no group, so it is a set by itself")
        return dict(zip(_RENTS, rents, strict=True)) | {
            "color_group": " ".join(group.split()),
            "country": text(self.fields, "country"),
            "base_price": price,
            "mortgage_value": self._or("mortgage", price // 2, "mortgage value, so it is half the price"),
            "house_cost": house,
            "hotel_cost": self._or("hotel_cost", house, "hotel cost, so it is that of a house"),
        }

    def ownable(self, same_kind: int) -> dict[str, Any]:
        """The action of a station or a utility. `same_kind` is how many of its kind the board has."""
        kind = self.square.kind
        if kind == "utility":
            self._multiples()
        price, mortgage = self._take("price") or None, self._take("mortgage") or None
        rents = [rent for name in (*_LEVELS, *_OWNED) if (rent := self._take(name))]
        if more := [rent for rent in self._list() if rent]:
            rents = more if rents[:1] == more[:1] else rents + more
        elif len(rents) > 1 and rents[0] == rents[1]:
            del rents[0]
        if kind == "utility" and rents and rents[0] > _MOST_TIMES_THE_DICE:
            self._warn("A utility charges by the dice, so its fixed rent was dropped")
            rents = []
        if len(rents) == 1 and same_kind > 1 and kind == "station":
            self._warn("A station has one rent, which was doubled for each further station owned")
            rents = [rents[0] * 2**n for n in range(min(same_kind, 8))]
        elif len(rents) == 1 and same_kind > 1:
            self._warn("A utility has one rent, read as a multiple of the dice, and 2.5 times that for two")
            rents.append(rents[0] * 5 // 2)
        if lacking := [name for name, value in (("price", price), ("rent", rents)) if not value]:
            self._warn(f"A {kind} has no {' or '.join(lacking)}, so the usual applies")
        return {
            "type": "ownable",
            "kind": kind,
            "price": price,
            "mortgage_value": mortgage,
            "rents": rents or None,
        }

    def tax(self) -> dict[str, Any]:
        """A tax's action. Its amount is the first given of the amount, the rent and the price."""
        sums = {
            name: abs(self.fields.pop(name).integer(self.notes))
            for name in ("amount", "rent", "price")
            if name in self.fields
        }
        given = [(name, amount) for name, amount in sums.items() if amount]
        if given:
            name, amount = given[0]
            if others := [f"{other} {sum_}" for other, sum_ in given if sum_ != amount]:
                self._warn(f"A tax has {name} {amount} but {listed(others)}, and {amount} was taken")
        elif found := re.search(
            r"(?i)(?:[$£€]|pay )(\d(?:[\d,.]*\d)?)(?![\d%])",
            f"{self.square.title} {text(self.fields, 'description')}",
        ):
            amount = Cell(found[1], self.square.where).money(self.notes)
            self._warn(f"A tax has no amount, so {amount} was taken from its text")
        else:
            amount = 100 if re.search("(?i)lux|super", self.square.title) else 200
            self._warn(f"A tax has no amount, so it is {amount}")
        return {"type": "pay", "amount": amount}

    def salary(self) -> dict[str, Any] | None:
        amount = self._take("amount")
        return {"type": "collect", "amount": amount} if amount else None

    def finish(self) -> None:
        for name in _SUMS:
            if name in self.fields and re.search("[1-9]", str(self.fields[name].value)):
                self._warn(f"The {name.replace('_', ' ')} was dropped, as this kind of square has none")

    def _street_rents(self) -> list[int | None]:
        rents = [self._take(name) for name in _LEVELS]
        hotel = self._take("rent_hotel")
        if rents[6] is not None:
            raise unreadable("it has a rent for a sixth building, and a street has five", self.square.where)
        if hotel is not None and rents[5] not in (None, hotel):
            raise unreadable("it has one rent for five houses and another for a hotel", self.square.where)
        rents[5:] = [rents[5] if hotel is None else hotel]
        if "rents" not in self.fields:
            return rents
        where, given = self.fields["rents"].where, self._list()
        if len(given) == 7 and given[1] == 2 * given[0]:
            self._warn("The second of seven rents was taken for that of a full set, and dropped")
            del given[1]
        first = int(rents[0] is not None and len(given) < 6 and given[0] != rents[0])
        if len(given) > 6 or (len(given) == 5 and rents[0] is None and rents[5] is None):
            cause = (
                f"{len(given)} rents cannot be matched to the six for a bare site, 1 to 4 houses and a hotel"
            )
            raise unreadable(cause, where)
        for level, rent in enumerate(given, first):
            if rents[level] not in (None, rent):
                raise unreadable(f"it gives {rent} for the rent that is {rents[level]} elsewhere", where)
            rents[level] = rent
        return rents

    def _multiples(self) -> None:
        """Parses a utility's rent that is given in words, such as "4x dice, or 10x"."""
        for name in (*_LEVELS, "rents"):
            cell = self.fields.get(name)
            if (
                cell
                and isinstance(cell.value, str)
                and re.search("(?i)[x\u00d7*]|dice|roll|times", cell.value)
            ):
                times = re.findall(
                    r"(?i)(?<!\d)(\d+) ?(?:[x\u00d7*]|times)|[x\u00d7*] ?(\d+)", cell.value[:200]
                )
                self._warn(f"The rent {quoted(cell.value)} was read for its multiples of the dice")
                del self.fields[name]
                earlier = self._list()
                self.fields["rents"] = Cell([*earlier, *("".join(each) for each in times)], cell.where)

    def _list(self) -> list[int]:
        if (cell := self.fields.pop("rents", None)) is None:
            return []
        values = cell.value if isinstance(cell.value, list) else _split(cell.text())
        if len(values) > 32:
            raise unreadable("it lists more than 32 rents", cell.where)
        return [Cell(value, cell.where).money(self.notes) for value in values]

    def _take(self, name: str) -> int | None:
        if (
            name == "rent"
            and name in self.fields
            and "rents" not in self.fields
            and len(_split(self.fields[name].text())) > 3
        ):
            self.fields["rents"] = self.fields.pop(name)
        return self.fields.pop(name).money(self.notes) if name in self.fields else None

    def _or(self, name: str, usual: int, lack: str) -> int:
        if (given := self._take(name)) is None:
            self._warn(f"A street has no {lack}")
        return usual if given is None else given

    def _warn(self, warning: str) -> None:
        self.notes.warn(warning, quoted(self.square.title))


def _split(written: str) -> list[str]:
    """A list in one cell. Commas separate only where nothing else does, as they also group thousands."""
    inner = written.strip("[](){} ")
    separator = next((each for each in (r"[;|/]", r",\s", ",") if re.search(each, inner)), r"\s+")
    return re.split(separator, inner, maxsplit=40)
