import asyncio
import json

import pytest
from hypothesis import strategies as st

from tests.harness.room import KIND, RoomSocket, code_of, entered, started
from tests.harness.servers import query
from tests.harness.stack import Stack
from tests.harness.waiting import until

LIMIT = 20
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
VALUES = st.recursive(SCALARS, lambda each: st.lists(each) | st.dictionaries(st.text(), each), max_leaves=4)
NOT_TEXT = VALUES.filter(lambda value: not isinstance(value, str))
# Each is a frame of the protocol with one field that is wrong.
MISTYPED = st.one_of(
    st.fixed_dictionaries({"type": st.just(type), field: wrong})
    for type, field, wrong in (
        ("CREATE_ROOM", "playerCount", VALUES.filter(lambda value: value not in (2, 4))),
        ("JOIN_ROOM", "roomCode", NOT_TEXT),
        ("RECONNECT", "sessionToken", NOT_TEXT),
        ("GAME_ACTION", "action", VALUES),
        (
            "GAME_ACTION",
            "action",
            st.fixed_dictionaries({"type": st.just("SELECT_CARD"), "cardId": NOT_TEXT}),
        ),
        ("GAME_ACTION", "action", st.fixed_dictionaries({"type": st.sampled_from(["LEAVE", "RESIGN"])})),
    )
)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    env = {
        "PARLOUR_ROOM_REQUESTS": str(LIMIT),
        "PARLOUR_ADDRESS_REQUESTS": "1000000",
        "PARLOUR_RATE_WINDOW_SECONDS": "2",
        # With one game cached, any other is read from its events.
        "PARLOUR_CACHED_GAMES": "1",
    }
    with Stack(tmp_path_factory.mktemp("strict") / "data", games=["jackaroo"], env=env) as stack:
        yield stack


async def test_j8_all_that_arrives_is_validated_and_answered_in_typed_json(gateways, for_all):
    host, guest = await started(*gateways)
    before = host.state

    async def check(frame):
        assert await host.refusal(**frame) in ("VALIDATION_ERROR", "INVALID_JSON")

    await for_all(MISTYPED, check)

    assert await guest.pending() == []
    assert await host.act("CANCEL_SELECTION") == before


async def test_j9_a_malformed_message_gets_an_error(visitor, for_all):
    socket = await RoomSocket.open(visitor)

    async def check(message):
        send = socket.connection.send_bytes if isinstance(message, bytes) else socket.connection.send_str
        await send(message)
        [error] = await socket.pending()
        assert code_of(error) in ("INVALID_JSON", "VALIDATION_ERROR")

    cut_short = st.integers(0, 14).map(lambda length: '{"type":"PING"}'[:length])
    await for_all(st.text() | st.binary() | VALUES.map(json.dumps) | cut_short, check)


async def test_j10_an_unexpected_error_is_logged_and_answered_and_the_server_goes_on(
    strict, connect, for_all
):
    visitor = connect(strict.url)
    player = await visitor.guest()
    broken = await player.create(KIND)
    await player.create(KIND)
    damage = f"UPDATE {KIND}.events SET data = '{{}}' WHERE stream = '{broken['id']}' AND version = 2"
    await asyncio.to_thread(query, strict.database_url, damage)
    failures = []

    def logged():
        return sum("Traceback" in line for line in strict.logs(KIND).splitlines())

    async def check(code):
        socket = await RoomSocket.open(visitor)
        failures.append(await socket.ask("JOIN_ROOM", roomCode=code))
        assert code_of(failures[-1]) == "INTERNAL_ERROR"
        assert await socket.pending() == []
        await socket.close()

    before, pids = logged(), strict.pids()
    spellings = st.tuples(*(st.sampled_from([letter, letter.lower()]) for letter in broken["id"]))
    await for_all(st.builds(str.center, spellings.map("".join), st.integers(6, 60)), check)

    await until(lambda: logged() - before >= len(failures))
    assert strict.pids() == pids
    await entered(visitor, "CREATE_ROOM", playerCount=2)


async def test_j11_past_the_rate_limit_all_is_refused_until_the_window_resets(strict, connect, for_all):
    refused = []

    async def check(excess):
        socket = await RoomSocket.open(connect(strict.url))
        for message in ['{"type":"PING"}'] * LIMIT + excess:
            await socket.connection.send_str(message)
        assert [await socket.next() for _ in range(LIMIT)] == [{"type": "PONG"}] * LIMIT
        assert [code_of(await socket.next()) for _ in excess] == ["RATE_LIMITED"] * len(excess)
        refused.append(socket)

    messages = st.sampled_from(['{"type":"PING"}', '{"type":"CREATE_ROOM","playerCount":2}', "{", "[]"])
    await for_all(st.lists(messages, min_size=1, max_size=10), check)

    for socket in refused:

        async def is_served(socket=socket):
            return await socket.ask("PING") == {"type": "PONG"}

        await until(is_served)
