"""One row of a foreign file, as a square of some kind."""

import re
from dataclasses import dataclass

from parlour_boards.files.foreign import kinds
from parlour_boards.files.foreign.columns import Fields
from parlour_boards.files.foreign.kinds import Kind
from parlour_boards.files.notes import Notes, quoted, unreadable


@dataclass
class Square:
    where: str
    title: str
    kind: Kind
    fields: Fields
    place: int = 0


def square(fields: Fields, where: str, notes: Notes) -> Square | None:
    """The square that a row describes, or None for a row such as a total or a remark."""
    title = text(fields, "title")
    is_placed = "position" in fields or "number" in fields
    if not is_placed and re.match(r"(?i)(grand )?(totals?|sum|average)\W*$|#|//", title):
        notes.warn("A total or a remark was skipped", where)
        return None
    if not title:
        title = text(fields, "id") or text(fields, "type")
        if not title and fields.keys() & {"price", "rent", "rents"}:
            raise unreadable("the square has no name. Give it one, under a heading such as name", where)
        if not title:
            notes.warn("A row with no name, type or price was skipped", where)
            return None
        notes.warn("A square with no name was named after its id or type", where)
    return Square(where, title, _kind(title, fields, where, notes), fields)


def text(fields: Fields, name: str) -> str:
    return fields[name].text() if name in fields else ""


def _has(fields: Fields, *names: str) -> bool:
    return any(name in fields and re.search("[1-9]", str(fields[name].value)) for name in names)


def _kind(title: str, fields: Fields, where: str, notes: Notes) -> Kind:
    said, group = text(fields, "type"), text(fields, "group")
    typed, named, grouped = kinds.of_type(said), kinds.of_name(title), kinds.of_type(group)
    if said and typed is None:
        typed = kinds.of_name(said)
        notes.warn(f"The type {quoted(said)} is not known, so the kind of square was guessed", where)
    if (typed, named) in (("jail", "go_to_jail"), ("utility", "station")):
        assert named is not None
        notes.warn(f"{quoted(title)} has the type {quoted(said)}, but its name was believed", where)
        return named
    if typed not in (None, "street", "card", "other"):
        assert typed is not None
        return typed
    is_priced = _has(fields, "price", "rent", "rents")
    can_build = _has(fields, "house_cost", "rent_hotel", "rent_4", "rent_5")
    guess: Kind
    if can_build and grouped not in ("station", "utility"):
        guess = "street"
    elif grouped not in (None, "street", "card", "other"):
        guess = "go_to_jail" if (grouped, named) == ("jail", "go_to_jail") else grouped or "other"
    elif (
        is_priced and group and grouped is None and not (named in ("station", "utility") and _is_plain(group))
    ):
        guess = "street"
    elif is_priced:
        guess = named if named is not None and named in ("station", "utility", "tax") else "street"
    else:
        guess = (
            named
            or kinds.of_name(text(fields, "id"))
            or typed
            or ("street" if group and not grouped else "other")
        )
        guess = "tax" if guess == "other" and _has(fields, "amount") else guess
    if guess == "other" and not typed and "price" in fields and not fields["price"].is_blank:
        # Only its price can say whether this is a street, so that must be readable.
        fields["price"].integer(notes)
    if guess == "card":
        guess = "chance"
    if guess not in (typed, "other") or (guess == "other" and not typed):
        shown_as = "a blank" if guess == "other" else guess.replace("_", " ")
        notes.warn(f"Taken for {shown_as}, by name, group and prices", quoted(title))
    return guess


def _is_plain(group: str) -> bool:
    """Whether it is a placeholder, which files that group every property give to stations and utilities."""
    return group.lower() in ("black", "white", "grey", "gray") or group.isdecimal()
