import asyncio
import struct
from contextlib import aclosing
from socket import SO_LINGER, SOL_SOCKET, create_server

import pytest

from parlour_client import JACKAROO, MINESWEEPER, Client, ParlourError, Retries
from parlour_client.updates import Updates
from parlour_protocol.minesweeper import Flag
from tests.harness.faults import frozen
from tests.harness.proxy import wire_to

PATIENT = Retries(attempts=300, first_pause=0.02, longest_pause=0.2)


def flag(col):
    return Flag(row=0, col=col)


async def through(updates, version):
    seen = [await anext(updates)]
    while seen[-1].snapshot.version < version:
        seen.append(await anext(updates))
    return seen


async def test_a_killed_gateway_costs_a_socket_and_a_followed_feed_nothing(new_stack):
    stack = new_stack(games=["minesweeper"], scale={"gateway": 2})
    doomed, spared = stack.gateway_urls
    async with Client(spared) as elsewhere, Client(doomed, stack.analyst_token, retries=PATIENT) as analyst:
        token = (await elsewhere.guest()).token
        async with Client(doomed, token, retries=PATIENT) as client, client.socket() as socket:
            game = await socket.create(MINESWEEPER)
            feed = analyst.events.read("minesweeper", follow=True, limit=game.version + 6)
            async with socket.watch(MINESWEEPER, game.id) as updates, aclosing(feed):
                lines = [await anext(feed)]
                await socket.send(MINESWEEPER, game.id, flag(0))
                with frozen(stack.process.pid):
                    stack.kill("gateway", 0)
                    for col in (1, 2):
                        await elsewhere.games.send(MINESWEEPER, game.id, flag(col))
                    waiting = asyncio.gather(
                        *(socket.send(MINESWEEPER, game.id, flag(col)) for col in (3, 4))
                    )
                await waiting
                seen = await through(updates, game.version + 5)
                end = await socket.send(MINESWEEPER, game.id, flag(5))
                seen += await through(updates, end.version)
                lines += [line async for line in feed]

    versions = [update.snapshot.version for update in seen]
    assert versions == sorted(set(versions))
    assert [event.data["cell"] for update in seen for event in update.events] == [0, 1, 2, 3, 4, 5]
    assert [line.version for line in lines] == list(range(1, end.version + 1))


async def test_a_socket_command_whose_answer_is_lost_happens_once(client, stack):
    async with (
        wire_to(stack.url, heals=True) as wire,
        Client(wire.url, client.token) as far,
        far.socket() as socket,
    ):
        game = await socket.create(MINESWEEPER)
        wire.down = 0
        await socket.send(MINESWEEPER, game.id, flag(0))

    assert (wire.cuts, (await client.games.get(MINESWEEPER, game.id)).version) == (1, game.version + 1)


@pytest.mark.parametrize("is_older", [False, True], ids=["today's gateway", "one that refuses the fields"])
async def test_a_watch_resumes_on_the_socket_with_patches_or_else_over_http(
    client, stack, monkeypatch, is_older
):
    if is_older:
        monkeypatch.setattr(Updates, "request", lambda _: {"unknown": True})
    game, taken, take = await client.games.create(MINESWEEPER), [], Updates.take
    monkeypatch.setattr(Updates, "take", lambda self, frame: (taken.append(frame), take(self, frame)))
    async with (
        wire_to(stack.url, heals=True) as wire,
        Client(wire.url, client.token) as far,
        far.socket() as socket,
        socket.watch(MINESWEEPER, game.id) as updates,
    ):
        await anext(updates)
        wire.down, seen = 0, []
        for col in (0, 1):
            game = await client.games.send(MINESWEEPER, game.id, flag(col))
            seen += await through(updates, game.version)

    assert (wire.cuts, seen[-1].snapshot) == (1, game)
    assert [event.data["cell"] for update in seen for event in update.events] == [0, 1]
    _, resumed, last = taken
    assert (bytes(resumed.events) != b"[]", bool(last.patch)) == (not is_older, not is_older)


async def test_a_reader_that_falls_behind_still_gets_every_event(client, monkeypatch):
    monkeypatch.setattr("parlour_client.updates._BACKLOG", 2)
    game = await client.games.create(MINESWEEPER)
    async with client.socket() as socket, socket.watch(MINESWEEPER, game.id) as updates:
        assert (await anext(updates)).snapshot == game
        for col in range(5):
            game = await socket.send(MINESWEEPER, game.id, flag(col))
        seen = await through(updates, game.version)

    assert [[event.data["cell"] for event in update.events] for update in seen] == [[0, 1, 2, 3], [4]]


async def test_a_refusal_is_raised_and_leaves_the_socket_usable(client):
    async with client.socket() as socket:
        with pytest.raises(ParlourError, match="GAME_NOT_FOUND"):
            async with socket.watch(MINESWEEPER, "a" * 16):
                pass
        game = await socket.create(JACKAROO)
        async with socket.watch(JACKAROO, game.id.lower()) as updates:
            assert (await anext(updates)).snapshot.id == game.id


async def test_a_socket_needs_a_players_token(stack):
    async with Client(stack.url, "nonsense") as client:
        with pytest.raises(ParlourError, match="UNAUTHORIZED"):
            async with client.socket():
                pass


async def test_a_feed_that_breaks_off_raises(client, admin, stack):
    game = await client.games.create(MINESWEEPER)
    async with wire_to(stack.url, down=600, heals=True) as wire, Client(wire.url, admin.token) as far:
        with pytest.raises(ParlourError, match="UNREACHABLE"):
            _ = [line async for line in far.events.lines("minesweeper", stream=game.id)]
        assert len([line async for line in far.events.lines("minesweeper", stream=game.id)]) == game.version


async def test_following_from_a_position_that_is_not_in_the_log_is_refused(admin):
    with pytest.raises(ParlourError, match="POSITION_UNKNOWN"):
        await anext(admin.events.lines("minesweeper", follow=True, after=2**60))


async def test_a_fault_in_the_lines_to_import_is_raised_as_it_is(admin):
    def lines():
        yield b""
        raise LookupError("the disk is gone")

    with pytest.raises(LookupError, match="the disk is gone"):
        await admin.events.import_lines("minesweeper", lines)


def reset(connection):
    connection.setsockopt(SOL_SOCKET, SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


@pytest.fixture
def listener():
    with create_server(("127.0.0.1", 0)) as server:
        yield server


def client_of(listener):
    return Client(f"http://127.0.0.1:{listener.getsockname()[1]}", "token", retries=Retries(attempts=1))


async def test_an_import_whose_last_bytes_meet_a_reset_is_unreachable(listener):
    def lines():
        yield b"{}"
        reset(listener.accept()[0])

    async with client_of(listener) as far:
        with pytest.raises(ParlourError, match="UNREACHABLE"):
            await far.events.import_lines("minesweeper", lines)


async def test_a_command_on_a_kept_connection_that_was_reset_is_unreachable(listener):
    def refuse():
        connection, _ = listener.accept()
        connection.recv(65_536)
        connection.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
        return connection

    async with client_of(listener) as far:
        answering = asyncio.create_task(asyncio.to_thread(refuse))
        with pytest.raises(ParlourError, match="404"):
            await far.games.get(MINESWEEPER, "game")
        reset(await answering)
        with pytest.raises(ParlourError, match="UNREACHABLE"):
            await far.games.send(MINESWEEPER, "game", flag(0))
