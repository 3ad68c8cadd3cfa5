import asyncio
from datetime import UTC, datetime

import pytest

from tests.harness.faults import down
from tests.harness.room import KIND, RoomSocket, entered, started
from tests.harness.servers import query
from tests.harness.stack import Stack
from tests.harness.waiting import until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    env = {
        "PARLOUR_RATE_LIMIT": "off",
        "PARLOUR_ROOM_GRACE_SECONDS": "2",
        "PARLOUR_HOLD_SECONDS": "0.5",
        "PARLOUR_GATEWAY_LOST_SECONDS": "3",
    }
    with Stack(
        tmp_path_factory.mktemp("hasty") / "data", games=[KIND], scale={"gateway": 2, KIND: 2}, env=env
    ) as stack:
        yield stack


@pytest.fixture
def stack(hasty):
    hasty.wait_ready()
    return hasty


async def test_after_its_grace_a_seat_is_freed_or_goes_to_a_bot_or_forfeits(gateways):
    one, other = gateways
    waiting = await entered(one, "CREATE_ROOM", playerCount=4)
    unstarted = await entered(other, "JOIN_ROOM", roomCode=waiting.code)
    opener, rival = await started(one, other, botDelayMs=0)
    winner, loser = [await entered(gateway, "CREATE_ROOM", "/", playerCount=2) for gateway in gateways]
    await winner.skip_to("GAME_STARTED")

    for socket in (unstarted, opener, loser):
        await socket.close()

    assert await rival.next() == {"type": "PLAYER_LEFT", "playerIndex": 0}
    assert (await rival.next())["state"]["players"][0]["isBot"]
    assert await winner.next() == {"type": "PLAYER_LEFT", "playerIndex": 1}
    assert (await winner.next())["state"]["winners"] == [0]

    async def is_freed():
        return len((await one.read(waiting.game))["seats"]) == 1

    await until(is_freed)
    late = await RoomSocket.open(one)
    for socket in (unstarted, opener, loser):
        assert await late.refusal("RECONNECT", sessionToken=socket.token) == "SESSION_EXPIRED"
    assert (await late.ask("JOIN_ROOM", roomCode=waiting.code))["playerIndex"] == 1


async def test_an_action_repeated_after_unavailable_counts_once_and_is_still_answered(stack, gateways):
    host, guest = await started(*gateways)
    select = {"type": "SELECT_CARD", "cardId": host.hand[0]["id"]}
    # The commit outlasts the gateway's patience, and then succeeds.
    for statement in (
        "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(5);"
        " RETURN NULL; EXCEPTION WHEN query_canceled THEN RETURN NULL; END'",
        f"CREATE CONSTRAINT TRIGGER slow_commit AFTER INSERT ON {KIND}.events INITIALLY DEFERRED FOR EACH ROW"
        f" WHEN (NEW.stream = '{host.code}' AND NEW.type = 'SelectionMade') EXECUTE FUNCTION dawdle()",
    ):
        await asyncio.to_thread(query, stack.database_url, statement)

    assert await host.refusal("GAME_ACTION", action=select) == "UNAVAILABLE"
    stored = await host.next()
    await host.send("GAME_ACTION", action=select)

    assert stored["state"]["selectedCardId"] == select["cardId"]
    assert await host.pending() == [stored]
    await guest.next()
    assert await guest.pending() == []


async def test_killing_the_replicas_mid_turn_loses_nothing_and_a_deadline_fires_once(
    stack, gateways, analyst
):
    host, guest = await started(*gateways)
    selected = await host.act("SELECT_CARD", cardId=host.hand[0]["id"])
    player = await gateways[0].guest()
    timed = await player.act(await player.create(KIND, turnSeconds=2, botDelayMs=0), {"type": "ADD_BOT"})

    with down(stack, KIND):
        await until(lambda: datetime.now(UTC) > datetime.fromisoformat(timed["deadline"]))
    await asyncio.to_thread(stack.wait_ready)

    assert await host.act("SELECT_CARD", cardId=selected["selectedCardId"]) == selected
    ends = await asyncio.gather(host.play(), guest.play())
    assert ends[0]["winners"] == ends[1]["winners"] != []

    async def bots_have_finished():
        return (await player.read(timed))["result"]

    await until(bots_have_finished, timeout=60)
    [fired] = await analyst.feed(KIND, stream=timed["id"], type="BotSteppedIn")
    assert fired["version"] == timed["version"] + 1


async def test_a_killed_gateways_players_reconnect_and_finish_or_count_as_dropped(stack, gateways):
    host, guest = await started(*gateways)
    _, stays = await started(*gateways)
    selected = await host.act("SELECT_CARD", cardId=host.hand[0]["id"])

    stack.kill("gateway", 0)
    back = await entered(gateways[1], "RECONNECT", sessionToken=host.token)

    assert await back.next() == {"type": "STATE_UPDATE", "state": selected}
    ends = await asyncio.gather(back.play(), guest.play())
    assert ends[0]["winners"] == ends[1]["winners"] != []
    assert guest.all_of("PLAYER_LEFT") == []
    assert await stays.next() == {"type": "PLAYER_LEFT", "playerIndex": 0}
