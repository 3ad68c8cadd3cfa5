"""Matches a column's heading, or a JSON key, to a field of a square."""

import re
from functools import lru_cache
from typing import NamedTuple

from parlour_boards.files.words import Vocabulary, words

STREET_RENTS = ("rent", "rent_1", "rent_2", "rent_3", "rent_4", "rent_hotel")
OWNED_RENTS = ("owned_1", "owned_2", "owned_3", "owned_4")
# The fields that a mapping can name. `rents` is a list from the bare site on, `house_rents` from one house.
MEANINGS = (
    *("name", "type", "position", "group", "price", "mortgage", *STREET_RENTS, "set_rent", "rents"),
    *("house_rents", *OWNED_RENTS, "house_cost", "hotel_cost", "amount", "color", "country", "description"),
    *("action", "id"),
)
_MEANING_OF_FIELD = {"number": "position", "link": "id", "rent_list": "rent", "rent_5": "rent_hotel"}

_SURE = Vocabulary(
    {
        "name": "name title label displayname nom nombre nome naam",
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
        "rent_list": "rents rentlevels renttable rentlist rentschedule rentvalues rentprices multipliedrent "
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
        "name": "text caption",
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


def meaning(field: str) -> str:
    """A field, as a mapping names it."""
    return _MEANING_OF_FIELD.get(field, field)


def meaning_of(spelling: str) -> str | None:
    """The meaning that a mapping gives in other words, as `hotel` or `rent_house_1`."""
    found = match_field(spelling[:80])
    named = meaning(found.field) if found and not found.uncertainty else None
    return named if named in MEANINGS else None
