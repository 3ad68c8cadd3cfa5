"""What Caddy sends again, with stand-ins for the gateways."""

import asyncio
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from aiohttp import web

from tests.e2e.deploy.rehearsal import Rehearsal
from tests.harness.waiting import until_sync

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs many loopback addresses.")

ADDRESSES = ("127.0.0.10", "127.0.0.11")


@pytest.fixture(scope="module")
def edge(tmp_path_factory):
    with ExitStack() as cleanup:
        rehearsal = Rehearsal(tmp_path_factory.mktemp("caddy"), {}, cleanup)
        rehearsal.containers += [SimpleNamespace(name="gateway", address=address) for address in ADDRESSES]
        rehearsal.start_caddy()
        until_sync(rehearsal.replicas("caddy")[0].is_healthy)
        yield rehearsal


async def in_pieces(body):
    for start in range(0, len(body), 50_000):
        yield body[start : start + 50_000]
        await asyncio.sleep(0)


@pytest.mark.parametrize(
    ("size", "is_chunked", "is_sent_again"),
    [(60_000, False, True), (1_000_000, False, False), (1_000_000, True, False)],
)
async def test_a_body_is_sent_again_whole_or_not_at_all(edge, connect, size, is_chunked, is_sent_again):
    body, attempts = b"x" * size, []

    async def hang_up_once(request):
        attempts.append(request.content_length)
        if len(attempts) == 1:
            await request.content.readexactly(min(size, 300_000))
            request.transport.abort()
            return web.Response()
        return web.json_response(len(await request.content.read()))

    runner = web.ServerRunner(web.Server(hang_up_once))
    await runner.setup()
    try:
        for address in ADDRESSES:
            await web.TCPSite(runner, address, int(edge.ports["8080"])).start()
        options = {"data": in_pieces(body), "headers": {"Idempotency-Key": "once"}}
        options["headers"] |= {} if is_chunked else {"Content-Length": str(size)}
        answer = await connect(edge.url).request("POST", "/", **options)
    finally:
        await runner.cleanup()

    assert len(attempts) == 1 + is_sent_again
    assert answer.ok() == size if is_sent_again else answer.refusal == (503, "UNAVAILABLE")
