"""Messages between a gateway and a replica of neighbouring versions."""

from types import SimpleNamespace

import pytest
from msgspec import msgpack

from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from tests.releases import RELEASES

PLAYER, KEY = rpc.Player("p", "Ada", 5, True), rpc.IdempotencyKey("k", "f")
SENDER = {
    "player": {"id": "p", "name": "Ada", "grace_ms": 5, "forfeits": True},
    "claim": {"key": "k", "fingerprint": "f"},
}
VIEWER = {"game": "g", "player": "p"}
FORMAT_1_CODES = set(RELEASES[0].json("surface")["python"]["parlour_protocol.errors.Code"]["members"])
# Each message, and how format 1 spells it.
SPELLINGS = [
    (rpc.Create(PLAYER, KEY, b"{}", True), {"op": "Create", **SENDER, "options": b"{}", "match": True}),
    (
        rpc.Act("g", PLAYER, KEY, b"{}", 3),
        {"op": "Act", "game": "g", **SENDER, "command": b"{}", "expected_version": 3},
    ),
    (rpc.Read("g", "p", 3), {"op": "Read", **VIEWER, "version": 3}),
    (rpc.ReadEvents("g", "p", 1, 2), {"op": "ReadEvents", **VIEWER, "after": 1, "limit": 2}),
    (
        rpc.ListGames("p", "s", 1, 2),
        {"op": "ListGames", "player": "p", "status": "s", "before": 1, "limit": 2},
    ),
    (
        rpc.Watch("g", "p", "w", False, True),
        {"op": "Watch", **VIEWER, "gateway": "w", "present": False, "announce": True},
    ),
    (rpc.CatchUp("g", "p", 1), {"op": "CatchUp", **VIEWER, "after": 1}),
    (rpc.ReadVersions(["g"]), {"op": "ReadVersions", "games": ["g"]}),
    (
        rpc.ReadFeed(1, 2, 3, "g", ["T"], 4, 5),
        {
            "op": "ReadFeed",
            "after": 1,
            "limit": 2,
            "through": 3,
            "stream": "g",
            "types": ["T"],
            "since": 4,
            "until": 5,
        },
    ),
    (rpc.ImportLines(b"", 1, 2), {"op": "ImportLines", "lines": b"", "first_line": 1, "after": 2}),
    (rpc.FinishImport(), {"op": "FinishImport"}),
    (
        rpc.Call("n", "g", b"1", PLAYER, KEY, {"id": 1}),
        {"op": "Call", "name": "n", "stream": "g", "body": b"1", **SENDER, "about": {"id": 1}},
    ),
    (
        rpc.Request(1, 2, rpc.FinishImport(), "t"),
        {"id": 1, "expires": 2, "operation": {"op": "FinishImport"}, "trace": "t"},
    ),
    (rpc.Reply(1, b"no", 2, Code.FORBIDDEN), {"id": 1, "body": b"no", "version": 2, "code": "FORBIDDEN"}),
    (rpc.Heartbeat("r", 1, True), {"replica": "r", "now": 1, "ready": True}),
    (
        rpc.Update(1, 2, 3, {"p": None}, rpc.ViewerUpdate(b"s", b"e"), {"p": ("w",)}),
        {"after": 1, "version": 2, "at": 3, "players": {"p": None}}
        | {"spectators": {"snapshot": b"s", "events": b"e"}, "gateways": {"p": ["w"]}},
    ),
    (rpc.FeedPage(b"", 1, 2, 3), {"lines": b"", "count": 1, "reached": 2, "end": 3}),
    (rpc.IndexedStreams(1, ["g"]), {"count": 1, "unreadable": ["g"]}),
]


@pytest.mark.parametrize(
    ("message", "spelled"), SPELLINGS, ids=[type(each).__name__ for each, _ in SPELLINGS]
)
def test_a_message_is_spelled_as_in_format_1_and_a_later_field_is_ignored(message, spelled):
    assert msgpack.decode(msgpack.encode(message)) == spelled
    assert msgpack.decode(msgpack.encode(spelled | {"later": 1}), type=type(message)) == message


def test_there_is_no_operation_that_format_1_would_lose_a_batch_over():
    assert {each.__name__ for each in rpc.AnyOperation.__args__} == {
        s["op"] for _, s in SPELLINGS if "op" in s
    }


def test_an_unknown_or_malformed_request_harms_no_other():
    known = rpc.Request(3, 0, rpc.FinishImport())
    batch = [{"id": 1, "expires": 0, "operation": {"op": "Later"}}, {"id": 2}, "junk", known]

    assert list(rpc.read_requests(msgpack.encode(batch))) == [*map(rpc.Unreadable, (1, 2, 0)), known]


def test_a_reply_with_an_unknown_code_harms_no_other():
    known = rpc.Reply(2, b"{}")

    replies = rpc.read_replies(msgpack.encode([{"id": 1, "body": b"", "code": "LATER"}, known]))

    assert list(replies) == [rpc.Unreadable(1), known]


def test_a_later_code_is_sent_with_a_fallback_for_gateways_that_lack_it():
    later = SimpleNamespace(value="LATER", fallback="FORBIDDEN")

    [reply] = rpc.read_replies(msgpack.encode([rpc.Reply.refusing(1, Refusal(later, "No."))]))

    assert (reply.code, reply.newer_code, reply.error) == (Code.FORBIDDEN, "LATER", Code.FORBIDDEN)
    assert rpc.Reply(1, b"", code=Code.FORBIDDEN, newer_code="NOT_SEATED").error is Code.NOT_SEATED


def test_every_code_is_one_of_format_1_or_falls_back_on_one():
    assert {code.fallback or code.value for code in Code} <= FORMAT_1_CODES
