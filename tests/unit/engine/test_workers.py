"""Jobs are functions of the standard library, which a worker process can import."""

import asyncio
import os
import time

import psutil
import pytest

from parlour_engine.runtime.background.workers import Workers
from parlour_process.clock import Clock
from parlour_protocol.errors import Refusal
from tests.harness.faults import frozen

NEVER = 2**62


@pytest.fixture
async def workers():
    started = Workers(1, Clock())
    yield started
    started.close()


@pytest.fixture
async def pid(workers):
    return await workers.run("ann", NEVER, os.getpid)


async def queued(*calls):
    tasks = list(map(asyncio.create_task, calls))
    await asyncio.sleep(0)
    return tasks


async def test_jobs_run_in_another_process_that_yields_to_this_one(pid):
    assert psutil.Process(pid).nice() > psutil.Process().nice()


async def test_a_caller_has_four_jobs_at_most_and_holds_nobody_up_with_them(workers, pid):
    with frozen(pid):
        jobs = await queued(*(workers.run(who, NEVER, time.monotonic_ns) for who in ["ann"] * 4 + ["bob"]))
        with pytest.raises(Refusal, match="RATE_LIMITED"):
            await workers.run("ann", NEVER, os.getpid)
    *anns, bobs = await asyncio.gather(*jobs)
    assert bobs < anns[1]
    assert await workers.run("ann", NEVER, os.getpid) == pid


async def test_giving_up_on_jobs_makes_no_room_for_more(workers, pid):
    with frozen(pid):
        jobs = await queued(*(workers.run("ann", NEVER, os.getpid) for _ in range(4)))
        for job in jobs:
            job.cancel()
        await asyncio.wait(jobs)
        with pytest.raises(Refusal, match="RATE_LIMITED"):
            await asyncio.wait_for(workers.run("ann", NEVER, os.getpid), 5)


async def test_the_queue_is_bounded_for_all_callers_together(workers, pid):
    with frozen(pid):
        jobs = await queued(*(workers.run(str(caller), NEVER, os.getpid) for caller in range(64)))
        with pytest.raises(Refusal, match="UNAVAILABLE"):
            await workers.run("late", NEVER, os.getpid)
    assert await asyncio.gather(*jobs) == [pid] * 64


async def test_an_expired_job_is_skipped_and_its_failure_is_not_kept(workers, tmp_path):
    with pytest.raises(Refusal, match="in time"):
        await workers.share("key", "ann", 0, os.mkdir, tmp_path / "made")
    assert not (tmp_path / "made").exists()
    await workers.share("key", "ann", NEVER, os.mkdir, tmp_path / "made")
    assert (tmp_path / "made").exists()


async def test_a_shared_job_is_done_once_and_outlives_the_caller_who_began_it(workers):
    first, second = await queued(
        *(workers.share("key", who, NEVER, os.urandom, 16) for who in ("ann", "bob"))
    )
    first.cancel()
    assert await second == await workers.share("key", "cy", NEVER, os.urandom, 16)


async def test_one_callers_limit_does_not_refuse_another_with_the_same_job(workers):
    jobs = await queued(*(workers.run("ann", NEVER, abs, -1) for _ in range(4)))
    anns, bobs = await queued(*(workers.share("key", who, NEVER, abs, -2) for who in ("ann", "bob")))
    assert await asyncio.gather(*jobs, bobs) == [1, 1, 1, 1, 2]
    assert anns.exception().retry_after == 1


async def test_a_killed_process_is_replaced_without_failing_the_next_job(workers, pid):
    psutil.Process(pid).kill()
    assert await workers.run("ann", NEVER, os.getpid) != pid


async def test_a_job_that_kills_its_process_fails_alone(workers):
    with pytest.raises(Refusal, match="worker process was lost"):
        await workers.run("ann", NEVER, os._exit, 1)
    assert await workers.run("ann", NEVER, abs, -1) == 1
