"""Whether a long log slows moves down: python -m benchmarks.growth

Two stacks each import 10,000 real Minesweeper events. SQL then copies those games under new ids and keys,
with their rows in the directory and their share of the totals, until one log is short and the other long.
Relaying a million events would take minutes, so JetStream is given only the last of the copies, from which
the relay goes on; --relay-all has it relay them all instead.

The players of `parlour bench` then play on the stacks in turn. Before every round, the relay and the
projections have reached the end of the log. The rounds add events too, so both sizes are printed.
"""

import argparse
import asyncio
import json
import os
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import asyncpg
import nats
from nats.js import JetStreamContext

from benchmarks.filled_log import write_log
from benchmarks.local_stack import LocalStack, local_stack
from parlour_cli.bench.load import run_load
from parlour_cli.exports import read_lines
from parlour_client import Client
from parlour_protocol import subjects

_SERVICE = "minesweeper"
_SEED_EVENTS = 10_000
_MOST_LOSS = 0.15
_TIMEOUT_SECONDS = 600

_COPY = """
INSERT INTO events
SELECT position + n * {end}, at, version, schema, last, left(md5(stream || n), 16), type, actor,
    md5(command_id || n) || '.',
    CASE version WHEN 1 THEN replace(data::text, stream, left(md5(stream || n), 16))::json ELSE data END
FROM generate_series(1, {copies}) n, LATERAL (SELECT * FROM events ORDER BY position) seed;
INSERT INTO streams
SELECT left(md5(stream || n), 16), category, first_position + n * {end}, version, md5(head || n) || '.',
    status, listed, players, gateways, match_key, wake_at, deadline_at, summary, created_at, last_activity_at
FROM generate_series(1, {copies}) n, streams;
UPDATE tallies SET total = total * ({copies} + 1);
UPDATE generations SET position = (SELECT max(position) FROM events);
"""


@dataclass
class _Deployment:
    stack: LocalStack
    client: Client
    database: "asyncpg.Connection[asyncpg.Record]"
    jetstream: JetStreamContext
    rates: list[float] = field(default_factory=list)

    async def events(self) -> int:
        return int(await self.database.fetchval("SELECT count(*) FROM events"))

    async def fill(self, seed: Path, events: int, relay_all: bool) -> None:
        await self.client.events.import_lines(_SERVICE, lambda: read_lines(seed))
        await self.catch_up()
        copies = round(events / await self.events()) - 1
        end = await self.database.fetchval("SELECT max(position) FROM events")
        # The relay must not see the copies before its stream says where to go on from.
        os.kill(self.stack.process(_SERVICE).pid, signal.SIGSTOP)
        try:
            await self.database.execute(_COPY.format(end=end, copies=copies))
            if copies > 0 and not relay_all:
                [(name, line)] = await self.database.fetch(
                    "SELECT type, line FROM feed ORDER BY position DESC LIMIT 1"
                )
                await self.jetstream.publish(subjects.events(_SERVICE, name), line.encode())
        finally:
            await asyncio.to_thread(self.stack.restart, _SERVICE)
        # Otherwise Postgres would do both during the rounds.
        await self.database.execute("VACUUM ANALYZE events, streams")
        await self.database.execute("CHECKPOINT")

    async def play(self, players: int, seconds: float) -> float:
        async with Client(self.stack.url) as client:
            total = (await run_load(client, self.stack.url, {_SERVICE: players}, seconds)).total
        if total.errors:
            raise SystemExit(f"Moves failed: {total.errors}.")
        await self.catch_up()
        return total.moves_per_second

    async def catch_up(self) -> None:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            while True:
                status = await self.client.projections.status(_SERVICE)
                if status.position == status.end == await self._relayed():
                    return
                await asyncio.sleep(0.1)

    async def _relayed(self) -> int:
        stream = subjects.event_stream(_SERVICE)
        state = (await self.jetstream.stream_info(stream)).state
        if not state.messages:
            return 0
        return int(json.loads((await self.jetstream.get_msg(stream, state.last_seq)).data or b"")["position"])


@asynccontextmanager
async def _connected(stack: LocalStack) -> AsyncIterator[_Deployment]:
    status = stack.running.status
    database = await asyncpg.connect(status.database_url, server_settings={"search_path": _SERVICE})
    try:
        async with (
            await nats.connect(status.nats_url) as bus,
            Client(stack.url, stack.running.admin_token) as admin,
        ):
            yield _Deployment(stack, admin, database, bus.jetstream())
    finally:
        await database.close()


async def _compare(stacks: tuple[LocalStack, LocalStack], seed: Path, options: argparse.Namespace) -> float:
    async with _connected(stacks[0]) as short, _connected(stacks[1]) as long:
        both = (short, long)
        await asyncio.gather(
            *(
                each.fill(seed, size, options.relay_all)
                for each, size in zip(both, options.events, strict=True)
            )
        )
        await asyncio.gather(*(each.play(options.players, 0.5) for each in both))
        sizes = [await each.events() for each in both]
        for number in range(options.rounds):
            for each in reversed(both) if number % 2 else both:
                each.rates.append(await each.play(options.players, options.seconds))
        print(f"{'events before':>14}{'after':>11}{'moves/s':>9}   by round")
        for each, size in zip(both, sizes, strict=True):
            rounds = " ".join(f"{rate:,.0f}" for rate in each.rates)
            print(f"{size:>14,}{await each.events():>11,}{median(each.rates):>9,.0f}   {rounds}")
    return median(long.rates) / median(short.rates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--players", type=int, default=64)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=2, help="of each round")
    parser.add_argument("--relay-all", action="store_true")
    options = parser.parse_args()
    with (
        TemporaryDirectory(prefix="parlour-growth-") as scratch,
        local_stack() as one,
        local_stack() as other,
    ):
        seed = Path(scratch, "seed.ndjson")
        write_log(seed, min(_SEED_EVENTS, *options.events))
        share = asyncio.run(_compare((one, other), seed, options))
    print(f"The long log has {share:.0%} of the short one's throughput.")
    if share < 1 - _MOST_LOSS:
        raise SystemExit(f"Missed: that is more than {_MOST_LOSS:.0%} slower.")


if __name__ == "__main__":
    main()
