"""Services write snapshots and frames without the models, so only these tests keep the two alike."""

import json
from random import Random

import pytest

from tests.harness import room
from tests.harness.documents import answer_validator, frame_validator, resolved, validator
from tests.harness.nats import connected
from tests.harness.waiting import until

UNHURRIED = {"turnSeconds": 3_600, "botDelayMs": room.IDLE_BOTS_MS}
OPTIONS = {
    "minesweeper": {"level": "beginner", "coop": True, "allowSpectators": True},
    "jackaroo": UNHURRIED | {"ruleset": "classic"},
    "boards": UNHURRIED | {"maxPlayers": 2},
}


async def play_minesweeper(game, sockets):
    await sockets[0].act(game, {"type": "REVEAL", "row": 4, "col": 4})
    while (await sockets[1].subscribe(game))["status"] != "finished":
        hint = (await sockets[0].act(game, {"type": "HINT"}))["view"]["hint"]
        await sockets[0].act(game, {"type": "REVEAL", "row": hint["row"], "col": hint["col"]})


async def play_turns(game, sockets):
    random = Random(1)
    for socket in sockets * 25:
        if legal := (await socket.subscribe(game))["legal"]:
            await socket.act(game, random.choice(legal))
    if (await sockets[1].subscribe(game))["status"] != "finished":
        await sockets[1].act(game, {"type": "RESIGN"})


@pytest.mark.parametrize("kind", OPTIONS)
async def test_a_whole_game_fits_both_documents(kind, openapi, asyncapi, player, stranger, visitor):
    path = f"/api/v1/games/{kind}/{{id}}"
    snapshots, events = answer_validator(openapi, path), answer_validator(openapi, f"{path}/events")
    game = await player.create(kind, **OPTIONS[kind])
    sockets = [await player.watch(game), await stranger.watch(game)]
    await sockets[1].act(game, {"type": "JOIN"})
    await sockets[1].act(game, {"type": "CHAT", "text": "Hello"})
    events.validate(await player.events(game))
    await (play_minesweeper if kind == "minesweeper" else play_turns)(game, sockets)
    await sockets[0].ask("COMMAND", game, command={"type": "NO_SUCH"})
    await sockets[0].ask("UNSUBSCRIBE", game)
    await sockets[0].exchange({"type": "PING"})

    frames = sockets[0].received
    assert {frame["type"] for frame in frames} == {"WELCOME", "RESULT", "UPDATE", "ERROR", "PONG"}
    assert (await player.read(game))["result"]
    sent = frame_validator(asyncapi, "/api/v1/ws", "send")
    for frame in frames:
        sent.validate(frame)
    for caller in (player, visitor):
        events.validate(await caller.events(game))
        for query in ({}, {"version": game["version"]}):
            snapshots.validate(await caller.read(game, **query))
    assert not snapshots.is_valid(game | {"view": game["view"] | {"extra": 1}})

    received = frame_validator(asyncapi, "/api/v1/ws", "receive")
    received.validate({"type": "CREATE", "kind": kind, "options": OPTIONS[kind]})
    for command in game["legal"]:
        received.validate({"type": "COMMAND", "kind": kind, "id": game["id"], "command": command})


@pytest.mark.parametrize("address", [room.PATH, "/"])
async def test_room_frames_fit_the_document(address, asyncapi, visitor):
    # Options that no other test asks for, so that quick match pairs these two.
    options = {"playerCount": 2, "turnSeconds": 3_599, "botDelayMs": room.IDLE_BOTS_MS}
    host = await room.entered(visitor, "CREATE_ROOM", address, **options)
    joining = (
        {"type": "CREATE_ROOM", **options} if address == "/" else {"type": "JOIN_ROOM", "roomCode": host.code}
    )
    other = await room.entered(visitor, path=address, **joining)
    await host.skip_to("GAME_STARTED")
    await host.play(turns=1)
    await until(lambda: host.all_of("TIMER_UPDATE"))
    for type in ("EXIT_AUTO_MODE", "NO_SUCH"):
        await host.send(type)
    await host.pending()
    await other.send("LEAVE_ROOM")
    await host.skip_to("PLAYER_LEFT")

    frames, sent = host.received + other.received, frame_validator(asyncapi, address, "send")
    for frame in frames:
        sent.validate(frame)
    assert len({frame["type"] for frame in frames}) == 10
    frame_validator(asyncapi, address, "receive").validate(joining)


async def test_relayed_events_fit_the_document(stack, asyncapi, player):
    channel = asyncapi["channels"]["minesweeperEvents"]
    described = resolved(asyncapi, channel["messages"]["FeedLine"])
    async with connected(stack.nats_url) as client:
        subscription = await client.subscribe(channel["address"].format(type="*"))
        await client.flush()
        await player.create("minesweeper")
        message = await subscription.next_msg(timeout=30)
    line = json.loads(message.data)
    assert message.subject == channel["address"].format(type=line["type"])
    validator(asyncapi, described["payload"]).validate(line)
    validator(asyncapi, described["headers"]).validate(message.headers)
