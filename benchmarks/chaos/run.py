"""One run: the tables play while the plan is carried out."""

import asyncio
import time
from collections.abc import Callable, Sequence
from random import Random

import aiohttp

from benchmarks.chaos import records
from benchmarks.chaos.evidence import Evidence
from benchmarks.chaos.plan import TIMED_SECONDS, Harm, Round, plan
from benchmarks.chaos.stack import Stack, own_stack
from benchmarks.chaos.table import HESITANT, Hall, Table
from parlour_client.kinds import BOARDS, JACKAROO, KINDS

# Games are shared among replicas by their ids, and either replica should have some.
_TABLES_EACH = 4
_COLLECTING_SECONDS = 60

Say = Callable[[str], None]


async def run(faults: int, seed: int, turn_seconds: int, limit_seconds: float, say: Say) -> Evidence:
    """Call from the main thread. Reading the log may take a minute beyond the limit."""
    evidence, running = Evidence(), None
    with own_stack() as stack:
        try:
            async with asyncio.timeout(limit_seconds):
                running = await stack.started()
                async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                    hall = Hall(running.url, session, evidence, turn_seconds)
                    await _play(stack, hall, plan(faults, seed), Random(seed), say)
        except TimeoutError:
            evidence.mishaps.append(f"The run did not end within {limit_seconds:g} s.")
        if running:
            try:
                async with asyncio.timeout(_COLLECTING_SECONDS):
                    await stack.healed()
                    await records.collect(running, evidence)
            except TimeoutError:
                evidence.mishaps.append(f"The log could not be read within {_COLLECTING_SECONDS} s.")
    return evidence


async def _play(stack: Stack, hall: Hall, rounds: Sequence[Round], random: Random, say: Say) -> None:
    tables = [Table(hall, kind, Random(random.random())) for kind in [*KINDS.values()] * _TABLES_EACH]
    tables += [Table(hall, kind, Random(random.random()), HESITANT) for kind in (JACKAROO, BOARDS)]
    tables.append(Table(hall, JACKAROO, Random(random.random()), has_room_player=True))
    async with asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(table.play())
        await _recovered(stack, tables)
        for each in rounds:
            began = time.monotonic()
            await _strike(stack, hall, each)
            if each.is_timed:
                await asyncio.sleep(began + TIMED_SECONDS - time.monotonic())
            await _recovered(stack, tables)
            for fault in each.faults if each.is_timed else ():
                hit = [at for at in tables if at.kind.name == fault.process and at.is_timed]
                stall = max(table.stall(began, began + TIMED_SECONDS) for table in hit)
                hall.evidence.stalls.append((fault.harm, stall))
            struck = ", ".join(fault.harm for fault in each.faults)
            say(f"{hall.evidence.faults.total():>4} faults, {time.monotonic() - began:4.1f} s: {struck}")
        hall.closing.set()


async def _strike(stack: Stack, hall: Hall, faults: Round) -> None:
    async with asyncio.TaskGroup() as freezes:
        for fault in faults.faults:
            await asyncio.sleep(fault.pause)
            if fault.harm is Harm.FREEZE_REPLICA:
                freezes.create_task(stack.freeze(fault.process, fault.which, fault.frozen_seconds))
            elif fault.harm is Harm.KILL_GATEWAY:
                async with hall.seating:
                    await stack.kill(fault.process, fault.which)
            else:
                await stack.kill(fault.process, fault.which)
            hall.evidence.faults[fault.harm] += 1


async def _recovered(stack: Stack, tables: Sequence[Table]) -> None:
    await stack.healed()
    since = time.monotonic()
    while any(table.moved_at[-1] < since for table in tables):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
