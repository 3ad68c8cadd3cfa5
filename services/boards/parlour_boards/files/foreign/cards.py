"""Other engines' cards, read from their fields and, where those fall short, from their text."""

import re
from collections.abc import Mapping
from typing import Any

from parlour_boards.files.cells import Cell
from parlour_boards.files.checking import checked
from parlour_boards.files.foreign import kinds
from parlour_boards.files.foreign.places import Track
from parlour_boards.files.notes import Notes, quoted
from parlour_boards.files.table import Row
from parlour_boards.files.words import Vocabulary, normalised, words
from parlour_protocol.boards.definition import Card

Action = dict[str, Any]

FIELDS = Vocabulary(
    {
        "text": "text title description message name label card desc",
        "verb": "action type effect kind actiontype",
        "detail": "subaction subtype",
        "amount": "amount value money cash sum",
        "target": "tileid tile target destination position to square space moveto targetposition location",
        "steps": "count steps spaces squares offset distance",
        "group": "groupid group nearest",
        "times": "rentmultiplier multiplier",
        "per_house": "perhouse house houses buildings housecost",
        "per_hotel": "perhotel hotel hotels hotelcost",
        "deck": "deck pile",
    }
)
_VERBS = Vocabulary(
    {
        "collect": "collect addfunds receive gain earn credit get reward collectmoney addmoney",
        "pay": "pay removefunds lose debit fine fee tax paybank paymoney",
        "collect_from_each": "collectfromeach addfundsfromplayers collectfromplayers "
        "collectfromall collecteach",
        "pay_each": "payeach removefundstoplayers payplayers payall payeachplayer",
        "repairs": "repairs repair propertycharges streetrepairs",
        "send_to_jail": "sendtojail gotojail jailgoto gotoprison",
        "jail_card": "jailcard jailgetout getoutofjail getoutofjailfree jailfree outofjail",
        "move": "move moveto goto advance advanceto moveabsolute",
        "move_by": "moveby moverelative movespaces",
        "back": "back moveback goback",
        "move_to_nearest": "movetonearest movenearest nearest advancetonearest",
    }
)
# In order: the first that a card's words match says what it does.
_PHRASES = {
    "jail_card": r"(out of|leave) (jail|prison)",
    "send_to_jail": r"\bto (jail|prison)",
    "move_to_nearest": r"\b(nearest|next) (rail|station|utilit)",
    "back": r"\bback (\d+|one|two|three|four|five|six)\b",
    "move_by": r"\b(forwards?|ahead|advance) (\d+|one|two|three|four|five|six)\b",
    "repairs": r"\bhouses?\b.*\bhotels?\b",
    "move": r"\b(advance|go|go back|go on|move|trip|walk|ride)( token)? (to|on)\b",
    "pay_each": r"\bpay\b.*\b(each|every) (other )?player",
    "collect_from_each": r"\bfrom (each|every) (other )?player",
    "collect": r"\b(collect|receive|pays you|get|inherit|won|win)\b",
    "pay": r"\b(pay|fined?|fees?)\b",
}
_COUNTS = {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_SUM = r"\d+(?:,\d{3})*"


class Cards:
    def __init__(self, track: Track, notes: Notes) -> None:
        self.track, self.notes = track, notes
        self.places: dict[str, int] = {"go": 0, "start": 0}
        for place, square in sorted(track.squares.items(), reverse=True):
            self.places |= {normalised(name): place for name in (square.title, square.text("id"))}
        self.places.pop("", None)
        self.kinds = {square.kind for square in track.squares.values()}

    def card(self, row: Row) -> Card | None:
        """The card that a row describes, or None, with a warning, if its effect is unclear."""
        fields: dict[str, Cell] = {}
        for key, cell in row.cells:
            name = FIELDS.find(key.rpartition(".")[2])
            if name and name not in fields and not cell.is_blank and not isinstance(cell.value, bool | list):
                fields[name] = cell
            elif name == "text" and len(str(cell.value)) > len(str(fields.get(name, cell).value)):
                self.notes.warn("Of a card's two texts, the shorter was dropped", row.where)
                fields[name] = cell
            elif not cell.is_blank:
                self.notes.warn(f"The cards' field {quoted(key)} was dropped")
        wording = _text(fields, "text")
        action = self._action(fields, wording[:500], row.where)
        if action is None:
            self.notes.warn(
                f"The card {quoted(wording)} was dropped, as its effect here is unclear", row.where
            )
            return None
        if not wording:
            self.notes.warn("A card has no text, so its action is spelt out", row.where)
            wording = " ".join(map(str, action.values())).replace("_", " ").capitalize()
        return checked(Card, {"text": wording, "action": action}, row.where)

    def _action(self, fields: Mapping[str, Cell], wording: str, where: str) -> Action | None:
        said = _text(fields, "verb") + _text(fields, "detail")
        spoken = " ".join(words(wording))
        worded = next((verb for verb, phrase in _PHRASES.items() if re.search(phrase, spoken)), None)
        verb = _VERBS.find(said)
        if verb is None or (verb, worded) in (("pay", "pay_each"), ("collect", "collect_from_each")):
            self.notes.warn("What a card does was read from its text", where)
            verb = worded or ("collect" if "amount" in fields else None)
        match verb:
            case None:
                return None
            case "send_to_jail" | "jail_card":
                return {"type": verb}
            case "repairs":
                return self._repairs(fields, wording, where)
            case "move_to_nearest":
                return self._nearest(fields, spoken)
            case "move" if worded == "move_to_nearest":
                return self._nearest(fields, spoken)
            case "move" if "target" in fields or (
                "steps" not in fields and worded not in ("back", "move_by")
            ):
                return self._move_to(fields, wording)
            case "move" | "move_by" | "back":
                return self._move_by(fields, spoken, "back" in (verb, worded))
        return self._transfer(verb, fields, wording, where)

    def _transfer(self, verb: str, fields: Mapping[str, Cell], wording: str, where: str) -> Action | None:
        sums = _sums(wording)
        if "amount" not in fields:
            self.notes.warn("A card's sum was read from its text", where)
            return {"type": verb, "amount": sums[0]} if len(set(sums)) == 1 else None
        amount = fields["amount"].integer(self.notes)
        if sums and abs(amount) not in sums:
            self.notes.warn(f"A card says {sums[0]}, but its amount is {abs(amount)}, which was taken", where)
        if amount < 0:
            verb = {"collect": "pay", "collect_from_each": "pay_each"}.get(verb, verb)
        return {"type": verb, "amount": abs(amount)}

    def _repairs(self, fields: Mapping[str, Cell], wording: str, where: str) -> Action | None:
        names = ("per_house", "per_hotel")
        if all(name in fields for name in names):
            sums = [abs(fields[name].integer(self.notes)) for name in names]
        else:
            self.notes.warn("A card's sum was read from its text", where)
            sums = sorted(_sums(wording))
        return {"type": "repairs", **dict(zip(names, sums, strict=True))} if len(sums) == 2 else None

    def _nearest(self, fields: Mapping[str, Cell], spoken: str) -> Action | None:
        named = fields.get("group") or fields.get("target")
        group = kinds.of_type(named.text()) if named else "utility" if "utilit" in spoken else "station"
        if group not in ("station", "utility") or group not in self.kinds:
            return None
        action: Action = {"type": "move_to_nearest", "group": group}
        worded = (
            10
            if re.search(r"\b(ten|10) (times|x)", spoken)
            else 2
            if re.search("twice|double", spoken)
            else 1
        )
        times = fields["times"].integer(self.notes) if "times" in fields else worded
        return action | {"dice_multiplier" if group == "utility" and times > 2 else "rent_multiplier": times}

    def _move_to(self, fields: Mapping[str, Cell], wording: str) -> Action | None:
        target = fields.get("target") or fields.get("amount")
        place = self.places.get(normalised(target.text())) if target else None
        if target and place is None and target.text().isdecimal():
            place = self.track.renumbered.get(target.integer(self.notes))
        if place is None:
            place = self._named(words(wording))
        return None if place is None else {"type": "move_to", "position": place}

    def _named(self, spoken: tuple[str, ...]) -> int | None:
        """The square named after "to" or "on", which "if you pass Go" is not."""
        for n, word in enumerate(spoken):
            for end in range(n + 7, n + 1, -1) if word in ("to", "on", "the") else ():
                if (place := self.places.get("".join(spoken[n + 1 : end]))) is not None:
                    return place
        return None

    def _move_by(self, fields: Mapping[str, Cell], spoken: str, is_back: bool) -> Action | None:
        if cell := fields.get("steps") or fields.get("amount"):
            steps = cell.integer(self.notes)
        elif found := re.search(_PHRASES["back" if is_back else "move_by"], spoken):
            count = found[0].split()[-1]
            steps = _COUNTS.get(count) or int(count)
        else:
            return None
        return {"type": "move_by", "steps": -abs(steps) if is_back else steps}


def _text(fields: Mapping[str, Cell], name: str) -> str:
    return fields[name].text() if name in fields else ""


def _sums(wording: str) -> list[int]:
    """The amounts in a card's text: only those with a currency sign, if any has one."""
    found = re.findall(rf"[$£€]\s?({_SUM})", wording) or re.findall(_SUM, wording)
    return [int(each.replace(",", "")) for each in found]
