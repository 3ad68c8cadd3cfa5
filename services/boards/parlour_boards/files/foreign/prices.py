"""A foreign square's prices, taxes and salary. Missing ones are derived, with a warning."""

import re
from collections.abc import Collection
from typing import Any

from parlour_boards.design.playable_board import DEFAULT_SALARY
from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign.rents import Rents
from parlour_boards.files.foreign.squares import Square
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.notes import listed, quoted
from parlour_protocol.boards.definition import CityFields

_USUAL = CityFields()
_CITY_RENTS = ("rent_base", "rent_house_1", "rent_house_2", "rent_house_3", "rent_house_4", "rent_hotel")
_SUM = re.compile(r"price|mortgage|amount|.*rent.*|owned_\d|.*_cost")


class Prices:
    """Reads a square's amounts. Each is removed as it is used, so that `finish` can warn of the rest."""

    def __init__(self, square: Square, survey: Survey) -> None:
        self.square, self.fields, self.notes = square, dict(square.fields), survey.notes
        self._rents = Rents(square, self.fields, survey)

    def street(self) -> dict[str, Any]:
        price = self._or("price", _USUAL.base_price, f"price, so it costs {_USUAL.base_price}")
        house = self._or("house_cost", _USUAL.house_cost, f"house cost, so it is {_USUAL.house_cost}")
        group = self.square.text("group") or self.square.text("color")
        if not group:
            self._warn("A street has no group, so it is a set by itself")
            self.square.filled["group"] = ""
        return dict(zip(_CITY_RENTS, self._rents.of_street(price), strict=True)) | {
            "color_group": " ".join(group.split()),
            "country": self.square.text("country"),
            "base_price": price,
            "mortgage_value": self._or("mortgage", price // 2, "mortgage value, so it is half the price"),
            "house_cost": house,
            "hotel_cost": self._or("hotel_cost", house, "hotel cost, so it is that of a house"),
        }

    def ownable(self, same_kind: int) -> dict[str, Any]:
        """The action of a station or a utility. `same_kind` is how many of its kind the board has."""
        price, mortgage = self._take("price") or None, self._take("mortgage") or None
        if not price:
            self._warn(f"A {self.square.kind} has no price, so the usual applies")
            self.square.filled["price"] = None
        if not mortgage:
            self.square.filled["mortgage"] = price and price // 2
        rents = self._rents.by_number_owned(same_kind)
        return {
            "type": "ownable",
            "kind": self.square.kind,
            "price": price,
            "mortgage_value": mortgage,
            "rents": rents,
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
            f"{self.square.title} {self.square.text('description')}",
        ):
            amount = Cell(found[1], self.square.where).money(self.notes)
            self._warn(f"A tax has no amount, so {amount} was taken from its text")
        else:
            amount = 100 if re.search("(?i)lux|super", self.square.title) else 200
            self._warn(f"A tax has no amount, so it is {amount}")
            self.square.filled["amount"] = amount
        return {"type": "pay", "amount": amount}

    def salary(self, placeholders: Collection[object]) -> dict[str, Any] | None:
        """The start's action. A file may give the salary as a price, or as a rent that is negative.

        `placeholders` are what its squares with no price or rent have in their place.
        """
        for name in ("amount", "rent", "price"):
            cell = self.fields.get(name)
            if cell and cell.number and (name == "amount" or cell.value not in placeholders):
                amount = abs(self.fields.pop(name).integer(self.notes))
                if name != "amount":
                    self._warn(
                        f"The start's {name}, {quoted(cell.value)}, was taken for a salary of {amount}"
                    )
                if name == "amount" or amount != DEFAULT_SALARY:
                    return {"type": "collect", "amount": amount}
        return None

    def finish(self) -> None:
        for name in filter(_SUM.fullmatch, self.fields):
            if name == "set_rent" and self.square.kind == "street":
                if self.fields[name].number != 2 * (self.square.rents[0] or 0):
                    self._warn("The rent for a full set was dropped, as a game doubles the bare site's")
            elif self.square.has(name):
                self._warn(f"The {name.replace('_', ' ')} was dropped, as this kind of square has none")

    def _take(self, name: str) -> int | None:
        return self.fields.pop(name).money(self.notes) if name in self.fields else None

    def _or(self, name: str, usual: int, lack: str) -> int:
        if (given := self._take(name)) is None:
            self._warn(f"A street has no {lack}")
            self.square.filled[name] = usual
        return usual if given is None else given

    def _warn(self, warning: str) -> None:
        self.notes.warn(warning, quoted(self.square.title))
