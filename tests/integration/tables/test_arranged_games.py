"""POST /api/v1/matches."""

import json
import secrets

import pytest

from parlour_client import Client
from parlour_replay import served
from tests.harness.api import game_path
from tests.harness.playing import finish
from tests.harness.room import IDLE_BOTS_MS
from tests.harness.waiting import until

MATCHES = "/api/v1/matches"
METADATA = {"prize": "a goat", "round": [1, None, 2.5]}
NOBODY = "p_" + "0" * 24
NO_CLOCK = {"turnSeconds": 0, "botDelayMs": IDLE_BOTS_MS, "allowSpectators": False}


@pytest.fixture
def backend(stack, visitor):
    return visitor.holding(stack.backend_token)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("minesweeper", {"coop": True, "revealOnEnd": True, "rows": 5, "cols": 5, "mines": 10}),
        ("jackaroo", NO_CLOCK),
        ("boards", NO_CLOCK),
    ],
)
async def test_a_game_of_each_kind_is_arranged_played_and_verified(
    stack, backend, visitor, player, stranger, analyst, kind, options
):
    seats = [stranger.player_id, player.player_id]
    request = {"kind": kind, "options": options, "seats": seats, "metadata": METADATA}

    game = (await backend.post(MATCHES, request)).ok(201)

    assert (game["status"], game["seat"], game["legal"]) == ("playing", None, [])
    assert game["fairness"]["seed"] is None
    assert await backend.read(game) == game
    assert [(await who.read(game))["seat"] for who in (stranger, player)] == [0, 1]
    assert game["id"] in str(await player.games(kind, mine="true"))
    outsider = await visitor.guest()
    assert (await outsider.attempt(game, {"type": "JOIN"})).refusal == (409, "ROOM_FULL")
    assert (await outsider.get(game_path(game))).refusal == (403, "FORBIDDEN")
    seen = [game, await backend.events(game), await player.events(game)]
    if kind == "jackaroo":
        assert {card["rank"] for each in game["view"]["players"] for card in each["hand"]} == {"hidden"}
    if kind == "boards":
        (await backend.get(f"/api/games/{game['id']}/board")).ok()

    await player.act(game, {"type": "CHAT", "text": "hello"})

    async def is_named():
        return (await backend.read(game))["seats"][1]["name"] == "Ada"

    await until(is_named)
    await (finish(game, [player]) if kind == "minesweeper" else player.act(game, {"type": "RESIGN"}))

    seen += [await backend.events(game), await player.events(game)]
    assert "seed" in seen[-1]["events"][0]["data"]
    assert "goat" not in json.dumps(seen)
    lines = await analyst.feed(kind, stream=game["id"])
    assert [line["data"]["metadata"] for line in lines if "metadata" in line["data"]] == [METADATA]
    for token in (player.token, stack.analyst_token):
        async with Client(stack.url, token) as client:
            verdict = await served.verify(client, kind, game["id"])
            assert verdict.verified, verdict


async def test_a_key_arranges_one_game_through_either_gateway(stack, backend, player):
    request = {"kind": "jackaroo", "options": NO_CLOCK, "seats": ["bot", player.player_id]}
    key = secrets.token_hex()

    first, again = [
        (await backend.at(url).post(MATCHES, request, key=key)).ok(201) for url in stack.gateway_urls
    ]

    assert first == again
    assert [seat["bot"] for seat in first["seats"]] == [True, False]
    assert len((await player.games("jackaroo", mine="true"))["games"]) == 1
    other = await backend.post(MATCHES, request | {"metadata": METADATA}, key=key)
    assert other.refusal == (409, "KEY_REUSED")


async def test_a_backends_user_is_seated_by_name_until_banned_and_then_only_a_repeat_is_answered(
    stack, backend
):
    user = (await backend.post("/api/v1/sessions", {"externalId": secrets.token_hex(), "name": "Zed"})).ok(
        201
    )
    request, key = {"kind": "minesweeper", "seats": [user["playerId"]]}, secrets.token_hex()
    game = (await backend.post(MATCHES, request, key=key)).ok(201)
    assert game["seats"][0]["name"] == "Zed"
    assert (await backend.holding(user["token"]).read(game))["seat"] == 0
    (await backend.get(f"/api/v1/players/{user['playerId']}/record")).ok()

    admin, at = backend.holding(stack.admin_token), f"/api/v1/admin/players/{user['playerId']}"
    for method, path, cause in (("PUT", f"{at}/ban", "banned"), ("DELETE", at, "erased")):
        assert (await admin.request(method, path, json={"reason": "Cheating"})).status < 300
        answer = await backend.post(MATCHES, request)
        assert (answer.refusal, cause in answer.text) == ((400, "VALIDATION_ERROR"), True)
        assert (await backend.post(MATCHES, request, key=key)).ok(201)["id"] == game["id"]


async def test_a_bad_request_is_refused_with_its_cause(backend):
    for change, status, cause in (
        ({"kind": "chess"}, 404, "no such kind"),
        ({"seats": []}, 400, "seats"),
        ({"seats": [NOBODY]}, 400, "must list 2, not 1"),
        ({"seats": [NOBODY, NOBODY]}, 400, "two seats"),
        ({"seats": [NOBODY, "ann"]}, 400, "seats"),
        ({"options": {"playerCount": 9}}, 400, "playerCount"),
        ({"metadata": {"long": "x" * 16_384}}, 400, "the limit is 16384"),
        ({"metadata": {"huge": 2**64}}, 400, "64 bits"),
        ({"kind": "boards", "options": {"boardId": 999_999}}, 404, "no board"),
    ):
        answer = await backend.post(MATCHES, {"kind": "jackaroo", "seats": [NOBODY, "bot"]} | change)
        assert (answer.refusal[0], cause in answer.text) == (status, True), answer
