"""Seats and rematches through two gateways, as subscribers see them."""

import asyncio

import pytest

from tests.harness import room
from tests.harness.api import game_path
from tests.harness.playing import duel
from tests.harness.waiting import until

JOIN, REMATCH = {"type": "JOIN"}, {"type": "REMATCH"}
FOUR = {"playerCount": 4, "ruleset": "classic", "turnSeconds": 0, "botDelayMs": room.IDLE_BOTS_MS}


@pytest.fixture
def friend(stack, stranger):
    return stranger.at(stack.gateway_urls[1])


async def test_of_two_who_take_one_seat_at_once_one_is_told_that_it_is_taken(player, friend, visitor):
    game = await player.create("jackaroo", **FOUR)
    sockets = [await each.socket() for each in (friend, await visitor.guest())]

    answers = await asyncio.gather(*(it.ask("COMMAND", game, command=JOIN | {"seat": 2}) for it in sockets))

    assert sorted(answer.get("code", "") for answer in answers) == ["", "ROOM_FULL"]
    assert [seat["seat"] for seat in (await player.read(game))["seats"]] == [0, 2]


async def test_a_kicked_subscriber_is_told_and_a_spectator_is_still_offered_the_seat(player, friend, visitor):
    game = await friend.act(await player.create("boards"), JOIN)
    kicked, watching = await friend.watch(game), await (await visitor.guest()).at(friend.url).watch(game)

    game = await player.act(game, {"type": "KICK", "seat": 1})

    seen = [await socket.reaches(game) for socket in (kicked, watching)]
    assert [(it["seat"], it["lobby"]["removed"], it["legal"]) for it in seen] == [
        (None, True, []),
        (None, False, [JOIN]),
    ]
    assert (await friend.attempt(game, JOIN)).refusal == (403, "FORBIDDEN")


async def test_the_room_protocol_hears_of_changed_seats_and_of_kicks(player, visitor):
    game = await player.create("jackaroo", **FOUR)
    stays, goes = [await room.entered(visitor, "JOIN_ROOM", roomCode=game["id"]) for _ in range(2)]
    assert (await stays.next())["playerIndex"] == 2

    await player.act(game, JOIN | {"seat": 3})
    await player.act(game, {"type": "KICK", "seat": 2})

    heard = [tuple((await stays.next()).values()) for _ in range(3)]
    assert heard == [("PLAYER_LEFT", 0), ("PLAYER_JOINED", 3), ("PLAYER_LEFT", 2)]
    assert await goes.skip_to("ERROR") == {
        "type": "ERROR",
        "code": "NOT_IN_ROOM",
        "message": "The host has removed you.",
    }


async def test_a_quick_matchs_rematch_is_for_its_two_players_alone(player, friend, visitor):
    for each in (player, friend):
        ended = (await each.post("/api/v1/games/jackaroo/match", {"turnSeconds": 4_321})).ok()
    await player.act(ended, {"type": "RESIGN"})

    game = {"kind": "jackaroo", "id": (await friend.act(ended, REMATCH))["next"]}
    invited = await player.watch(game)
    chatted = await friend.act(game, {"type": "CHAT", "text": "Again?"})

    assert (chatted["seat"], (await invited.reaches(chatted))["legal"]) == (1, [JOIN])
    assert game["id"] not in {it["id"] for it in (await visitor.games("jackaroo", status="waiting"))["games"]}
    assert (await (await visitor.guest()).attempt(game, JOIN)).refusal == (409, "ROOM_FULL")
    assert (await invited.act(game, (await player.read(game))["legal"][0]))["seat"] == 0


async def test_only_a_seated_player_may_ask_what_leaving_would_do(player, friend, visitor):
    exits = f"{game_path(await duel(player, friend))}/exits"
    assert (await player.get(exits)).ok() == {"leave": "bot", "resign": "concedes"}
    assert (await (await visitor.guest()).get(exits)).refusal == (403, "NOT_SEATED")


async def test_the_others_are_told_when_someone_resigns_and_a_bot_plays_on(player, friend):
    game = await friend.act(await player.create("jackaroo", **FOUR), JOIN)
    for _ in range(2):
        await player.act(game, {"type": "ADD_BOT"})
    socket = await player.watch(game)

    await friend.act(game, {"type": "RESIGN"})

    [update] = await until(lambda: socket.updates(game))
    seat = update["snapshot"]["seats"][1]
    assert (update["events"][0]["type"], seat["name"], seat["replaces"]) == ("SeatGivenUp", "Bot 2", "Grace")
