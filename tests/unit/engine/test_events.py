import pytest

from parlour_engine.core.events import Codec, Event, UnreadableEvent, pick


class Paid(Event, frozen=True):
    schema = 3
    in_cents: int
    payer: str


UPCASTERS = {
    ("Paid", 1): lambda data: {"inCents": data["dollars"] * 100},
    ("Paid", 2): lambda data: {**data, "payer": "bank"},
}


@pytest.mark.parametrize(
    ("schema", "text"), [(1, '{"dollars":2}'), (2, '{"inCents":200}'), (3, '{"inCents":200,"payer":"bank"}')]
)
def test_every_old_schema_reads_as_the_newest(schema, text):
    assert Codec([Paid], UPCASTERS).decode("Paid", schema, text) == Paid(200, "bank")


@pytest.mark.parametrize(
    ("name", "schema", "text", "cause"),
    [
        ("Owed", 1, "{}", "does not know Owed"),
        ("Paid", 0, "{}", "schema 0"),
        ("Paid", 4, "{}", "schema 4"),
        ("Paid", 3, "{", "malformed"),
        ("Paid", 3, '{"inCents":1}', "payer"),
        ("Paid", 2, '{"inCents":"1"}', "inCents"),
        ("Paid", 1, "{}", "malformed.*schema 1"),
        ("Paid", 1, "[]", "malformed.*schema 1"),
    ],
)
def test_an_unreadable_event_names_the_cause(name, schema, text, cause):
    with pytest.raises(UnreadableEvent, match=cause):
        Codec([Paid], UPCASTERS).decode(name, schema, text)


def test_a_missing_upcaster_is_found_at_start():
    with pytest.raises(TypeError, match="no upcaster from schema 2"):
        Codec([Paid], {("Paid", 1): dict})


def test_two_events_cannot_share_a_name():
    with pytest.raises(TypeError, match="two events are named Paid"):
        Codec([Paid, type(Event)("Paid", (Event,), {})], UPCASTERS)


def test_only_picked_fields_are_shown():
    assert pick(Paid(5, "ann"), "in_cents") == {"inCents": 5}
