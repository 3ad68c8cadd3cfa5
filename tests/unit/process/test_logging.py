import asyncio
import os
import sys

import pytest

from parlour_process.log_stream import LogStream
from parlour_process.tasks import Tasks
from tests.harness.waiting import until, until_sync

LINE = "x" * 999 + "\n"


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full.")
def test_lines_for_a_full_disk_are_counted_as_lost():
    lost, descriptor = [], os.open("/dev/full", os.O_WRONLY)
    stream = LogStream(descriptor, lost.append)
    for _ in range(3):
        print("line", file=stream, flush=True)
    until_sync(lambda: sum(lost) == 3)
    os.close(descriptor)


def test_an_unread_pipe_blocks_nobody_and_gets_whole_lines_once_it_is_read():
    lost, (reading, writing) = [], os.pipe()
    stream = LogStream(writing, lost.append)
    for _ in range(6_000):
        stream.write(LINE)

    assert 0 < sum(lost) < 3_000
    with os.fdopen(reading) as pipe:
        assert {pipe.readline() for _ in range(6_000 - sum(lost))} == {LINE}
        stream.drain(5)
        stream.write("back\n")
        assert pipe.readline() == "back\n"
    os.close(writing)


@pytest.mark.parametrize("error", [OSError, asyncio.CancelledError])
async def test_a_repeated_job_outlives_whatever_its_step_raises(error):
    tasks, steps = Tasks(), []

    async def step():
        steps.append(None)
        raise error

    tasks.repeat(0, step)
    await until(lambda: len(steps) > 2)
    await tasks.finish()
    assert len(tasks) == 0
