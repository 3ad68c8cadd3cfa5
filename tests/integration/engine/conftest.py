import pytest

from parlour_migrations import upgrade
from tests.harness.games.race import Race
from tests.harness.replicas import Replicas

# Every service's event store is the same, so the toy game borrows one.
SCHEMA = "minesweeper"


@pytest.fixture(scope="module")
def database_url(servers):
    url = servers.new_database()
    upgrade(url, SCHEMA)
    return url


@pytest.fixture
async def replicas(servers, database_url):
    async with Replicas(SCHEMA, database_url, servers.nats_url) as started:
        yield started


@pytest.fixture
async def one(replicas):
    return await replicas.start(Race())


@pytest.fixture
async def other(replicas):
    return await replicas.start(Race())
