"""Writes docs/reference/events.md from the events' classes: `python -m tests.unit.docs.catalogue`."""

import inspect
import json
from functools import partial

import msgspec
from msgspec import inspect as types

from parlour_boards.design import events as design
from parlour_boards.game import Boards
from parlour_engine.core import match_events
from parlour_jackaroo.game import Jackaroo
from parlour_minesweeper.game import Minesweeper
from tests.harness import ROOT

PAGE = ROOT / "docs/reference/events.md"
GAMES = (Minesweeper(), Jackaroo(), Boards())

_INTRODUCTION = """\
# Events

Every event that Parlour stores. A heading is the `type` of a [line of the feed](event-log.md#a-line), and its
table describes that line's `data`. `python -m tests.unit.docs.catalogue` writes this page from the models.

Analysts see every field. Players and spectators see each event's type, and these fields of it:

| Seen by | Means |
|---|---|
| all | Anyone who may watch the game |
| its seat | The seat that it belongs to. Others get a card's back, or nothing |
| none | No player or spectator, until the round's seed is public. Then its events are shown whole |
"""
_PLAIN = {
    types.IntType: ("integer", 0),
    types.FloatType: ("number", 0.0),
    types.StrType: ("string", ""),
    types.BoolType: ("boolean", True),
    types.NoneType: ("null", None),
    types.AnyType: ("any", None),
}


def page():
    parts = {}
    sections = [
        _INTRODUCTION,
        "## Every game\n\nEvery service stores these.\n",
        *(
            _event(kind, parts, lambda event, _: match_events.show(event))
            for kind in match_events.PUBLIC_FIELDS
        ),
    ]
    for rules in GAMES:
        about = inspect.getdoc(inspect.getmodule(rules.events[0]))
        sections += [f"## Games of `{rules.kind}`\n\n{about}\n"]
        sections += [_event(kind, parts, rules.show) for kind in rules.events]
    sections += [
        f"## Board designs\n\n{inspect.getdoc(design)} They are in the log of `boards`, and in no game.\n",
        *(_event(kind, parts) for kind in design.EVENTS),
        "## Parts of events\n",
    ]
    sections += [_entry(name, _meaning(part.cls), part, {}) for name, part in sorted(parts.items())]
    return "\n".join(sections)


def _event(kind, parts, show=None):
    shape = types.type_info(kind)
    seen_by = show and partial(_seen_by, _sample(shape), show)
    return _entry(kind.__name__, f"Schema {kind.schema}. {_meaning(kind)}", shape, parts, seen_by)


def _meaning(kind):
    return inspect.cleandoc(kind.__doc__ or "")


def _entry(name, meaning, shape, parts, seen_by=None):
    columns = ["Field", "Type", *(["Seen by"] if seen_by else [])]
    rows = [
        [
            f"`{field.encode_name}`",
            _spelled(field.type, parts),
            *([seen_by(field.encode_name)] if seen_by else []),
        ]
        for field in shape.fields
    ]
    table = "".join(f"| {' | '.join(row)} |\n" for row in (columns, ["---"] * len(columns), *rows))
    return "\n".join(filter(None, [f"### {name}\n", meaning and f"{meaning}\n", rows and table]))


def _seen_by(event, show, field):
    """Found by showing an event of seat 0, so that it cannot differ from what the server does."""
    whole, shown = msgspec.to_builtins(event), msgspec.to_builtins(show(event, None))
    if field in shown and shown[field] == whole[field]:
        return "all"
    return "its seat" if field in show(event, 0) else "none"


def _spelled(shape, parts):
    match shape:
        case types.StructType():
            parts[name := shape.cls.__name__] = shape
            return f"[{name}](#{name.lower()})"
        case types.UnionType():
            return " or ".join(_spelled(each, parts) for each in shape.types)
        case types.LiteralType():
            return ", ".join(f"`{json.dumps(value)}`" for value in shape.values)
        case types.VarTupleType():
            return f"list of {_spelled(shape.item_type, parts)}"
        case types.TupleType():
            return f"[{', '.join(_spelled(each, parts) for each in shape.item_types)}]"
        case types.DictType(value_type=types.AnyType()):
            return "object"
        case types.DictType():
            return f"object of {_spelled(shape.value_type, parts)}"
    return _PLAIN[type(shape)][0]


def _sample(shape):
    match shape:
        case types.StructType():
            return shape.cls(**{field.name: _sample(field.type) for field in shape.fields})
        case types.UnionType():
            return _sample(shape.types[0])
        case types.LiteralType():
            return shape.values[0]
        case types.VarTupleType():
            return (_sample(shape.item_type),)
        case types.TupleType():
            return tuple(map(_sample, shape.item_types))
        case types.DictType():
            return {}
    return _PLAIN[type(shape)][1]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
