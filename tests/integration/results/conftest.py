import asyncio

import pytest

from parlour_engine.runtime import results
from parlour_migrations import upgrade
from tests.harness.replicas import Replicas

# Every service's event store is the same, so the toy game borrows one.
SCHEMA = "minesweeper"


@pytest.fixture
async def replicas(servers, monkeypatch):
    """On an empty log."""
    monkeypatch.setattr(results, "_POLL_SECONDS", 0.05)
    url = servers.new_database()
    await asyncio.to_thread(upgrade, url, SCHEMA)
    async with Replicas(SCHEMA, url, servers.nats_url) as started:
        yield started
