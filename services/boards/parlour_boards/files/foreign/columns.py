"""What a column's heading, or a JSON key, says of a square."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import kinds
from parlour_boards.files.notes import Notes, listed, shown, unreadable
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
_PLAINER = {"colour": "color", "houses": "house", "hotels": "hotel", "with": ""} | {
    word: str(n) for n, word in enumerate(("zero", "one", "two", "three", "four", "five"))
}
_RESPELT = re.compile("|".join(_PLAINER))
_BUILT = "(?:rent|house|build(?:ings?)?|level|lvl|tier|miete|haus|hauser|loyer|maisons?|casas?|h|r)*"
_LEVEL = re.compile(rf"(?!\d$){_BUILT}([0-6]){_BUILT}")
_OWNED = re.compile(r"(?:rent)?([1-4])(?:railroad|station|rr|owned)s?(?:owned|rent)?")


class Meaning(NamedTuple):
    """Where two columns give one field, that with the lower `doubt` counts."""

    field: str
    doubt: int = 0


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning | None:
    if heading.strip() == "#":
        return Meaning("vague", 1)
    plain = "".join(word for word in words(heading) if word not in _FILLERS)
    plain = _RESPELT.sub(lambda found: _PLAINER[found[0]], plain)
    bare = _OWNERS.sub("", plain)
    if level := _LEVEL.fullmatch(bare):
        return Meaning({"0": "rent"}.get(level[1], f"rent_{level[1]}"))
    if owned := _OWNED.fullmatch(bare):
        return Meaning(f"owned_{owned[1]}")
    for doubt, find in enumerate((_SURE.exact, _LIKELY.exact, _SURE.near)):
        if field := find(plain) or find(bare):
            return Meaning(field, doubt)
    # "rent.set.price" is not the price, so only a wrapper that means nothing is looked into.
    outer, _, inner = heading.partition(".")
    if inner and (meaning(outer) or Meaning("vague")).field in ("vague", "description"):
        return (found := meaning(inner)) and Meaning(found.field, found.doubt + 3)
    return None


Fields = dict[str, Cell]
_LOWER = {Meaning(f"rent_{n + 1}"): Meaning(f"rent_{n}" if n else "rent") for n in range(6)}


def sort(rows: Sequence[Row], noun: str, notes: Notes) -> list[Fields]:
    """Each row's cells by what they mean. `noun` is "column" or "field"."""
    columns: dict[str, list[Cell]] = {}
    for row in rows:
        for heading, cell in row.cells:
            columns.setdefault(heading, []).append(cell)
        if len(columns) > 2 * MAX_COLUMNS:
            raise unreadable(f"the squares have more than {2 * MAX_COLUMNS} different fields", row.where)
    meanings = {heading: _refined(heading, cells) for heading, cells in columns.items()}
    given = {found.field for found in meanings.values() if found}
    if "rent" not in given and ("rent_6" in given or {"rent_5", "rent_hotel"} <= given):
        notes.warn("Rents are numbered from 1, so the first was taken for that of the bare site")
        meanings = {heading: found and _LOWER.get(found, found) for heading, found in meanings.items()}
    used: set[str] = set()
    every = [_fields(row, meanings, "position" in given, used, notes) for row in rows]
    for heading, found in meanings.items():
        if found and found.doubt and heading in used and found.field not in ("id", "link"):
            read_as = {"number": "position", "title": "name"}.get(found.field, found.field.replace("_", " "))
            notes.warn(f"The {noun} {shown(heading)} was taken for the {read_as}")
    if dropped := [shown(heading) for heading in columns if heading not in used]:
        notes.warn(f"These {noun}s were dropped: {listed(dropped, 2 * MAX_COLUMNS)}")
    return every


def _refined(heading: str, cells: Iterable[Cell]) -> Meaning | None:
    found = meaning(heading)
    values = [cell.value for cell in cells if not cell.is_blank]
    if not found or not values or all(isinstance(value, bool) for value in values):
        return None
    texts = [str(value)[:80] for value in values]
    are_numbers = all(re.fullmatch(r"\d+([.,]0+)?", text) for text in texts)
    if found == Meaning("house_cost", 1):
        if isinstance(values[0], list):
            return Meaning("rents", 1)
        # So few are houses built, not their cost.
        return None if set(texts) <= set("012345") else found
    if found.field == "group" and all(re.fullmatch(r"#[0-9a-fA-F]{3,6}", text) for text in texts):
        return Meaning("color")
    if found.field != "vague":
        return found
    last = "".join(words(heading)[-1:])
    if (
        last == "id"
        and len(words(heading)) > 1
        and words(heading)[0] in ("property", "deed", "street", "city")
    ):
        return Meaning("link")
    if are_numbers:
        return Meaning("number", found.doubt + (last == "id")) if len(set(texts)) == len(texts) else None
    if last in ("id", "key", "slug", "code"):
        return Meaning("id", found.doubt)
    is_type = sum(kinds.of_type(text) is not None for text in texts) > 0.75 * len(texts)
    return Meaning("type" if is_type else "title", found.doubt)


def _fields(
    row: Row, meanings: dict[str, Meaning | None], has_positions: bool, used: set[str], notes: Notes
) -> Fields:
    fields: Fields = {}
    doubts: dict[str, int] = {}
    known = [(found, heading, cell) for heading, cell in row.cells if (found := meanings[heading])]
    for (field, doubt), heading, cell in sorted(known, key=lambda each: each[0].doubt):
        if (cell.is_blank and field != "title") or (field == "number" and has_positions):
            continue
        if field == "rent" and isinstance(cell.value, list):
            field = "rents"
        if field not in fields:
            fields[field], doubts[field] = cell, doubt
            used.add(heading)
        elif str(cell.value) == str(fields[field].value):
            continue
        elif field == "type" and kinds.of_type(str(fields[field].value)) in ("other", "card"):
            fields[field] = cell
            used.add(heading)
        elif doubt == doubts[field] and field not in ("description", "id", "number", "type"):
            cause = (
                f"it gives the {field.replace('_', ' ')} as {shown(cell.value)}, but {fields[field].where}"
            )
            raise unreadable(f"{cause} gives {shown(fields[field].value)}. Remove or rename one", cell.where)
        elif heading in used:
            notes.warn(f"{shown(heading)} was dropped where something else gives the {field}", row.where)
    return fields
