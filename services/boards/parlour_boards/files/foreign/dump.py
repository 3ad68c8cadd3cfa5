"""The records of a Django dump, and the links between them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from parlour_boards.files.cells import Cell
from parlour_boards.files.notes import Notes, listed, quoted, unreadable
from parlour_boards.files.words import normalised, words
from parlour_protocol.boards.definition import CityFields, Header, TileFields

_ROW = {"board", "position", "tile", "city", "override_action"}
_KEPT = {
    "board": set(Header.model_fields),
    "tile": set(TileFields.model_fields),
    "city": {"tile", *CityFields.model_fields},
    "boardtile": _ROW,
    "boardposition": _ROW,
}
_NAMES = {normalised(name): name for names in _KEPT.values() for name in names} | {
    f"{link}id": link for link in ("board", "tile", "city")
}


@dataclass(eq=False)
class Record:
    path: str
    fields: dict[str, Any]

    def cell(self, name: str) -> Cell:
        return Cell(self.fields.get(name), f"{self.path}.{name}")

    @cached_property
    def weight(self) -> int:
        """The work that a copy of this record costs. Many boards may share one large tile."""
        return len(repr(self.fields)) // 50


def recognises(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and {"model", "fields"} <= set(map(normalised, first))


class Dump:
    def __init__(self, entries: list[Any], path: str, notes: Notes) -> None:
        self._notes = notes
        self._records: dict[str, dict[str, Record]] = {model: {} for model in _KEPT}
        others: Counter[str] = Counter()
        for n, entry in enumerate(entries):
            at = f"{path}[{n}]"
            parts = {key.lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
            if not isinstance(parts.get("model"), str) or not isinstance(parts.get("fields"), dict):
                raise unreadable("a dump's record must have a model and fields", at)
            model = "".join(words(parts["model"].rpartition(".")[2]))
            if model not in _KEPT:
                others[parts["model"]] += 1
                continue
            record = Record(f"{at}.fields", self._known(model, parts["fields"]))
            key = at if parts.get("pk") is None else self._key(Cell(parts["pk"], f"{at}.pk"))
            if self._records[model].setdefault(key, record) is not record:
                raise unreadable(f"another {model} has the pk {quoted(key)}", at)
        if others:
            notes.warn(
                f"Other records were dropped: {listed(f'{n} of {quoted(m)}' for m, n in others.items())}"
            )
        self.boards = list(self._records["board"].values())
        if not self.boards:
            raise unreadable("the dump has no board record. Dump the whole game app", path)
        self._unused = dict.fromkeys((*self._records["tile"].values(), *self._records["city"].values()))
        self._rows: dict[tuple[Record | None, str], list[Record]] = {}
        for model in ("boardtile", "boardposition"):
            for row in self._records[model].values():
                if (board := self.linked(row, "board")) is None:
                    raise unreadable("it names no board", row.path)
                self._rows.setdefault((board, model), []).append(row)
        self._cities: dict[str, Record] = {}
        for city in self._records["city"].values():
            if self._cities.setdefault((self._find(city, "tile") or city).path, city) is not city:
                raise unreadable("another city has the same tile", city.path)

    def rows_of(self, board: Record, model: str) -> list[Record]:
        return self._rows.get((board, model), [])

    def linked(self, record: Record, model: str) -> Record | None:
        return self._used(self._find(record, model))

    def city_of(self, tile: Record) -> Record | None:
        return self._used(self._cities.get(tile.path))

    def report_unused(self) -> None:
        for record in self._unused:
            self._notes.warn("A tile or city that stands on no board was dropped", record.path)

    def _used(self, record: Record | None) -> Record | None:
        if record:
            self._unused.pop(record, None)
        return record

    def _find(self, record: Record, model: str) -> Record | None:
        cell = record.cell(model)
        if cell.is_blank:
            return None
        if (found := self._records[model].get(self._key(cell))) is None:
            raise unreadable(f"the dump has no {model} {quoted(cell.value)}", cell.where)
        return found

    def _key(self, cell: Cell) -> str:
        return cell.text().removesuffix(".0")

    def _known(self, model: str, given: dict[str, Any]) -> dict[str, Any]:
        fields = {}
        for key, value in given.items():
            if (name := _NAMES.get(normalised(key))) in _KEPT[model]:
                fields[name or key] = value
            else:
                self._notes.warn(f"The field {quoted(key)} was dropped", model)
        return fields
