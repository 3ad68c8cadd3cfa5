"""A client of the gateway for tests. It knows no game's rules, and shares no code with the server."""

import asyncio
import io
import itertools
import json
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace

import aiohttp
import jsonpatch

from tests.harness.waiting import until


@dataclass(frozen=True)
class Answer:
    status: int
    headers: object = field(repr=False)
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    def ok(self, status=200):
        assert self.status == status, self
        return self.json

    @property
    def refusal(self):
        """The status and code of an error, which must have the documented shape."""
        assert self.status >= 400, self
        assert self.headers["Content-Type"].startswith("application/json"), self
        assert self.json.keys() == {"error", "code"}, self
        assert self.json["error"], self
        return self.status, self.json["code"]


def game_path(game):
    return f"/api/v1/games/{game['kind']}/{game['id']}"


@dataclass(frozen=True)
class Client:
    """One caller at one gateway. A `game` is any snapshot of it; `**query` is the query string.

    `create`, `act`, `read`, `events` and `games` insist on success. The others give the Answer.
    """

    session: aiohttp.ClientSession = field(repr=False)
    cleanup: AsyncExitStack = field(repr=False)
    url: str
    token: str | None = None
    player_id: str | None = None

    def at(self, url):
        return replace(self, url=url)

    def holding(self, token):
        return replace(self, token=token, player_id=None)

    async def guest(self, **body):
        guest = (await self.holding(None).post("/api/v1/guests", body)).ok(201)
        return replace(self, token=guest["token"], player_id=guest["playerId"])

    def open(self, method, path, *, headers=None, **options):
        """The response, unread, as a context manager."""
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.session.request(method, self.url + path, headers=bearer | (headers or {}), **options)

    async def request(self, method, path, **options):
        async with self.open(method, path, **options) as response:
            return Answer(response.status, response.headers, await response.text())

    async def get(self, path, *, headers=None, **query):
        return await self.request("GET", path, headers=headers, params=query)

    async def post(self, path, body, *, key=None, headers=None, **query):
        """Bytes are sent as they are, and anything else as JSON."""
        headers = {"Content-Type": "application/json"} | (headers or {})
        if key is not None:
            headers["Idempotency-Key"] = key
        data = io.BytesIO(body if isinstance(body, bytes) else json.dumps(body).encode())
        return await self.request("POST", path, data=data, headers=headers, params=query)

    async def create(self, kind, *, key=None, **options):
        return (await self.post(f"/api/v1/games/{kind}", options, key=key)).ok(201)

    async def attempt(self, game, command, **options):
        return await self.post(f"{game_path(game)}/commands", command, **options)

    async def act(self, game, command, **options):
        return (await self.attempt(game, command, **options)).ok()

    async def insist(self, game, command, key):
        """Act as a client should through an outage: repeat with the same key until the outcome is known."""

        async def known():
            try:
                answer = await self.attempt(game, command, key=key)
            except aiohttp.ClientConnectionError:
                return None
            return None if answer.status == 503 else answer

        return (await until(known, timeout=60)).ok()

    async def read(self, game, **query):
        return (await self.get(game_path(game), **query)).ok()

    async def events(self, game, **query):
        return (await self.get(f"{game_path(game)}/events", **query)).ok()

    async def games(self, kind, **query):
        return (await self.get(f"/api/v1/games/{kind}", **query)).ok()

    async def feed(self, service, **query):
        answer = await self.get(f"/api/v1/events/{service}", **query)
        assert answer.status == 200, answer
        # Not splitlines(): text inside a line may hold U+2028.
        return [json.loads(line) for line in answer.text.split("\n")[:-1]]

    @asynccontextmanager
    async def following(self, service, **query):
        """A list that grows with the feed."""
        lines = []

        async def collect(response):
            async for line in response.content:
                lines.append(json.loads(line))

        async with self.open("GET", f"/api/v1/events/{service}", params=query | {"follow": "true"}) as feed:
            assert feed.status == 200
            collecting = asyncio.create_task(collect(feed))
            try:
                yield lines
                assert not collecting.done(), f"the feed ended: {collecting.exception()!r}"
            finally:
                collecting.cancel()
                await asyncio.gather(collecting, return_exceptions=True)

    async def socket(self, *, hello=True, **options):
        socket = Socket(await self.session.ws_connect(f"{self.url}/api/v1/ws", **options))
        self.cleanup.push_async_callback(socket.close)
        if hello:
            welcome = await socket.exchange({"type": "HELLO", "token": self.token})
            assert welcome == {"type": "WELCOME", "playerId": self.player_id}
        return socket

    async def watch(self, game, **fields):
        """A new socket, subscribed to one game."""
        socket = await self.socket()
        await socket.subscribe(game, **fields)
        return socket


class Socket:
    """Keeps all that the server sends in `received`, in order. A patch gains the `snapshot` it makes."""

    def __init__(self, connection):
        self.connection = connection
        self.received = []
        self._refs = map(str, itertools.count())
        self._subscribing = set()
        self._followed = {}
        self._reading = asyncio.create_task(self._read())

    @property
    def is_closed(self):
        return self._reading.done()

    async def close(self):
        await self.connection.close()
        await self._reading

    async def exchange(self, message):
        """Send a message, or text as it is, and give the next answer whatever its ref."""
        seen = len(self.received)
        await self.connection.send_str(message if isinstance(message, str) else json.dumps(message))
        return await self._first(lambda answer: answer["type"] != "UPDATE", seen)

    async def send(self, type, game=None, **fields):
        """Send without waiting, and give the ref."""
        ref = next(self._refs)
        about = {"kind": game["kind"], "id": game["id"]} if game else {}
        if type == "SUBSCRIBE":
            self._subscribing.add(ref)
        await self.connection.send_json({"type": type, "ref": ref, **about, **fields})
        return ref

    async def answer(self, ref):
        return await self._first(lambda answer: answer.get("ref") == ref)

    async def ask(self, type, game=None, **fields):
        return await self.answer(await self.send(type, game, **fields))

    async def result(self, type, game=None, **fields):
        answer = await self.ask(type, game, **fields)
        assert answer["type"] == "RESULT", answer
        return answer["snapshot"]

    async def subscribe(self, game, **fields):
        return await self.result("SUBSCRIBE", game, **fields)

    async def act(self, game, command, **fields):
        return await self.result("COMMAND", game, command=command, **fields)

    def updates(self, game):
        return [m for m in self.received if m["type"] == "UPDATE" and m["snapshot"]["id"] == game["id"]]

    def event_versions(self, game):
        return [event["version"] for update in self.updates(game) for event in update["events"]]

    async def reaches(self, snapshot):
        """Wait for the update with this snapshot's version, and give the snapshot that it carries."""

        def arrived():
            return [u for u in self.updates(snapshot) if u["snapshot"]["version"] >= snapshot["version"]]

        return (await until(arrived))[0]["snapshot"]

    async def _first(self, matches, start=0):
        def arrived():
            found = next(filter(matches, self.received[start:]), None)
            assert found or not self.is_closed, f"closed with {self.connection.close_code}"
            return found

        return await until(arrived)

    async def _read(self):
        async for message in self.connection:
            if message.type is aiohttp.WSMsgType.TEXT:
                self.received.append(self._applied(json.loads(message.data)))

    def _applied(self, frame):
        if "patch" in frame:
            before = self._followed[frame["id"]]
            frame["snapshot"] = jsonpatch.apply_patch(before, frame["patch"])
            assert (before["version"], frame["snapshot"]["version"]) == (frame["from"], frame["version"])
        if frame["type"] == "UPDATE" or (frame["type"] == "RESULT" and frame["ref"] in self._subscribing):
            self._followed[frame["snapshot"]["id"]] = frame["snapshot"]
        return frame


@asynccontextmanager
async def clients(**connecting):
    """Gives a function from a gateway's URL to a Client with no token. Closes all that they open."""
    connector = aiohttp.TCPConnector(limit=0, **connecting)
    async with aiohttp.ClientSession(connector=connector) as session, AsyncExitStack() as cleanup:
        yield lambda url: Client(session, cleanup, url)
