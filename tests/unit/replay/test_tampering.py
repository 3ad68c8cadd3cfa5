"""Each forgery is made with care: versions and commands stay whole, unless they are what is tested."""

import copy
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_engine.core.chance import Chance, seed_hash
from parlour_jackaroo.game.cards import shuffled_deck
from parlour_replay import ReplayError, replay, verify, verify_all
from parlour_replay.drawing import draw
from tests.harness.logs import recorded_stream, written

STREAMS = {
    "session": recorded_stream("minesweeper", 0),
    "coop": recorded_stream("minesweeper", 1),
    "quick": recorded_stream("jackaroo", 0),
    "classic": recorded_stream("jackaroo", 1),
    "board": recorded_stream("boards", 0),
    "trading": recorded_stream("boards", 1),
}
OTHER_SEED = "ab" * 32


def found(name, type, nth=0):
    """A stream's rows, and the index of an event, which alone is copied and may be changed."""
    rows = list(STREAMS[name])
    index = [index for index, row in enumerate(rows) if row["type"] == type][nth]
    rows[index] = copy.deepcopy(rows[index])
    return rows, index


def flaw_in(rows):
    verdict = verify(written(rows), rows[0]["service"], rows[0]["stream"])
    assert not verdict.verified
    return verdict.flaw


def mended(rows):
    following = [row["commandId"] for row in rows[1:]] + [None]
    return [
        row | {"version": version, "last": row["commandId"] != after}
        for version, (row, after) in enumerate(zip(rows, following, strict=True), 1)
    ]


def chance(rows, purpose):
    entropy = [row["data"]["entropy"] for row in rows if row["data"].get("entropy")]
    return Chance(rows[0]["data"]["seed"], entropy, purpose)


def other_rank(card):
    card["rank"] = "3" if card["rank"] == "2" else "2"


def move_a_mine(data):
    free = next(cell for cell in range(96) if cell not in data["mines"])
    data["mines"] = sorted([free, *data["mines"][1:]])


def other_number(data):
    data["numbers"] = str((int(data["numbers"][0]) + 1) % 9) + data["numbers"][1:]


@pytest.mark.parametrize("nth", [0, -1])
@pytest.mark.parametrize(
    ("name", "type", "change"),
    [
        *((name, "MinesLaid", move_a_mine) for name in ("session", "coop")),
        ("coop", "MinesLaid", lambda data: data["mines"].pop()),
        ("coop", "MinesLaid", lambda data: data["mines"].append(5_000)),
        ("coop", "MinesLaid", lambda data: data.update(noGuess=2)),
        ("coop", "MinesLaid", lambda data: data.update(noGuess=None)),
        ("coop", "CellsOpened", other_number),
        ("session", "MineHit", lambda data: data.update(cell=-1)),
        ("coop", "SeedRenewed", lambda data: data.update(seed=OTHER_SEED)),
        ("coop", "SeedRenewed", lambda data: data.update(generator=2)),
        ("trading", "GameCreated", lambda data: data.update(seed=OTHER_SEED)),
        ("trading", "GameCreated", lambda data: data.update(seed="not hex")),
        ("trading", "GameCreated", lambda data: data.update(generator=0)),
        ("quick", "DeckShuffled", lambda data: other_rank(data["cards"][-1])),
        ("classic", "DeckShuffled", lambda data: data["cards"].pop()),
        ("classic", "CardsDealt", lambda data: other_rank(data["hands"][1][0])),
        ("classic", "CardsDealt", lambda data: data["hands"].reverse()),
        ("quick", "BonusEarned", lambda data: data.update(card={"id": "c1_0", "suit": "clubs", "rank": "K"})),
        *(("quick", type, lambda data: other_rank(data["card"])) for type in ("CardPlayed", "CardBurnt")),
        ("quick", "CardDiscarded", lambda data: other_rank(data["card"])),
        ("trading", "DiceRolled", lambda data: data.update(dice=[data["dice"][0] % 6 + 1, data["dice"][1]])),
        ("trading", "DiceRolled", lambda data: data.update(again=not data["again"])),
        ("trading", "TokenMoved", lambda data: data.update(to=data["to"] + 1, steps=data["steps"] + 1)),
        ("trading", "DeckShuffled", lambda data: data["order"].reverse()),
        ("trading", "CardDrawn", lambda data: data.update(card=data["card"] ^ 1)),
    ],
)
def test_a_changed_event_is_the_one_named(name, type, change, nth):
    rows, index = found(name, type, nth)
    change(rows[index]["data"])
    flaw = flaw_in(rows)
    assert (flaw.version, flaw.type, flaw.position) == (index + 1, type, rows[index]["position"])


LUCK = [
    *(
        (name, type)
        for name in ("session", "coop")
        for type in ("MinesLaid", "SeedRenewed", "RoundRestarted")
    ),
    *(
        ("quick", type)
        for type in ("DeckShuffled", "CardsDealt", "BonusEarned", "CardPlayed", "CardDiscarded")
    ),
    *(("trading", type) for type in ("DiceRolled", "TokenMoved", "DeckShuffled", "CardDrawn", "GameStarted")),
]


@pytest.mark.parametrize("copies", [0, 2])
@pytest.mark.parametrize(("name", "type"), LUCK)
def test_a_removed_or_inserted_event_fails_where_it_happens(name, type, copies):
    rows, index = found(name, type)
    rows[index : index + 1] = [rows[index]] * copies
    assert flaw_in(mended(rows)).version in (index, index + 1, index + 2)


@pytest.mark.parametrize("nth", [3, -1])
def test_a_whole_roll_cannot_be_left_out(nth):
    rows, index = found("trading", "DiceRolled", nth)
    assert (
        flaw_in(mended([row for row in rows if row["commandId"] != rows[index]["commandId"]])).version > index
    )


def test_a_roll_cannot_take_the_dice_of_another_number():
    rows, index = found("trading", "DiceRolled", -1)
    dice = chance(rows, "roll/9999")
    rows[index]["data"] |= {"number": 9999, "dice": [dice.below(6) + 1, dice.below(6) + 1]}
    flaw = flaw_in(rows)
    assert (flaw.version, flaw.reason[:19]) == (index + 1, "data.number is 9999")


def test_a_shuffle_cannot_take_the_order_of_another_number():
    rows, index = found("quick", "DeckShuffled", -1)
    cards = msgspec.to_builtins(shuffled_deck(99, chance(rows, "shuffle/99")))
    rows[index]["data"] = {"number": 99, "cards": cards}
    assert flaw_in(rows).version == index + 1

    rows, index = found("trading", "DeckShuffled")
    data = rows[index]["data"]
    data |= {"number": 99, "order": chance(rows, f"deck/99/{data['deck']}").shuffled(sorted(data["order"]))}
    assert flaw_in(rows).version == index + 1


def test_a_card_must_be_able_to_make_its_move():
    rows, index = found("classic", "MarbleMoved", 5)
    rows[index]["data"]["to"] = "home_red_4"
    flaw = flaw_in(rows)
    assert flaw.version == index + 1
    assert flaw.reason.startswith('data.to is "home_red_4"')


def test_another_seed_with_its_own_hash_or_other_entropy_fails_at_the_first_draw():
    rows, index = found("trading", "GameCreated")
    rows[index]["data"] |= {"seed": OTHER_SEED, "seedHash": seed_hash(OTHER_SEED)}
    assert flaw_in(rows).type in ("DiceRolled", "DeckShuffled")

    rows, index = found("coop", "PlayerJoined", 1)
    rows[index]["data"]["entropy"] = "other luck"
    assert flaw_in(rows).type == "MinesLaid"


@pytest.mark.parametrize(("name", "type"), [("coop", "SeedRenewed"), ("trading", "PlayerJoined")])
def test_the_seed_and_entropy_cannot_change_in_the_middle_of_a_game(name, type):
    donor, index = found(name, type, -1)
    rows = STREAMS["trading"]
    inserted = rows[-1] | {"type": type, "data": donor[index]["data"], "commandId": "new."}
    assert flaw_in(mended([*rows, inserted])).version == len(rows) + 1


@pytest.mark.parametrize("name", ["trading", "board"])
@pytest.mark.parametrize(
    ("forge", "version", "reason"),
    [
        (lambda rows: rows[:2] + rows[3:], 4, "version 3 is missing"),
        (lambda rows: rows[2:], 3, "versions 1 to 2 are missing"),
        (lambda rows: rows[:3] + rows[2:], 3, "version 3 is repeated"),
        (lambda rows: rows[:2], 2, "middle of its command"),
        (lambda rows: [rows[0], rows[1] | {"commandId": "other."}, *rows[2:]], 2, "unfinished command"),
        (lambda rows: [rows[0], rows[1] | {"type": "Novelty"}, *rows[2:]], 2, "does not know Novelty"),
        (lambda rows: [rows[0], rows[1] | {"schema": 99}, *rows[2:]], 2, "schema 99"),
        (lambda rows: [rows[0], rows[1] | {"at": "noon"}, *rows[2:]], 2, "not a whole line"),
    ],
)
def test_a_stream_that_is_not_whole_neither_verifies_nor_replays(name, forge, version, reason):
    rows = forge(STREAMS[name])
    flaw = flaw_in(rows)
    assert flaw.version == version
    assert reason in flaw.reason
    with pytest.raises(ReplayError, match=reason):
        replay(written(rows), "boards", rows[0]["stream"])


@pytest.mark.parametrize(("name", "version"), [("trading", 1), ("board", 2)])
def test_a_command_that_ends_early_neither_verifies_nor_replays(name, version):
    rows = [STREAMS[name][0] | {"last": True}, *STREAMS[name][1:]]
    assert flaw_in(rows).version == version
    with pytest.raises(ReplayError, match="already ended"):
        replay(written(rows), "boards", rows[0]["stream"])


def test_a_kind_that_is_not_known_is_not_verified():
    [verdict] = verify_all(written([STREAMS["trading"][0] | {"service": "chess"}]))
    assert (verdict.verified, verdict.flaw) == (False, None)
    assert "does not know" in verdict.unchecked


@given(st.data())
def test_no_value_in_an_event_causes_a_crash(data):
    whole = STREAMS[data.draw(st.sampled_from(sorted(STREAMS)))]
    end = max(row["version"] for row in whole[:80] if row["last"] or row is whole[0])
    rows = json.loads(json.dumps(whole[:end] if end > 1 else whole))
    event = data.draw(st.sampled_from([row["data"] for row in rows if row["data"]]))
    odd = st.sampled_from([None, -1, 0, 7, 10**9, "", "x", [], [-1], {}, {"id": 1}, True])
    event[data.draw(st.sampled_from(sorted(event)))] = data.draw(odd)
    [verdict] = verify_all(written(rows))
    try:
        draw(replay(written(rows), verdict.kind, verdict.id).render())
    except ReplayError:
        return
    assert verdict.flaw or verdict.checked == len(rows)
