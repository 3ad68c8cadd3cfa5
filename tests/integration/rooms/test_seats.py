"""What multiplayer games share on `/api/v1`."""

import pytest

from tests.harness.api import game_path
from tests.harness.room import KIND
from tests.harness.waiting import until

JOIN, LEAVE, ADD_BOT, RESIGN, REMATCH = (
    {"type": type} for type in ("JOIN", "LEAVE", "ADD_BOT", "RESIGN", "REMATCH")
)


@pytest.fixture
async def game(player, stranger):
    """Under way, with `player` to move."""
    game = await player.create(KIND, turnSeconds=0, botDelayMs=0)
    await stranger.act(game, JOIN)
    return await player.read(game)


async def test_only_public_games_are_listed_to_others(player, stranger):
    public, private = [await player.create(KIND, public=public) for public in (True, False)]

    listed = {game["id"] for game in (await stranger.games(KIND, status="waiting"))["games"]}
    mine = [game["id"] for game in (await player.games(KIND, mine="true"))["games"]]

    assert public["id"] in listed
    assert private["id"] not in listed
    assert mine == [private["id"], public["id"]]


async def test_a_spectator_may_watch_where_allowed_and_never_act(game, player, visitor):
    spectator = await visitor.guest()
    closed = await player.create(KIND, allowSpectators=False)

    seen = await spectator.read(game)

    assert (seen["seat"], seen["legal"]) == (None, [])
    assert (await spectator.attempt(game, game["legal"][0])).refusal == (403, "NOT_SEATED")
    assert (await spectator.attempt(game, JOIN)).refusal == (409, "ROOM_FULL")
    assert (await spectator.get(game_path(closed))).refusal == (403, "FORBIDDEN")


async def test_only_the_creator_adds_bots(player, stranger):
    game = await player.create(KIND, playerCount=4)
    await stranger.act(game, JOIN)

    assert (await stranger.attempt(game, ADD_BOT)).refusal == (403, "FORBIDDEN")
    assert [seat["bot"] for seat in (await player.act(game, ADD_BOT))["seats"]] == [False, False, True]


async def test_one_who_leaves_loses_the_hand_to_a_bot(game, player, stranger):
    gone = await player.act(game, LEAVE)

    assert (gone["seat"], gone["seats"][0]["bot"]) == (None, True)
    assert {card["rank"] for card in gone["view"]["players"][0]["hand"]} == {"hidden"}
    assert (await player.attempt(game, game["legal"][0])).refusal == (403, "NOT_SEATED")

    async def bot_has_moved():
        return (await stranger.read(game))["legal"]

    await until(bot_has_moved)


async def test_resigning_ends_a_game_for_two_and_both_find_one_rematch(game, player, stranger):
    assert (await player.attempt(game, REMATCH)).refusal == (409, "INVALID_MOVE")

    assert (await stranger.act(game, RESIGN))["result"] == {"winners": [0], "reason": "resigned"}
    offered, repeated = await stranger.act(game, REMATCH), await player.act(game, REMATCH)

    assert offered["next"] == repeated["next"] != game["id"]
    again = await player.act(game | {"id": offered["next"]}, JOIN)
    assert (again["status"], again["seat"], again["deadline"]) == ("playing", 0, None)


async def test_chat_reaches_the_table_and_has_a_limit(game, player, stranger):
    socket = await player.watch(game)

    await socket.reaches(await stranger.act(game, {"type": "CHAT", "text": "حظ سعيد"}))

    assert socket.updates(game)[-1]["events"][-1]["data"] == {"seat": 1, "name": "Grace", "text": "حظ سعيد"}
    too_long = await stranger.attempt(game, {"type": "CHAT", "text": "x" * 501})
    assert too_long.refusal == (400, "VALIDATION_ERROR")


async def test_presence_follows_sockets_and_does_not_trip_an_expected_version(game, player, stranger):
    async def connected():
        return (await player.read(game))["seats"][1]["connected"]

    async def dropped():
        return not await connected()

    await (await stranger.watch(game)).close()
    await until(dropped)
    await stranger.watch(game)

    assert await connected()
    await player.act(game, game["legal"][0], expectedVersion=game["version"])
