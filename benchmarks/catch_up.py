"""What a crowd of spectators costs when NATS restarts: python -m benchmarks.catch_up

They watch one game of Jackaroo for four. NATS is killed, three bots move unheard, and NATS is started again.
The time runs from that start until every spectator has the last move.
"""

import argparse
import asyncio
import time
from contextlib import AsyncExitStack

import asyncpg
import psutil

from benchmarks.crowd import map_bounded
from benchmarks.local_stack import LocalStack, local_stack
from parlour_cli.bench.connection import Connection, connected, many_connections
from parlour_cli.bench.load import allow_sockets
from parlour_client import Client

_KIND = "jackaroo"
_MOST_SECONDS, _MOST_CPU_SECONDS = 5, 0.8
_AT_REST = "SELECT version FROM jackaroo.streams WHERE stream = $1 AND wake_at IS NULL"


async def _measure(stack: LocalStack, spectators: int) -> tuple[float, float, float]:
    """The seconds until all are current, and the CPU-seconds of the service and of the gateway."""
    async with AsyncExitStack() as held:
        session = await held.enter_async_context(many_connections())
        client = await held.enter_async_context(Client(stack.url))
        database = await asyncpg.connect(stack.running.status.database_url)
        held.push_async_callback(database.close)

        async def guest() -> Connection:
            return await held.enter_async_context(connected(session, stack.url, (await client.guest()).token))

        async def at_rest() -> int:
            while not (version := await database.fetchval(_AT_REST, game)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            return int(version)

        async def spectate(_: int) -> Connection:
            await (spectator := await guest()).subscribe(_KIND, game)
            return spectator

        async def catch_up(spectator: Connection) -> None:
            while spectator.game.version < last:
                await spectator.wait_for_update()

        player = await guest()
        await player.create(_KIND, {"playerCount": 4, "turnSeconds": 0, "botDelayMs": 500})
        game = player.game.id
        for _ in range(3):
            await player.send({"type": "ADD_BOT"})
        await at_rest()
        await player.subscribe(_KIND, game)
        crowd = await map_bounded(spectate, range(spectators))

        up, nats = psutil.Process(stack.running.pid), psutil.Process(stack.process("nats").pid)
        processes = [psutil.Process(stack.process(name).pid) for name in (_KIND, "gateway")]
        while player.game.legal:
            await player.send(player.game.legal[0])
        up.suspend()
        try:
            nats.kill()
            if (last := await at_rest()) == player.game.version:
                raise SystemExit("No bot moved while NATS was down. Run it again.")
            before, began = [sum(each.cpu_times()[:2]) for each in processes], time.monotonic()
        finally:
            up.resume()
        await asyncio.wait_for(asyncio.gather(*map(catch_up, crowd)), 60)
        service, gateway = (sum(it.cpu_times()[:2]) - was for it, was in zip(processes, before, strict=True))
        return time.monotonic() - began, service, gateway


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spectators", type=int, default=900)
    spectators = parser.parse_args().spectators
    allow_sockets(spectators)
    with local_stack() as stack:
        seconds, service, gateway = asyncio.run(_measure(stack, spectators))
    print(f"All were current in {seconds:.1f} s.")
    print(f"CPU-seconds: {service:.2f} in the service, and {gateway:.2f} in the gateway.")
    if seconds > _MOST_SECONDS or service > _MOST_CPU_SECONDS:
        raise SystemExit(f"Missed: the limits are {_MOST_SECONDS} s, and {_MOST_CPU_SECONDS} in the service.")


if __name__ == "__main__":
    main()
