import jwt
import pytest

from tests.harness.api import game_path
from tests.harness.moves import FEED, GAMES, KIND, flag


async def test_a_guest_gets_an_id_of_their_own_and_a_token_that_never_expires(visitor):
    first, second = [(await visitor.post("/api/v1/guests", body)).ok(201) for body in ({}, b"")]
    assert first.keys() == {"playerId", "name", "token"}
    assert first["name"]
    assert first["playerId"] != second["playerId"]
    assert "exp" not in jwt.decode(first["token"], options={"verify_signature": False})


@pytest.mark.parametrize("name", ["Åsa 李 مريم", "🎲" * 80, "<b>a.*></b>"])
async def test_a_name_in_any_script_reaches_the_seat(visitor, name):
    game = await (await visitor.guest(name=name)).create(KIND)
    assert game["seats"][0]["name"] == name


async def test_a_name_has_at_most_80_characters(visitor):
    assert (await visitor.post("/api/v1/guests", {"name": "x" * 81})).refusal == (400, "VALIDATION_ERROR")


async def test_a_token_works_at_every_gateway(stack, player, game):
    assert [await player.at(url).read(game) for url in stack.gateway_urls] == [game, game]


async def test_only_a_token_that_the_gateway_signed_names_a_player(player, game):
    claims = jwt.decode(player.token, options={"verify_signature": False})
    unsigned, forged = jwt.encode(claims, None, "none"), jwt.encode(claims, "another key" * 4, "HS256")
    for token in (None, "nonsense", "é.é.é", player.token[:-4], unsigned, forged):
        caller = player.holding(token)
        assert (await caller.post(GAMES, {})).refusal == (401, "UNAUTHORIZED")
        assert (await caller.attempt(game, flag(0))).refusal == (401, "UNAUTHORIZED")
        assert (await caller.get(game_path(game))).refusal == (401, "UNAUTHORIZED")
        assert (await caller.get(FEED)).refusal == (401, "UNAUTHORIZED")


async def test_the_feed_is_for_analysts_and_admins_alone(stack, player, analyst, game):
    assert (await player.get(FEED)).refusal == (403, "FORBIDDEN")
    lines = await analyst.feed(KIND, stream=game["id"])
    assert len(lines) == game["version"]
    assert await analyst.holding(stack.admin_token).feed(KIND, stream=game["id"]) == lines


async def test_tokens_reach_no_log_and_no_event(stack, player, analyst, game):
    await (await player.socket()).act(game, flag(0))
    await player.attempt(game, b"{")
    written = (await analyst.get(FEED)).text + stack.logs()
    assert player.player_id in written
    for token in (player.token, stack.analyst_token, stack.admin_token):
        assert token not in written
