"""When a gateway collects what closed sockets leave behind. benchmarks/sockets.py measures the memory."""

import pytest

from parlour_gateway.sockets.peer import Peers
from parlour_process import memory
from parlour_process.tasks import Tasks


@pytest.mark.parametrize(
    ("closed_each_second", "sweeps"),
    [([50, 50, 0, 0], []), ([2_600, 2_400, 0, 0], [2]), ([100] * 25, [9, 19])],
    ids=["a few", "a wave", "steady churn"],
)
async def test_a_sweep_waits_for_a_wave_of_closing_to_pass(monkeypatch, closed_each_second, sweeps):
    peers, swept = Peers(None, Tasks()), []
    for second, closed in enumerate(closed_each_second):
        monkeypatch.setattr(memory, "release", lambda second=second: swept.append(second))
        peers._closed += closed
        await peers.collect_garbage()

    assert swept == sweeps
