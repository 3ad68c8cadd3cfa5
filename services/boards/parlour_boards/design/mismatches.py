"""Warnings where a board shows one thing and plays another: in a group's name, a tile's type or a text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.design.wording import numbered, quoted
from parlour_protocol.boards import actions as a
from parlour_protocol.boards.definition import TileType

# A problem's code, its message and its positions.
Finding = tuple[str, str, list[int]]

_CHARGES = {"pay", "pay_each", "repairs"}
# What a tile of each type is taken to do, in words and as the types of action that do it.
_PROMISES: dict[TileType, tuple[str, set[str]]] = {
    "TAX": ("charges nothing", _CHARGES),
    "UTILITY": ("cannot be bought", {"ownable"}),
    "CHANCE": ("draws no card", {"draw_card"}),
    "TREASURE": ("draws no card", {"draw_card"}),
    "GO_TO_JAIL": ("jails nobody", {"send_to_jail"}),
}
# What nobody expects of the start, a jail or a vacation.
_SURPRISES = dict.fromkeys(_CHARGES, "charges money") | {
    "ownable": "can be bought",
    "draw_card": "draws a card",
    "send_to_jail": "sends players to jail",
}

# A whole number, perhaps with its thousands marked. Not "2nd", "10%" or "1.5".
_NUMBER = r"(?<![0-9])(?<![0-9][.,])([0-9]{1,3}(?:[,. ][0-9]{3}){1,3}|[0-9]{1,12})(?![0-9a-z%]|[.,][0-9])"
_ORDER = re.compile(rf"\b(pay|collect|receive) (?:each player |the bank )?[$£€]?{_NUMBER}", re.IGNORECASE)
# The first word of the place in "Go on to Net Lane".
_DESTINATION = re.compile(r"\bto (?:the )?([A-Z]\w*)")


def of_groups(board: PlayableBoard) -> Iterator[Finding]:
    """Sets that are shown under one name, whatever its case and spacing."""
    alike: dict[str, list[str]] = defaultdict(list)
    for key in filter(None, board.groups):
        alike[_folded(group_name(board, key))].append(key)
    for keys in alike.values():
        if len(keys) > 1:
            name = quoted(group_name(board, keys[0]))
            text = (
                f"{len(keys)} groups are called {name}, and each is a set by itself. Use one, or rename them."
            )
            yield "same_group_name", text, sorted(place for key in keys for place in board.groups[key])


def of_tiles(board: PlayableBoard) -> Iterator[Finding]:
    places: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for placed in board.layout.positions:
        if tile := placed.tile:
            square = board.squares[placed.position]
            faults = [
                ("type_mismatch", text) for text in _type_faults(board, placed.position, tile.tile_type)
            ]
            if square.action:
                faults += (
                    (code, f"has a description that {text}")
                    for code, text in of_text(board, tile.description, square.action)
                )
            for code, text in faults:
                places[code, tile.title, text].append(placed.position)
    for (code, title, text), where in places.items():
        yield code, f"{quoted(title)}, on {numbered('square', where)}, {text}", where


def of_text(board: PlayableBoard, text: str, action: a.Nestable) -> Iterator[tuple[str, str]]:
    """The code and the end of a sentence, for each way in which a text disagrees with its action."""
    parts = list(a.parts(action))
    if fault := _wrong_order(board, text, parts) or _wrong_sum(board, text, parts):
        yield "text_mismatch", fault
    if fault := _wrong_place(board, text, parts):
        yield "text_mismatch", fault


def group_name(board: PlayableBoard, key: str) -> str:
    return board.layout.groups[key].name if key in board.layout.groups else key


def _type_faults(board: PlayableBoard, place: int, tile_type: TileType) -> Iterator[str]:
    square = board.squares[place]
    parts = list(a.parts(square.action))
    does = {"ownable"} if square.deed else {part.type for part in parts}
    decks = {part.deck.upper() for part in parts if isinstance(part, a.DrawCard)}
    lack, expected = _PROMISES.get(tile_type, ("", set()))
    fault = ""
    if tile_type in ("CHANCE", "TREASURE") and decks == {"CHANCE", "TREASURE"} - {tile_type}:
        fault = f"draws {decks.pop().lower()} cards"
    elif tile_type != "CUSTOM" and not does & expected:
        fault = next((words for kind, words in _SURPRISES.items() if kind in does), lack)
    if fault:
        label = tile_type.replace("_", " ").capitalize()
        yield f"has the type {label}, but {fault}. Change its type or its action."


def _wrong_order(board: PlayableBoard, text: str, parts: Iterable[a.Nestable | a.Ownable]) -> str | None:
    """Checks each "pay 50" and "collect 50" for its sum and its direction."""
    paid, collected = set[int](), set[int]()
    for part in parts:
        match part:
            case a.Transfer(type="pay"):
                paid.add(part.amount)
            case a.Transfer(type="collect"):
                collected.add(part.amount)
            case a.Transfer():
                # "Each player must pay 10" is told from the other side.
                (paid if part.type == "pay_each" else collected).add(part.amount)
                if re.search(r"\bplayers? (?:\w+ )?(?:pay|collect|receive) ", text, re.IGNORECASE):
                    (collected if part.type == "pay_each" else paid).add(part.amount)
            case a.Repairs():
                paid |= {part.per_house, part.per_hotel}
            case a.MoveTo() | a.MoveBy() | a.MoveToNearest() | a.SendToJail():
                collected.add(board.salary)
                if isinstance(part, a.MoveToNearest):
                    paid.add(part.dice_multiplier or part.rent_multiplier)
            case a.DrawCard() | a.Plain(type="jail_card" | "jail_check"):
                # The sum may be the next card's, or the jail's fine.
                return None
    for verb, written in _ORDER.findall(text):
        verb, sums = ("pay", paid) if verb.lower() == "pay" else ("collect", collected)
        if (amount := _amount(written)) not in sums:
            real = _listed(sums) if sums else "nothing"
            return f"says to {verb} {amount}, but its action makes the player {verb} {real}."
    return None


def _wrong_sum(board: PlayableBoard, text: str, parts: Iterable[a.Nestable | a.Ownable]) -> str | None:
    """In any language: the text lacks a sum that the action has, and has a number that the action lacks."""
    sums, others = set[int](), set[int]()
    for part in parts:
        numbers = {value for _, value in part if isinstance(value, int)}
        (sums if isinstance(part, a.Transfer | a.Repairs) else others).update(numbers)
        if isinstance(part, a.If):
            others.add(part.condition.value)
        if isinstance(part, a.MoveTo | a.MoveBy | a.MoveToNearest):
            others.add(board.salary)
    named = set(map(_amount, re.findall(_NUMBER, text)))
    if (unnamed := sums - named - {0}) and (stray := named - sums - set(map(abs, others))):
        return f"names {_listed(stray)}, but its action has {_listed(unnamed)}."
    return None


def _wrong_place(board: PlayableBoard, text: str, parts: Iterable[a.Nestable | a.Ownable]) -> str | None:
    """The text names none of the squares that the action leads to, and seems to name another."""
    targets = [part.position for part in parts if isinstance(part, a.MoveTo) and part.position < board.length]
    titles, folded = [_words(board.squares[place].title) for place in targets], _words(text)
    if not targets or any(title.strip() and title in folded for title in titles):
        return None
    # The start goes by many names, such as "Go", so only a property's name counts against it.
    leads_elsewhere = 0 not in targets and any(
        all(_words(word) not in title for title in titles) for word in _DESTINATION.findall(text)
    )
    properties = (_words(board.squares[place].title) for place in board.deeds)
    if not leads_elsewhere and not any(title.strip() and title in folded for title in properties):
        return None
    title = board.squares[targets[0]].title
    return f"names another place, but leads to square {targets[0]}, {quoted(title) if title else 'a gap'}."


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


@lru_cache(maxsize=2 * a.MAX_POSITIONS)
def _words(text: str) -> str:
    """Lower-case words with a space on both sides of each, so that `in` finds whole words only."""
    return " ".join(["", *re.findall(r"\w+", text.casefold()), ""])


def _amount(written: str) -> int:
    return int(re.sub(r"\D", "", written))


def _listed(sums: Iterable[int]) -> str:
    return " and ".join(map(str, sorted(sums)))
