"""A receiver of webhooks on loopback, which checks each with the `standardwebhooks` package."""

import base64
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from standardwebhooks import Webhook

from tests.harness.waiting import until

SECRET = f"whsec_{base64.b64encode(bytes(range(32))).decode()}"


@dataclass(frozen=True)
class Delivery:
    id: str
    type: str
    timestamp: str
    data: dict


class Receiver:
    """`answer` may be replaced, to refuse or to stall. Only what was well signed is in either list."""

    def __init__(self):
        self.url = ""
        self.attempts = []
        self.accepted = []
        self.other_paths = []

    async def answer(self, delivery):
        return web.Response(status=204)

    def got(self, type, game):
        """The data of each message, once for each id, in the log's order."""
        found = {it.id: it.data for it in self.accepted if (it.type, it.data["id"]) == (type, game)}
        return sorted(found.values(), key=lambda data: data["position"])

    async def finished(self, game):
        return (await until(lambda: self.got("game.finished", game), timeout=60))[0]

    async def handle(self, request):
        if request.path != "/hook":
            self.other_paths.append(request.path)
            return web.Response()
        assert request.content_type == "application/json"
        message = Webhook(SECRET).verify(await request.read(), dict(request.headers))
        self.attempts.append(delivery := Delivery(request.headers["webhook-id"], **message))
        response = await self.answer(delivery)
        if response.status < 300:
            self.accepted.append(delivery)
        return response

    @asynccontextmanager
    async def listening(self, port=0):
        runner = web.ServerRunner(web.Server(self.handle, handler_cancellation=True), shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}/hook"
            yield self
        finally:
            await runner.cleanup()
