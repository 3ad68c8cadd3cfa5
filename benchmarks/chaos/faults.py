"""Injecting each kind of fault, and ending it."""

import asyncio

from benchmarks.chaos import nats_cluster
from benchmarks.chaos.plan import Fault, FaultKind
from benchmarks.chaos.postgres import STEP_CLOCK
from benchmarks.chaos.stack import Stack

_CLOCK_STEPS = (600, -60, 60, -600)


class Faults:
    """Faults overlap, but for those that strike the same server, which take turns."""

    def __init__(self, stack: Stack, seating: asyncio.Lock) -> None:
        self._stack = stack
        self._seating = seating
        self._postgres, self._nats = asyncio.Lock(), asyncio.Lock()
        self._clock_steps = 0

    async def inject(self, fault: Fault) -> None:
        """Returns when the cause has ended."""
        stack = self._stack
        match fault.kind:
            case FaultKind.KILL_REPLICA:
                await stack.kill(fault.process, fault.which)
            case FaultKind.FREEZE_REPLICA:
                await stack.freeze(fault.process, fault.which, fault.seconds)
            case FaultKind.KILL_GATEWAY:
                async with self._seating:
                    await stack.kill("gateway", fault.which)
            case FaultKind.FILL_LOGS:
                await stack.fill_logs(fault.seconds)
            case FaultKind.SILENCE_NATS | FaultKind.SILENCE_POSTGRES:
                for proxy in stack.proxies["nats" if fault.kind is FaultKind.SILENCE_NATS else "postgres"]:
                    proxy.silence()
            case FaultKind.KILL_NATS | FaultKind.LOSE_NATS_SERVER:
                async with self._nats:
                    await self._strike_nats(fault)
            case _:
                async with self._postgres:
                    await self._strike_postgres(fault)

    async def _strike_nats(self, fault: Fault) -> None:
        cluster, is_one = self._stack.nats, fault.kind is FaultKind.LOSE_NATS_SERVER
        lost = [fault.which % nats_cluster.SIZE] if is_one else range(nats_cluster.SIZE)
        cluster.kill(*lost)
        await asyncio.sleep(fault.seconds if is_one else 0)
        cluster.start(*lost)

    async def _strike_postgres(self, fault: Fault) -> None:
        pair = self._stack.postgres
        match fault.kind:
            case FaultKind.KILL_POSTGRES:
                pair.kill(pair.primary)
                await pair.start(pair.primary)
                await pair.wait_for_standby()
            case FaultKind.PROMOTE_STANDBY:
                await pair.promote_standby()
            case FaultKind.READ_ONLY:
                await pair.set_read_only(True)
                await asyncio.sleep(fault.seconds)
                await pair.set_read_only(False)
            case FaultKind.STEP_CLOCK:
                await pair.execute(
                    STEP_CLOCK.format(seconds=_CLOCK_STEPS[self._clock_steps % len(_CLOCK_STEPS)])
                )
                self._clock_steps += 1
