import json
import re
from contextlib import suppress
from urllib.parse import quote

import pytest

from tests.harness.api import game_path
from tests.harness.moves import CLASSIC, FEED, GAMES, KIND, flag
from tests.harness.nats import overheard
from tests.harness.waiting import until

OUR_SUBJECTS = re.compile(r"(rpc|beat|reply|updates|events|audience)(\.[\w-]+)+|(\$JS|_INBOX)\..*", re.ASCII)
MARK = "intruder"
ODD_IDS = [f"{MARK}{tail}" for tail in (".a.bcdef", ".*", ".>", " a b c d", "\r\nPING\r\n", "/../x", "é" * 8)]
ODD_IDS += ["*", ">", "a" * 15 + "\n"]
UNSTORABLE = [f"{MARK}\0", f"{MARK}\ud800"]
NOT_OBJECTS = ["{", '{"a":1}}', "{'a':1}", "[]", "null", "7", '"text"', "\0", "[" * 30_000, '{"a":' * 10_000]
BAD_VALUES = [
    *("NaN", "Infinity", "-Infinity", "1e999", "9" * 5_000, "1.5", "[]", "{}", "true"),
    *("[" * 33 + "]" * 33, "[" * 5_000 + "]" * 5_000, r'"\ud800"', r'"\udc00\ud800"'),
]
NUL = r'"a\u0000"'


def spoiled(template, values=(*BAD_VALUES, NUL)):
    """The template's JSON, once for each bad value put in place of its "?"."""
    return [json.dumps(template).replace('"?"', value) for value in values]


@pytest.fixture(autouse=True)
async def nothing_odd_reaches_a_subject_or_a_log(stack, player, game):
    logged = stack.logs().count("Traceback")
    async with overheard(stack.nats_url) as messages:
        yield
        # Shows too that the game is unharmed, and that the listener has heard all that came before.
        await player.act(game, flag(99))
        relayed, name = f"events.{KIND}.FlagPlaced", game["id"].encode()
        await until(lambda: any(each.subject == relayed and name in each.data for each in messages))
    subjects = {subject for message in messages for subject in (message.subject, message.reply) if subject}
    assert [subject for subject in subjects if MARK in subject or not OUR_SUBJECTS.fullmatch(subject)] == []
    assert stack.logs().count("Traceback") == logged


async def test_a_bad_body_is_a_400_on_every_route(player, game, stored):
    bodies = {
        "/api/v1/guests": spoiled({"name": "?"}),
        GAMES: [*spoiled({"rows": "?"}), *spoiled({"?": 1}), '{"mines":100}', '{"level":"hard"}'],
        f"{GAMES}/match": spoiled({"level": "?"}),
        f"{game_path(game)}/commands": [
            *spoiled(flag(0) | {"row": "?"}),
            *spoiled({"type": "?"}),
            *map(json.dumps, ({}, flag(100), flag(0) | {"col": "0"}, flag(0) | {"extra": 1})),
        ],
        f"{CLASSIC}/new": spoiled({"sessionId": "?"}, BAD_VALUES),
        f"{CLASSIC}/click": spoiled({"sessionId": "a", "row": "?", "col": 0}),
    }
    for path, texts in bodies.items():
        for body in (b'{"name":"\xff"}', "{}".encode("utf-16"), *map(str.encode, NOT_OBJECTS + texts)):
            assert (await player.post(path, body)).refusal[0] == 400, (path, body[:80])
    assert await stored() == []


async def test_an_oversized_body_is_a_413_with_or_without_a_length(player, game, stored):
    body = b"{" + b" " * 65_536 + b"}"

    async def chunks():
        yield body

    for path in ("/api/v1/guests", GAMES, f"{game_path(game)}/commands", f"{CLASSIC}/new"):
        assert (await player.post(path, body)).refusal == (413, "TOO_LARGE")
        assert (await player.request("POST", path, data=chunks())).refusal == (413, "TOO_LARGE")
    assert await stored() == []


async def test_an_odd_id_or_kind_in_a_path_is_a_404(player, analyst, stored):
    for odd in [*(quote(text, safe="") for text in ODD_IDS), "%00", "%ED%A0%80", "%FF"]:
        for answer in (
            await player.get(f"{GAMES}/{odd}"),
            await player.get(f"{GAMES}/{odd}/events"),
            await player.post(f"{GAMES}/{odd}/commands", flag(0)),
            await player.post(f"/api/v1/games/{odd}", {}),
            await analyst.get(f"/api/v1/events/{odd}"),
        ):
            assert answer.refusal[0] == 404, odd
    assert await stored() == []


async def test_a_bad_query_is_a_400_that_names_the_parameter(player, analyst, game, stored):
    routes = [
        (player, "GET", game_path(game), ["version"]),
        (player, "GET", f"{game_path(game)}/events", ["after", "limit"]),
        (player, "POST", f"{game_path(game)}/commands", ["expectedVersion"]),
        (player, "GET", GAMES, ["mine", "status", "cursor", "limit"]),
        (analyst, "GET", FEED, ["after", "limit", "since", "until", "follow"]),
    ]
    for caller, method, path, names in routes:
        for name in names:
            for value in ("x", "NaN", "9" * 30, "\0", "-" + "9" * 30):
                answer = await caller.request(method, path, params={name: value}, json=flag(0))
                assert answer.refusal[0] == 400, (path, name, value)
                assert name in answer.json["error"] or value == "\0"
    assert await stored() == []


async def test_odd_feed_filters_match_nothing_or_are_refused(analyst):
    for query in (
        *({name: text} for name in ("stream", "type") for text in (*ODD_IDS, UNSTORABLE[0])),
        {"since": "9999-12-31T23:59:59-23:00"},
        {"until": "0001-01-01T00:00:00+23:00"},
    ):
        answer = await analyst.get(FEED, **query)
        assert (answer.status, answer.text) == (200, "") or answer.refusal[0] == 400, query


async def test_odd_session_ids_and_keys_work_as_plain_text(player, game, stored):
    socket = await player.socket()
    for cell, text in enumerate(ODD_IDS):
        for route in ("new", "click"):
            (await player.post(f"{CLASSIC}/{route}", {"sessionId": text, "row": 0, "col": 0})).ok()
        first = await socket.act(game, flag(cell), key=text)
        assert await socket.act(game, flag(cell), key=text) == first
    assert len(await stored(type="GameCreated")) == len(ODD_IDS)
    assert MARK not in json.dumps(await stored())
    assert (await player.attempt(game, flag(0), key="k" * 201)).refusal == (400, "VALIDATION_ERROR")


async def test_a_bad_message_is_an_error_that_leaves_the_socket_open(player, game, stored):
    socket = await player.socket()
    command = {"type": "COMMAND", "kind": KIND, "id": game["id"], "command": flag(0)}
    for text in (
        *NOT_OBJECTS,
        *spoiled({"type": "?"}),
        *spoiled({"type": "CREATE", "kind": KIND, "options": {"rows": "?"}}),
        *spoiled(command | {"command": flag(0) | {"row": "?"}}),
        *spoiled(command | {"expectedVersion": "?"}),
        *spoiled(command | {"key": "?"}, BAD_VALUES),
        *spoiled(command | {"ref": "?"}, BAD_VALUES),
    ):
        assert (await socket.exchange(text)).get("code") in ("INVALID_JSON", "VALIDATION_ERROR"), text[:120]
    assert (await socket.ask("COMMAND", game))["code"] == "VALIDATION_ERROR"
    assert await stored() == []


async def test_an_odd_id_or_kind_on_a_socket_is_refused(player, game, stored):
    socket = await player.socket()
    for text in ODD_IDS + UNSTORABLE:
        codes = ("INVALID_JSON", "VALIDATION_ERROR") if text in UNSTORABLE else ()
        for about in ({"kind": KIND, "id": text}, {"kind": text, "id": game["id"]}):
            for message in ({"type": "SUBSCRIBE"}, {"type": "COMMAND", "command": flag(0)}):
                answer = await socket.exchange(message | about)
                assert answer["code"] in ("NOT_FOUND", "GAME_NOT_FOUND", *codes), text
    assert await stored() == []


async def test_an_oversized_message_is_refused_and_a_huge_one_closes_the_socket(player, stored):
    socket = await player.socket()
    create = json.dumps({"type": "CREATE", "kind": KIND, "ref": "large"})
    refused = await socket.exchange(create.ljust(65_537))
    assert (refused["ref"], refused["code"]) == ("large", "TOO_LARGE")
    with suppress(ConnectionError):
        await socket.connection.send_str(create.ljust(2**21))
    await until(lambda: socket.is_closed)
    assert await stored() == []
