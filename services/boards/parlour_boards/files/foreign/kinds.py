"""Infers a square's kind from its type, group or name."""

import re
from typing import Literal

from parlour_boards.files.words import Vocabulary, normalised, words

# A `card` square draws from some deck, and `blank` says nothing but that it is no property.
Kind = Literal[
    "street", "station", "utility", "start", "jail", "go_to_jail", "parking", "vacation",
    "chance", "treasure", "tax", "card", "blank",
]  # fmt: skip

PROPERTIES = ("street", "station", "utility")
# These have no price or rent in any file.
NEVER_PRICED = ("jail", "go_to_jail", "parking", "vacation", "chance", "treasure")

_TYPES = Vocabulary[Kind](
    {
        "street": "street streets property properties city cities estate realestate "
        "land lot site avenue road "
        "colorproperty colourproperty deed deeds normal prop buyable ownable strasse rue calle propiedad",
        "station": "station stations railroad railroads railway railways rail rr train trains trainstation "
        "transport transportation airport airports bahnhof gare estacion",
        "utility": "utility utilities util company companies service services werk compagnie",
        "start": "start go begin starting los depart salida partida",
        "jail": "jail prison gaol injail justvisiting visiting visit jailvisit "
        "jailjustvisiting prisonvisiting "
        "gefangnis carcel",
        "go_to_jail": "gotojail gotoprison gotogaol gojail tojail sendtojail arrest police policeman",
        "parking": "parking freeparking free freiparken parcgratuit",
        "vacation": "vacation rest holiday",
        "chance": "chance chances luck surprise mystery fortune ereignis ereignisfeld suerte",
        "treasure": "treasure chest communitychest community cc commchest treasury "
        "gemeinschaft gemeinschaftsfeld",
        "tax": "tax taxes incometax luxurytax supertax fee fine penalty steuer impot impuesto",
        "card": "card cards draw drawcard deck event",
        "blank": "idle special specials corner corners custom other blank empty misc action neutral",
    }
)
_JAIL = "jail|prison|gaol|gefangnis|carcel"
# In order, as "Go to Jail" must not be taken for the jail, nor "Power Station" for a station.
_PHRASES: dict[Kind, str] = {
    "go_to_jail": rf"(?:go ?to|to|go|allez en|ins|in das|a la) (?:the )?(?:{_JAIL})|arrest(?:ed)?",
    "jail": f"{_JAIL}|just visiting",
    "start": r"^(?:go|start|los|depart|salida)(?:$| collect| square| here)",
    "parking": "parking|parken|parc gratuit",
    "vacation": "vacation|holiday",
    "chance": "chance|surprise|mystery",
    "treasure": "chest|treasure|communaute|comunidad",
    "tax": r"tax|taxe|taxes|levy|dues|duty|\w*steuer|impots?|impuesto",
    "utility": r"electric\w*|water ?works|water company|"
    r"(?:power|gas)(?! (?:road|street)$)|utility|\w+werk|compagnie",
    "station": r"railroad|railway|rail|r r|rr|station(?! (?:road|street)$)|airport|"
    r"short line|\w*bahnhof|gare|estacion",
}
_NAMES = [(kind, re.compile(rf"\b(?:{phrase})\b")) for kind, phrase in _PHRASES.items()]


def of_type(text: str) -> Kind | None:
    """Only a type's own spelling counts: a `Stadion` is no station."""
    return _TYPES.exact(text) or _TYPES.exact(
        re.sub("(?:space|square|tile|field|cards?|deck)$", "", normalised(text))
    )


def of_name(text: str) -> Kind | None:
    spaced = " ".join(words(text))
    if named := next((kind for kind, pattern in _NAMES if pattern.search(spaced)), None):
        return named
    whole = _TYPES.exact(text)
    return None if whole in ("street", "blank") else whole
