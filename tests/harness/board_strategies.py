"""Hypothesis strategies for boards and their parts. The boards are well formed, but seldom playable."""

from typing import get_args

from hypothesis import strategies as st

from parlour_protocol.boards import actions as a
from parlour_protocol.boards import definition as d

_AWKWARD = [
    "=1+1",
    "+1",
    "-",
    "@a",
    "'",
    "''",
    "'=",
    '\'"a"',
    '"',
    " a ",
    "a\r\nb",
    "\ta",
    "007",
    "None",
    "a;b,c",
]
_LETTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\0")

texts = st.lists(st.sampled_from(_AWKWARD) | st.text(_LETTERS, max_size=8), max_size=2).map("".join)
titles = texts.map(lambda text: text if text.strip() else f"{text}x")
labels = titles.map(lambda text: "".join(c for c in text if c >= " ").strip() or "x")
money = st.integers(0, 2_000) | st.just(1_000_000_000)
places = st.integers(0, a.MAX_POSITIONS - 1)

steps = st.one_of(
    st.builds(
        a.Transfer, type=st.sampled_from(["collect", "pay", "collect_from_each", "pay_each"]), amount=money
    ),
    st.builds(a.Repairs, per_house=money, per_hotel=money),
    st.builds(a.DrawCard, deck=labels),
    st.builds(a.SendToJail, target_position=st.none() | places),
    st.builds(a.Plain, type=st.sampled_from(["jail_check", "rest", "jail_card"])),
    st.builds(a.MoveTo, position=places),
    st.builds(a.MoveBy, steps=st.integers(-12, 12)),
    st.builds(a.MoveToNearest, group=labels, dice_multiplier=st.none() | st.integers(0, 20)),
)
_conditions = st.builds(a.Condition, type=st.sampled_from(["cash_at_least", "rolled_doubles"]), value=money)
actions = st.recursive(
    steps,
    lambda inner: (
        st.lists(inner, min_size=1, max_size=3).map(lambda parts: a.Sequence(actions=parts))
        | st.tuples(_conditions, inner, st.none() | inner).map(
            lambda drawn: a.If(condition=drawn[0], then=drawn[1], otherwise=drawn[2])
        )
    ),
    max_leaves=3,
)
_ownables = st.builds(
    a.Ownable,
    kind=st.sampled_from(["station", "utility"]),
    price=st.none() | money,
    rents=st.none() | st.lists(money, min_size=1, max_size=4),
)
square_actions = st.none() | _ownables | actions
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)
_tiles = st.fixed_dictionaries(
    {"title": titles, "tile_type": st.sampled_from(get_args(d.TileType))},
    optional={
        "description": texts,
        "action": square_actions,
        "metadata": st.dictionaries(texts, json_values, max_size=2),
    },
)
_cities = st.fixed_dictionaries(
    {},
    optional={name: money for name, field in d.CityFields.model_fields.items() if field.annotation is int}
    | {"country": texts, "color_group": labels},
)
_groups = st.builds(d.Group, name=titles, color=st.integers(0, 2**24 - 1).map("#{:06x}".format))
_decks = st.dictionaries(
    labels, st.lists(st.builds(d.Card, text=titles, action=actions), min_size=1, max_size=3), max_size=2
)


@st.composite
def board_files(draw):
    """With a start at 0, gaps, shared tiles, unplaced tiles and cities, and text that trips spreadsheets."""
    size = draw(st.integers(3, a.MAX_SIZE))
    tiles = [tile | {"id": n} for n, tile in enumerate(draw(st.lists(_tiles, min_size=1, max_size=6)), 1)]
    tiles[0]["tile_type"] = "START"
    tile_ids = st.integers(1, len(tiles))
    displays = draw(st.lists(tile_ids, unique=True, max_size=3))
    cities = [draw(_cities) | {"id": n, "tile_id": tile_id} for n, tile_id in enumerate(displays, 1)]
    waiting = [city["id"] for city in cities]
    positions = [{"position": 0, "tile_id": 1}]
    for place in sorted(draw(st.sets(st.integers(1, size**2 - 1), max_size=6))):
        filling = (
            {"city_id": waiting.pop()} if waiting and draw(st.booleans()) else {"tile_id": draw(tile_ids)}
        )
        positions.append({"position": place, "override_action": draw(square_actions), **filling})
    return d.BoardFile(
        name=draw(titles),
        size=size,
        theme=draw(labels),
        description=draw(texts),
        track_length=draw(st.none() | st.integers(4, size**2)),
        groups=draw(st.dictionaries(labels, _groups, max_size=2)),
        decks=draw(st.none() | _decks),
        tiles=tiles,
        cities=cities,
        positions=positions,
    )
