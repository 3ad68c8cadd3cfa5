"""The client's retries, against the real stack behind a relay that spoils its answers."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from parlour_client import Client, ParlourError, Retries

HASTY = Retries(attempts=4, first_pause=0.001, longest_pause=0.01, timeout=5)


@pytest.fixture
async def relay(player):
    """Passes each request on, and then answers with the next of `faults`, if there is one."""

    async def handle(request):
        server.keys.append(key := request.headers["Idempotency-Key"])
        answer = await player.post(request.path, await request.read(), key=key)
        fault = server.faults.pop(0) if server.faults else None
        if fault == "drop":
            request.transport.abort()
            raise asyncio.CancelledError
        if fault:
            return web.json_response({"error": "Later.", "code": "LATER"}, status=fault, headers=headers)
        return web.Response(status=answer.status, text=answer.text)

    headers = {"Retry-After": "3600", "Location": "/elsewhere"}
    app = web.Application()
    app.router.add_post("/{path:.*}", handle)
    async with Server(app, host="127.0.0.1") as server:
        server.keys, server.faults = [], []
        async with Client(str(server.make_url("/")), retries=HASTY) as server.client:
            yield server


async def test_a_change_whose_answers_are_lost_is_made_once(relay, boards):
    relay.faults += ["drop", 503, 429]

    made = await relay.client.boards.create(name="Once", size=3)

    assert relay.keys == relay.keys[:1] * 4
    assert [each.id async for each in boards.all(mine=True)] == [made.board.id]


@pytest.mark.parametrize(("fault", "attempts"), [(503, 4), ("drop", 4), (409, 1), (500, 1), (307, 1)])
async def test_retries_are_bounded_and_only_for_what_may_pass(relay, fault, attempts):
    relay.faults += [fault] * 10

    with pytest.raises(ParlourError) as failed:
        await relay.client.boards.create(name="Never heard of", size=3)

    assert relay.keys == [failed.value.key] * attempts
    expected = (None, "UNREACHABLE") if fault == "drop" else (fault, "LATER")
    assert (failed.value.status, failed.value.code) == expected


async def test_each_change_has_a_key_of_its_own(relay):
    made = [await relay.client.boards.create(name="Twin", size=3) for _ in range(2)]

    assert made[0].board.id != made[1].board.id
