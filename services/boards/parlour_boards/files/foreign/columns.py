"""Matches a column's heading, or a JSON key, to a field of a square."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import kinds
from parlour_boards.files.notes import Notes, listed, quoted, unreadable
from parlour_boards.files.table import MAX_COLUMNS, Row
from parlour_boards.files.words import Vocabulary, words

_SURE = Vocabulary(
    {
        "title": "name title label displayname nom nombre nome naam",
        "type": "type kind class category typ tipo",
        "position": "position pos index idx boardposition boardindex posicion posizione positie",
        "group": "group colorgroup set colorset monopoly groupname suit family gruppe groupe grupo",
        "price": "price cost purchaseprice purchasecost purchase buyprice buycost buy baseprice listprice "
        "costbuy pricebuy preis kaufpreis prix precio prezzo preco prijs",
        "mortgage": "mortgage mortgagevalue mortgageprice mortgageamount "
        "mortgagecost hypothek hypotheque hipoteca",
        "rent": "rent baserent rentbase rental basicrent siterent rentsite "
        "rentnohouse nohouse unimprovedrent "
        "rentunimproved siteonly rentsiteonly rentdefault miete loyer alquiler renta aluguel huur",
        "rents": "rents rentlevels renttable rentlist rentschedule rentvalues rentprices multipliedrent "
        "houserents houserent renthouse rentarray renttiers multipliers rentmultipliers",
        "rent_hotel": "renthotel hotelrent hotel rent1hotel 1hotel 1hotelrent",
        "house_cost": "housecost houseprice costhouse pricehouse buildcost buildprice pricebuild costbuild "
        "buildingcost buildingprice costbuilding upgradecost upgradeprice improvementcost hauspreis",
        "hotel_cost": "hotelcost hotelprice costhotel pricehotel hotelpreis",
        "amount": "tax taxamount amount fee fine taxvalue penalty salary",
        "description": "description desc",
        "country": "country nation",
        "action": "action",
    }
)
# These count only where no surer column has a value.
_LIKELY = Vocabulary(
    {
        "title": "text caption",
        "type": "subtype cardtype",
        "group": "color groupcolor groupid groupnumber district neighborhood "
        "neighbourhood region farbe couleur",
        "price": "value worth",
        "house_cost": "house build",
        "description": "notes note comment details pricetext",
        "link": "ref",
        # Their values decide what these are.
        "vague": "id key slug code number no nr num order location place slot step "
        "sequence space square tile "
        "field cell spot property street city deed feld case casilla",
    }
)
_OWNERS = re.compile(r"^(?:space|square|tile|field|cell|property|street|city|deed|board|land)")
_FILLERS = {"with", "w", "of", "the", "per", "for", "to", "a", "in", "usd", "gbp", "eur", "dollars", "pounds"}
_REPLACEMENTS = {"colour": "color", "houses": "house", "hotels": "hotel", "with": ""} | {
    word: str(n) for n, word in enumerate(("zero", "one", "two", "three", "four", "five"))
}
_RESPELT = re.compile("|".join(_REPLACEMENTS))
_BUILT = "(?:rent|house|build(?:ings?)?|level|lvl|tier|miete|haus|hauser|loyer|maisons?|casas?|h|r)*"
_LEVEL = re.compile(rf"(?!\d$){_BUILT}([0-6]){_BUILT}")
_OWNED = re.compile(r"(?:rent)?([1-4])(?:railroad|station|rr|owned)s?(?:owned|rent)?")


class FieldMatch(NamedTuple):
    """The field that a heading stands for. Where two columns give one field, the lower `uncertainty` wins."""

    field: str
    uncertainty: int = 0


@lru_cache(maxsize=4096)
def match_field(heading: str) -> FieldMatch | None:
    if heading.strip() == "#":
        return FieldMatch("vague", 1)
    plain = "".join(word for word in words(heading) if word not in _FILLERS)
    plain = _RESPELT.sub(lambda found: _REPLACEMENTS[found[0]], plain)
    bare = _OWNERS.sub("", plain)
    if level := _LEVEL.fullmatch(bare):
        return FieldMatch({"0": "rent"}.get(level[1], f"rent_{level[1]}"))
    if owned := _OWNED.fullmatch(bare):
        return FieldMatch(f"owned_{owned[1]}")
    for uncertainty, find in enumerate((_SURE.exact, _LIKELY.exact, _SURE.near)):
        if field := find(plain) or find(bare):
            return FieldMatch(field, uncertainty)
    # "rent.set.price" is not the price, so only a wrapper that means nothing is looked into.
    outer, _, inner = heading.partition(".")
    if inner and (match_field(outer) or FieldMatch("vague")).field in ("vague", "description"):
        return (found := match_field(inner)) and FieldMatch(found.field, found.uncertainty + 3)
    return None


Fields = dict[str, Cell]
_LOWER = {FieldMatch(f"rent_{n + 1}"): FieldMatch(f"rent_{n}" if n else "rent") for n in range(6)}


def classify(rows: Sequence[Row], noun: str, notes: Notes) -> list[Fields]:
    """Each row's cells, keyed by field. `noun` is "column" or "field", for warnings."""
    columns: dict[str, list[Cell]] = {}
    for row in rows:
        for heading, cell in row.cells:
            columns.setdefault(heading, []).append(cell)
        if len(columns) > 2 * MAX_COLUMNS:
            raise unreadable(f"the squares have more than {2 * MAX_COLUMNS} different fields", row.where)
    matches = {heading: _refined(heading, cells) for heading, cells in columns.items()}
    given = {found.field for found in matches.values() if found}
    if "rent" not in given and ("rent_6" in given or {"rent_5", "rent_hotel"} <= given):
        notes.warn("Rents are numbered from 1, so the first was taken for that of the bare site")
        matches = {heading: found and _LOWER.get(found, found) for heading, found in matches.items()}
    used: set[str] = set()
    every = [_fields(row, matches, "position" in given, used, notes) for row in rows]
    for heading, found in matches.items():
        if found and found.uncertainty and heading in used and found.field not in ("id", "link"):
            read_as = {"number": "position", "title": "name"}.get(found.field, found.field.replace("_", " "))
            notes.warn(f"The {noun} {quoted(heading)} was taken for the {read_as}")
    if dropped := [quoted(heading) for heading in columns if heading not in used]:
        notes.warn(f"These {noun}s were dropped: {listed(dropped, 2 * MAX_COLUMNS)}")
    return every


def _refined(heading: str, cells: Iterable[Cell]) -> FieldMatch | None:
    found = match_field(heading)
    values = [cell.value for cell in cells if not cell.is_blank]
    if not found or not values or all(isinstance(value, bool) for value in values):
        return None
    texts = [str(value)[:80] for value in values]
    are_numbers = all(re.fullmatch(r"\d+([.,]0+)?", text) for text in texts)
    if found == FieldMatch("house_cost", 1):
        if isinstance(values[0], list):
            return FieldMatch("rents", 1)
        # So few are houses built, not their cost.
        return None if set(texts) <= set("012345") else found
    if found.field == "group" and all(re.fullmatch(r"#[0-9a-fA-F]{3,6}", text) for text in texts):
        return FieldMatch("color")
    if found.field != "vague":
        return found
    last = "".join(words(heading)[-1:])
    if (
        last == "id"
        and len(words(heading)) > 1
        and words(heading)[0] in ("property", "deed", "street", "city")
    ):
        return FieldMatch("link")
    if are_numbers:
        return (
            FieldMatch("number", found.uncertainty + (last == "id"))
            if len(set(texts)) == len(texts)
            else None
        )
    if last in ("id", "key", "slug", "code"):
        return FieldMatch("id", found.uncertainty)
    is_type = sum(kinds.of_type(text) is not None for text in texts) > 0.75 * len(texts)
    return FieldMatch("type" if is_type else "title", found.uncertainty)


def _fields(
    row: Row, matches: dict[str, FieldMatch | None], has_positions: bool, used: set[str], notes: Notes
) -> Fields:
    fields: Fields = {}
    uncertainties: dict[str, int] = {}
    known = [(found, heading, cell) for heading, cell in row.cells if (found := matches[heading])]
    for (field, uncertainty), heading, cell in sorted(known, key=lambda each: each[0].uncertainty):
        if (cell.is_blank and field != "title") or (field == "number" and has_positions):
            continue
        if field == "rent" and isinstance(cell.value, list):
            field = "rents"
        if field not in fields:
            fields[field], uncertainties[field] = cell, uncertainty
            used.add(heading)
        elif str(cell.value) == str(fields[field].value):
            continue
        elif field == "type" and kinds.of_type(str(fields[field].value)) in ("other", "card"):
            fields[field] = cell
            used.add(heading)
        elif uncertainty == uncertainties[field] and field not in ("description", "id", "number", "type"):
            cause = (
                f"it gives the {field.replace('_', ' ')} as {quoted(cell.value)}, but {fields[field].where}"
            )
            raise unreadable(f"{cause} gives {quoted(fields[field].value)}. Remove or rename one", cell.where)
        elif heading in used:
            notes.warn(f"{quoted(heading)} was dropped where something else gives the {field}", row.where)
    return fields
