import asyncio
import shutil

import aiohttp
import pytest

from tests.harness.api import game_path
from tests.harness.faults import down, hung
from tests.harness.moves import CLASSIC, FEED, GAMES, KIND, flag, flagged
from tests.harness.nats import assert_stream_equals_feed
from tests.harness.waiting import until

# Each fault, its victim, and the name that /readyz then misses. A gateway knows Postgres only by its service.
OUTAGES = [
    (down, KIND, KIND),
    (down, "postgres", KIND),
    (down, "nats", "nats"),
    (hung, "postgres", KIND),
    (hung, "nats", KIND),
]


class Writers:
    """Each flags its own game cell by cell, so a move lost or made twice shows on the board."""

    def __init__(self, player, games):
        self.acknowledged = {game["id"]: [] for game in games}
        self._player = player
        self._games = games
        self._stopping = False

    async def __aenter__(self):
        self._writing = asyncio.gather(*map(self._write, self._games))
        await self.progress()
        return self

    async def __aexit__(self, failure, *_):
        self._stopping = True
        if failure:
            self._writing.cancel()
            await asyncio.gather(self._writing, return_exceptions=True)
        else:
            await self._writing

    async def progress(self):
        targets = [(moves, len(moves) + 3) for moves in self.acknowledged.values()]
        await until(lambda: self._writing.done() or all(len(moves) >= n for moves, n in targets), timeout=60)

    async def assert_each_move_stands_once(self):
        for game in self._games:
            moves = self.acknowledged[game["id"]]
            assert [move["version"] - game["version"] for move in moves] == list(range(1, len(moves) + 1))
            for number in (0, len(moves) - 1):
                assert await self._move(game, number) == moves[number]
            assert await self._player.read(game) == moves[-1]

    async def _write(self, game):
        moves = self.acknowledged[game["id"]]
        while not self._stopping:
            moves.append(await self._move(game, len(moves)))

    def _move(self, game, number):
        return self._player.insist(game, flag(number % 100), f"{game['id']} {number}")


async def test_killing_everything_amid_play_loses_no_move_and_repeats_none(breakable_stack, connect):
    stack = breakable_stack
    player = await connect(stack.url).guest()
    analyst = player.holding(stack.analyst_token)
    games = [await player.create(KIND, key=str(number)) for number in range(6)]
    click = {"sessionId": "kept", "row": 0, "col": 0}
    (await player.post(f"{CLASSIC}/new", click)).ok()
    clicked = (await player.post(f"{CLASSIC}/click", click)).ok()

    async with Writers(player, games) as writers:
        await asyncio.to_thread(stack.kill_everything)
        await asyncio.to_thread(stack.start)
        await writers.progress()

    await writers.assert_each_move_stands_once()
    assert await player.create(KIND, key="0") == games[0]
    assert (await player.post(f"{CLASSIC}/click", click)).ok() == clicked | {"updates": []}
    await assert_stream_equals_feed(stack.nats_url, analyst, KIND)


async def test_each_outage_is_named_and_heals_by_itself(breakable_stack, connect):
    stack = breakable_stack
    visitor = connect(stack.url)
    player, analyst = await visitor.guest(), visitor.holding(stack.analyst_token)
    game, *busy = [await player.create(KIND) for _ in range(len(OUTAGES) + 1)]
    socket = await player.watch(game)
    watchers = [await player.watch(each) for each in busy]

    async def missing():
        answer = await visitor.get("/readyz")
        assert (answer.status, answer.json["ready"]) == (
            (503, False) if answer.json["missing"] else (200, True)
        )
        return answer.json["missing"]

    async def assert_unavailable(name, cell):
        async def is_named():
            return name in await missing()

        refused, *answers = await asyncio.gather(
            socket.ask("COMMAND", game, command=flag(cell), key=str(cell)),
            player.attempt(game, flag(cell), key=str(cell)),
            player.get(game_path(game)),
            player.get(GAMES),
            analyst.get(FEED),
            visitor.post(f"{CLASSIC}/new", {"sessionId": name}),
        )
        assert refused["code"] == "UNAVAILABLE"
        assert {answer.refusal for answer in answers} == {(503, "UNAVAILABLE")}
        await until(is_named)
        assert (await visitor.get("/healthz")).status == 200
        await visitor.guest()

    for cell, (fault, part, name) in enumerate(OUTAGES):
        others = set(stack.pids()) - set(stack.pids(part))
        async with Writers(player, busy[cell : cell + 1]) as writers:
            with fault(stack, part):
                await assert_unavailable(name, cell)
            await asyncio.to_thread(stack.wait_ready)
        await writers.assert_each_move_stands_once()
        latest = await player.read(busy[cell])
        assert await watchers[cell].reaches(latest) == latest
        assert watchers[cell].event_versions(latest) == list(
            range(game["version"] + 1, latest["version"] + 1)
        )
        retried = await player.insist(game, flag(cell), str(cell))
        assert flagged(await socket.reaches(retried)) == set(range(cell + 1))
        assert others < set(stack.pids())
        await assert_stream_equals_feed(stack.nats_url, analyst, KIND)

    async with analyst.open("GET", FEED, params={"follow": "true"}) as following:
        with down(stack, "nats"):
            shutil.rmtree(stack.nats_store)
            with pytest.raises(aiohttp.ClientPayloadError):
                await following.read()
    await asyncio.to_thread(stack.wait_ready)
    await assert_stream_equals_feed(stack.nats_url, analyst, KIND)
    assert await missing() == []
