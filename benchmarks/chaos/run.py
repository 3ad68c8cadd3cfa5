"""One chaos run: groups of players play while the planned faults are injected."""

import asyncio
import time
from collections.abc import Callable, Sequence
from random import Random

import aiohttp

from benchmarks.chaos import records
from benchmarks.chaos.evidence import Evidence
from benchmarks.chaos.faults import Faults
from benchmarks.chaos.plan import TIMED_SECONDS, Round, plan
from benchmarks.chaos.player_group import SLOW_RETRIES, PlayerGroup, RunContext
from benchmarks.chaos.stack import Stack, own_stack
from parlour_client.kinds import BOARDS, JACKAROO, KINDS

# Games are shared among replicas by their ids, and either replica should have some.
_GROUPS_PER_GAME = 4
_COLLECTING_SECONDS = 300

Say = Callable[[str], None]


async def run(faults: int, seed: int, turn_seconds: int, limit_seconds: float, say: Say) -> Evidence:
    """Runs the plan on a stack of its own.

    Call from the main thread. Reading the log may take five minutes beyond the limit.
    """
    evidence, running = Evidence(), None
    async with own_stack() as stack:
        try:
            async with asyncio.timeout(limit_seconds):
                running = await stack.started()
                async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                    context = RunContext(running.url, session, evidence, turn_seconds)
                    await _play(stack, context, plan(faults, seed), Random(seed), say)
        except TimeoutError:
            evidence.errors.append(f"The run did not end within {limit_seconds:g} s.")
        if running:
            try:
                async with asyncio.timeout(_COLLECTING_SECONDS):
                    await stack.wait_healthy()
                    evidence.processes = stack.lives()
                    await stack.nats.wait_ready()
                    await records.collect(running, stack.nats.url(stack.nats.ports[0]), evidence)
            except TimeoutError:
                evidence.errors.append(f"The log could not be read within {_COLLECTING_SECONDS} s.")
    return evidence


async def _play(stack: Stack, context: RunContext, rounds: Sequence[Round], random: Random, say: Say) -> None:
    player_groups = [
        PlayerGroup(context, kind, Random(random.random())) for kind in [*KINDS.values()] * _GROUPS_PER_GAME
    ]
    player_groups += [
        PlayerGroup(context, kind, Random(random.random()), SLOW_RETRIES) for kind in (JACKAROO, BOARDS)
    ]
    player_groups.append(PlayerGroup(context, JACKAROO, Random(random.random()), has_room_player=True))
    faults = Faults(stack, context.seating)
    async with asyncio.TaskGroup() as group:
        for player_group in player_groups:
            group.create_task(player_group.play())
        await _recovered(stack, player_groups)
        for each in rounds:
            began = time.monotonic()
            await _inject(faults, context.evidence, each)
            if each.is_timed:
                await asyncio.sleep(began + TIMED_SECONDS - time.monotonic())
            await _recovered(stack, player_groups)
            for fault in each.faults if each.is_timed else ():
                hit = [at for at in player_groups if at.kind.name == fault.process and at.is_timed]
                stall = max(player_group.stall(began, began + TIMED_SECONDS) for player_group in hit)
                context.evidence.stalls.append((fault.kind, stall))
            injected = ", ".join(fault.kind for fault in each.faults)
            say(f"{context.evidence.faults.total():>4} faults, {time.monotonic() - began:4.1f} s: {injected}")
        context.closing.set()


async def _inject(faults: Faults, evidence: Evidence, planned: Round) -> None:
    async with asyncio.TaskGroup() as under_way:
        for fault in planned.faults:
            await asyncio.sleep(fault.pause)
            under_way.create_task(faults.inject(fault))
            evidence.faults[fault.kind] += 1


async def _recovered(stack: Stack, player_groups: Sequence[PlayerGroup]) -> None:
    await stack.wait_healthy()
    since = time.monotonic()
    while any(player_group.moved_at[-1] < since for player_group in player_groups):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
