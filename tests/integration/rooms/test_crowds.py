import asyncio
import re
from collections import Counter

from hypothesis import strategies as st

from tests.harness.room import IDLE_BOTS_MS, KIND, RoomSocket, code_of, entered


async def crowd(gateways, size, **where):
    return await asyncio.gather(*(RoomSocket.open(gateways[n % 2], **where) for n in range(size)))


async def test_j2_room_codes_are_unique_across_replicas(gateways, for_all):
    sockets = await crowd(gateways, 3)
    codes = []

    async def check(wishes):
        creations = (
            socket.ask("CREATE_ROOM", playerCount=players, turnSeconds=seconds)
            for socket, (players, seconds) in zip(sockets, wishes, strict=False)
        )
        for created in await asyncio.gather(*creations):
            assert re.fullmatch("[A-HJ-NP-Z2-9]{6}", created["roomCode"])
            assert created["roomCode"] not in codes
            codes.append(created["roomCode"])

    wish = st.tuples(st.sampled_from([2, 4]), st.integers(0, 600))
    await for_all(st.lists(wish, min_size=1, max_size=3), check)


async def test_twenty_joins_at_once_fill_exactly_the_free_seats(gateways):
    host = await entered(gateways[0], "CREATE_ROOM", playerCount=4)
    sockets = await crowd(gateways, 20)

    answers = await asyncio.gather(*(socket.ask("JOIN_ROOM", roomCode=host.code) for socket in sockets))

    seated = [socket for socket in sockets if socket.code]
    assert sorted(socket.seat for socket in seated) == [1, 2, 3]
    assert [code_of(answer) for answer in answers if answer["type"] == "ERROR"] == ["ROOM_FULL"] * 17
    for socket in (host, *seated):
        await socket.skip_to("GAME_STARTED")
        assert [frame["playerIndex"] for frame in socket.all_of("PLAYER_JOINED")] == [
            *range(socket.seat + 1, 4)
        ]


async def test_a_hundred_quick_matches_for_four_make_twenty_five_full_games(gateways):
    sockets = await crowd(gateways, 100, path="/")
    options = {"playerCount": 4, "turnSeconds": 0, "botDelayMs": IDLE_BOTS_MS}

    async def ask_until_answered(socket):
        """A busy machine may take longer over the crowd than a gateway waits, and then a client retries."""
        while (answer := await socket.ask("CREATE_ROOM", **options))["type"] == "ERROR":
            assert code_of(answer) == "UNAVAILABLE"

    await asyncio.gather(*map(ask_until_answered, sockets))

    assert list(Counter(socket.code for socket in sockets).values()) == [4] * 25
    assert len({(socket.code, socket.seat) for socket in sockets}) == 100
    await asyncio.gather(*(socket.skip_to("GAME_STARTED") for socket in sockets))


async def test_a_quick_match_seats_players_of_both_surfaces_together(player, visitor):
    options = {"playerCount": 2, "turnSeconds": 72}
    game = (await player.post(f"/api/v1/games/{KIND}/match", options)).ok()

    socket = await entered(visitor, "CREATE_ROOM", "/", **options)

    assert (socket.code, socket.seat) == (game["id"], 1)
