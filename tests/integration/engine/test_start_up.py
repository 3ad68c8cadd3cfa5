"""Which databases a service agrees to start on."""

import pytest

from parlour_migrations import upgrade
from parlour_process.lifecycle import CannotStart
from tests.harness.games.race import Race, begin
from tests.harness.replicas import Replicas
from tests.harness.servers import execute
from tests.releases import RELEASES

SCHEMA = "minesweeper"


@pytest.fixture
def url(servers):
    """A migrated database that the test may change."""
    upgrade(url := servers.new_database(), SCHEMA)
    return url


async def start_and_play(servers, url, revision="0001"):
    async with Replicas(SCHEMA, url, servers.nats_url, revision) as replicas:
        replica = await replicas.start(Race())
        return (await replica.read(await begin(replica, moves=2), "ann"))["view"]["total"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE minesweeper.engine_version SET version_num = '0001'", "out of date.*parlour migrate"),
        ("UPDATE minesweeper.feature_level SET level = 99", "level 99, newer"),
        ("DROP SCHEMA minesweeper CASCADE", "missing.*parlour migrate minesweeper"),
    ],
)
async def test_a_service_refuses_a_schema_that_it_cannot_work_with(servers, url, change, cause):
    execute(url, change)
    with pytest.raises(CannotStart, match=cause):
        await start_and_play(servers, url)


async def test_a_service_refuses_a_schema_that_lacks_its_games_own_revision(servers, url):
    with pytest.raises(CannotStart, match=r"out of date.*parlour migrate"):
        await start_and_play(servers, url, revision="9999")


async def test_a_service_refuses_a_released_database_until_it_is_migrated(servers):
    with pytest.raises(CannotStart, match=r"out of date.*parlour migrate"):
        await start_and_play(servers, RELEASES[0].restore(servers.new_database()))


@pytest.mark.parametrize("table", ["engine_version", "alembic_version"])
async def test_a_service_starts_on_a_schema_that_a_later_version_has_added_to(servers, url, table):
    execute(
        url,
        f"UPDATE minesweeper.{table} SET version_num = '9999'; ALTER TABLE minesweeper.leases ADD more text",
    )
    assert await start_and_play(servers, url) == 2
