import json
from collections import defaultdict

import pytest

from parlour_boards.game.events import CardDrawn
from parlour_engine import plugins
from parlour_engine.core.events import Event
from parlour_engine.core.match_events import GameCreated
from parlour_engine.core.personal import ERASED, PersonalText, Stored, Text, overwrite, rematch_author
from parlour_replay import verify_all
from tests.harness import BUILT_IN
from tests.harness.logs import RECORDINGS, recorded_lines, written


class ClueGiven(Event, frozen=True):
    schema = 2
    clue_text: str


def erased(personal, events, *authors):
    stored = [Stored(name, actor, json.dumps(data)) for name, actor, data in events]
    marks = personal.marks(stored, authors, {})
    return [json.loads(overwrite(event.data, each)) for event, each in zip(stored, marks, strict=True)]


@pytest.mark.parametrize("recording", RECORDINGS)
@pytest.mark.parametrize("kind", BUILT_IN)
def test_released_logs_verify_once_everyone_is_erased(kind, recording):
    personal = PersonalText(plugins.load(kind).personal)
    rows = [json.loads(line) for line in recorded_lines(kind, recording)]
    everyone, streams = {row["actor"] for row in rows} - {None}, defaultdict(list)
    for row in rows:
        streams[row["stream"]].append(row)
    for stream in streams.values():
        events = [(row["type"], row["actor"], row["data"]) for row in stream]
        for row, data in zip(stream, erased(personal, events, *everyone), strict=True):
            row["data"] = data

    assert {row["data"]["name"] for row in rows if row["type"] in ("PlayerJoined", "ChatSaid")} == {ERASED}
    assert [verdict for verdict in verify_all(written(rows)) if not verdict.verified] == []


def test_declared_text_goes_in_every_schema_and_others_keep_theirs():
    personal = PersonalText([Text(ClueGiven, "clueText", "words")])
    events = [
        ("ClueGiven", "ann", {"clueText": "mine", "card": "K"}),
        ("ClueGiven", "ann", {"words": ["old", {"a.b": "shape", "@": 1}, ""]}),
        ("ClueGiven", "bob", {"clueText": "his"}),
    ]
    assert erased(personal, events, "ann") == [
        {"clueText": ERASED, "card": "K"},
        {"words": [ERASED, {"[erased 1]": ERASED, "[erased 2]": 1}, ""]},
        {"clueText": "his"},
    ]


def test_distinct_strings_stay_distinct_even_if_one_looks_erased():
    personal = PersonalText([Text(ClueGiven, "groups", distinct=True, keeps=["station"])])
    events = [("ClueGiven", "ann", {"groups": ["red", "[erased 1]", "station", "red"]})]
    [once] = erased(personal, events, "ann")
    assert once == {"groups": ["[erased 1]", "[erased 2]", "station", "[erased 1]"]}
    assert personal.marks([Stored("ClueGiven", "ann", json.dumps(once))], ["ann"], {}) == [{}]


def test_a_rematchs_options_are_not_the_text_of_whoever_opened_it():
    personal = PersonalText([Text(GameCreated, "options.name")])
    events = [("GameCreated", "bob", {"options": {"name": "Ann's game"}, "rematchOf": "first"})]
    assert erased(personal, events, "bob")[0]["options"] == {"name": "Ann's game"}
    assert erased(personal, events, rematch_author("first"))[0]["options"] == {"name": ERASED}


def test_a_misspelt_field_is_refused():
    with pytest.raises(ValueError, match="CardDrawn has no txt; its stored fields are seat, deck"):
        Text(CardDrawn, "txt")
