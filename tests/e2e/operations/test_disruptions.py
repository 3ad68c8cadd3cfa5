"""Restarts, overload and stalls, on one stack that recovers from each."""

import asyncio
import itertools
import json
import re
from contextlib import asynccontextmanager, suppress

import aiohttp
import asyncpg
import psutil
import pytest

from tests.harness import BUILT_IN
from tests.harness.api import game_path
from tests.harness.moves import KIND, flag, flagged
from tests.harness.nats import connected
from tests.harness.room import started
from tests.harness.scraping import Scraper
from tests.harness.stack import Stack
from tests.harness.waiting import until

PROCESSES = (*BUILT_IN, "gateway")
MAX_PENDING = 32
CHAT = {"type": "CHAT", "text": "hello"}
THEIR_EVENTS = ("FlagPlaced", "FlagRemoved", "ChatSaid")


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    env = {"PARLOUR_RATE_LIMIT": "off", "PARLOUR_MAX_PENDING": str(MAX_PENDING)}
    with Stack(tmp_path_factory.mktemp("stack") / "data", scale=dict.fromkeys(PROCESSES, 2), env=env) as own:
        yield own


@asynccontextmanager
async def appends_stalled(stack, service):
    connection = await asyncpg.connect(stack.database_url)
    try:
        await connection.execute("SELECT pg_advisory_lock(hashtext($1))", f"append {service}")
        yield
    finally:
        await connection.close()


def endings(stack):
    return re.findall(r"exited with status \S+|was killed", stack.logs())


class Sender:
    """Sends with no key, so a command that took effect and got no answer shows as one event too many."""

    def __init__(self, player, game):
        self.player, self.game = player, game
        self.command = flag(0) if game["kind"] == KIND else CHAT
        self.answered = self.cut_off = 0
        self.close_codes = []
        self.is_wanted = True

    async def over_http(self):
        while self.is_wanted:
            try:
                await self.player.act(self.game, self.command)
                self.answered += 1
            except aiohttp.ClientConnectionError:
                self.cut_off += 1
            await asyncio.sleep(0.02)

    async def over_sockets(self):
        while self.is_wanted:
            with suppress(aiohttp.ClientConnectionError):
                async with self.player.session.ws_connect(f"{self.player.url}/api/v1/ws") as socket:
                    await self._converse(socket)

    async def _converse(self, socket):
        command = {
            "type": "COMMAND",
            "kind": self.game["kind"],
            "id": self.game["id"],
            "command": self.command,
        }
        hello = {"type": "HELLO", "token": self.player.token}
        for message in itertools.chain([hello], itertools.repeat(command)):
            if not self.is_wanted:
                return
            with suppress(ConnectionError):
                await socket.send_json(message)
            answer = await socket.receive()
            if answer.type is not aiohttp.WSMsgType.TEXT:
                self.close_codes.append(answer.data)
                return
            assert answer.json()["type"] in ("WELCOME", "RESULT"), answer
            self.answered += message is command
            await asyncio.sleep(0.02)


async def test_a_rolling_restart_fails_no_command_and_repeats_none(stack, player, analyst):
    http, sockets = [[Sender(player, await player.create(kind)) for kind in BUILT_IN] for _ in range(2)]
    earlier = len(endings(stack))
    idle = [await player.at(url).socket() for url in stack.gateway_urls]

    async def all_move_on():
        before = [(sender, sender.answered) for sender in http + sockets]
        await until(lambda: all(sender.answered > count for sender, count in before))

    async def restart(names, index):
        old = [psutil.Process(stack.pids(name)[index]) for name in names]
        for process in old:
            process.terminate()
        await until(lambda: not any(process.is_running() for process in old))
        await asyncio.to_thread(stack.wait_ready)
        await all_move_on()

    async with asyncio.TaskGroup() as group:
        for sending in [each.over_http() for each in http] + [each.over_sockets() for each in sockets]:
            group.create_task(sending)
        await all_move_on()
        for index in range(2):
            await restart(BUILT_IN, index)
        assert not any(sender.cut_off or sender.close_codes for sender in http + sockets)
        for index in range(2):
            await restart(["gateway"], index)
        for sender in http + sockets:
            sender.is_wanted = False

    for sender in http + sockets:
        lines = await analyst.feed(sender.game["kind"], stream=sender.game["id"])
        assert sum(line["type"] in THEIR_EVENTS for line in lines) == sender.answered
    assert [set(sender.close_codes) for sender in sockets] == [{1012}] * len(sockets)
    assert [socket.connection.close_code for socket in idle] == [1012, 1012]
    assert endings(stack)[earlier:] == ["exited with status 0"] * 2 * len(PROCESSES)
    assert '"level": "error"' not in stack.logs()


async def test_a_stopping_gateway_reads_a_late_body_and_dismisses_a_late_socket(stack, player):
    game, url = await player.create(KIND), stack.gateway_urls[0]
    gateway, has_begun, may_end = psutil.Process(stack.pids("gateway")[0]), asyncio.Event(), asyncio.Event()

    async def slow_body():
        has_begun.set()
        await may_end.wait()
        yield json.dumps(flag(7)).encode()

    # The body is first asked for when the gateway says to continue, so it has the request by then.
    options = {"data": slow_body(), "expect100": True, "headers": {"Content-Type": "application/json"}}
    slow = asyncio.create_task(player.at(url).request("POST", f"{game_path(game)}/commands", **options))
    await has_begun.wait()
    early = await player.at(url).socket()
    (await player.at(url).get("/healthz")).ok()  # Leaves a connection open, which the late socket takes.
    gateway.terminate()
    await until(lambda: early.is_closed)
    late = await player.at(url).socket(hello=False)
    await until(lambda: late.is_closed)
    may_end.set()
    answer = await slow
    await until(lambda: not gateway.is_running())
    await asyncio.to_thread(stack.wait_ready)

    assert late.connection.close_code == 1012
    assert flagged(answer.ok()) == {7}
    assert answer.headers["Connection"] == "close"


async def test_overload_is_refused_and_counted_and_then_clears(stack, player, connect):
    scraper, game = Scraper(stack, connect), await player.create(KIND)
    async with appends_stalled(stack, KIND):
        flood = [
            asyncio.create_task(player.at(url).attempt(game, flag(0)))
            for url in stack.gateway_urls
            for _ in range(2 * MAX_PENDING)
        ]
        for name in ("gateway", KIND):
            await scraper.shows(name, "dropped_total", bool, cause="overload")
    answers = await asyncio.gather(*flood)

    assert {answer.status for answer in answers} == {200, 503}
    shed = [answer for answer in answers if "overloaded" in answer.text]
    assert {(answer.refusal, answer.headers["Retry-After"]) for answer in shed} == {
        ((503, "UNAVAILABLE"), "1")
    }
    await scraper.shows(KIND, "pending", lambda pending: pending == 0)
    for url in stack.gateway_urls:
        await player.at(url).act(game, flag(1))


async def test_relay_lag_and_overdue_deadlines_rise_in_a_stall_and_fall_after_it(stack, player, connect):
    scraper = Scraper(stack, connect)
    gauges = [(KIND, "relay_lag_seconds"), ("jackaroo", "overdue_deadlines")]

    async def all_are(wanted):
        for name, gauge in gauges:
            await scraper.shows(name, gauge, wanted)

    await all_are(lambda value: value == 0)
    await started(player, player, turnSeconds=1)
    async with connected(stack.nats_url) as client, appends_stalled(stack, "jackaroo"):
        jetstream = client.jetstream()
        config = (await jetstream.stream_info("PARLOUR_MINESWEEPER")).config
        await jetstream.update_stream(config.evolve(max_msg_size=1))
        await player.create(KIND)
        await all_are(lambda value: value >= 1)
        await jetstream.update_stream(config)
    await all_are(lambda value: value == 0)
