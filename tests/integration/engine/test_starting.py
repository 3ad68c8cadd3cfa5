import subprocess
import sys

import pytest

from parlour_migrations import MigrationError, upgrade
from parlour_minesweeper.main import SCHEMA_REVISION
from parlour_process.lifecycle import CannotStart
from tests.harness.race import Race
from tests.harness.replicas import Replicas
from tests.harness.servers import query

STORED_REVISIONS = "SELECT array_agg(version_num) FROM minesweeper.alembic_version"


@pytest.mark.parametrize(("wanted", "cause"), [("9999", "out of date.*parlour migrate"), ("0000", "newer")])
async def test_a_service_refuses_a_schema_of_another_revision(servers, database_url, wanted, cause):
    async with Replicas("minesweeper", wanted, database_url, servers.nats_url) as replicas:
        with pytest.raises(CannotStart, match=cause):
            await replicas.start(Race())


async def test_a_service_refuses_to_start_with_no_schema(servers):
    async with Replicas("minesweeper", SCHEMA_REVISION, servers.new_database(), servers.nats_url) as replicas:
        with pytest.raises(CannotStart, match=r"missing.*parlour migrate minesweeper"):
            await replicas.start(Race())


def test_migrations_run_at_once_all_succeed(servers):
    url = servers.new_database()
    # Each says when its imports are done and then waits for the URL, so that they truly overlap.
    script = "from parlour_migrations import upgrade; print(flush=True); upgrade(input(), 'minesweeper')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    runs = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(f"{url}\n")
    for run in runs:
        run.communicate(timeout=60)
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert query(url, STORED_REVISIONS) == [SCHEMA_REVISION]


def test_a_schema_from_a_later_version_is_not_migrated(servers):
    url = servers.new_database()
    upgrade(url, "minesweeper")
    query(url, "UPDATE minesweeper.alembic_version SET version_num = '9999'")
    with pytest.raises(MigrationError, match="newer"):
        upgrade(url, "minesweeper")
