"""The engine's chain, on new databases and on those of each release."""

import asyncio
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import parlour_migrations
from parlour_engine.runtime.store.appender import AppendRequest
from parlour_engine.runtime.store.startup import OLDEST_REVISION
from parlour_jackaroo.game import Jackaroo
from parlour_migrations import MigrationError, upgrade
from tests.harness import BUILT_IN
from tests.harness.games.race import Race, begin
from tests.harness.replicas import Replicas
from tests.harness.servers import execute, query
from tests.releases import RELEASES

# Everything in the services' schemas, as Postgres would write its definition.
DEFINITIONS = """
    WITH relations AS (SELECT * FROM pg_class WHERE relnamespace::regnamespace::text = ANY ('{%s}'))
    SELECT array_agg(line ORDER BY line) FROM (
        SELECT concat_ws(' ', oid::regclass, relkind, reloptions, pg_get_indexdef(oid),
            CASE WHEN relkind = 'v' THEN pg_get_viewdef(oid) END) FROM relations
        UNION ALL SELECT concat_ws(' ', attrelid::regclass,
            rank() OVER (PARTITION BY attrelid ORDER BY attnum),
            attname, format_type(atttypid, atttypmod), attnotnull, attcollation::regcollation,
            (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE (adrelid, adnum) = (attrelid, attnum)))
            FROM pg_attribute WHERE attrelid IN (SELECT oid FROM relations)
                AND attnum > 0 AND NOT attisdropped
        UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
            FROM pg_constraint WHERE conrelid IN (SELECT oid FROM relations)
        UNION ALL SELECT pg_get_triggerdef(oid)
            FROM pg_trigger WHERE tgrelid IN (SELECT oid FROM relations) AND NOT tgisinternal
        UNION ALL SELECT pg_get_functiondef(oid)
            FROM pg_proc WHERE pronamespace IN (SELECT relnamespace FROM relations)
    ) found (line)
""".replace("%s", ",".join(BUILT_IN))
# As a game added to format 1 has it.
OWN_FIRST_REVISION = """
from parlour_migrations.engine import event_store

revision = "0001"
down_revision = None

def upgrade():
    event_store.create("minesweeper")
"""


def migrated(url):
    for service in BUILT_IN:
        upgrade(url, service)
    return url


def revisions(url, table):
    return query(url, f"SELECT array_agg(version_num) FROM minesweeper.{table}")


@pytest.fixture(scope="module")
def fresh(servers):
    return migrated(servers.new_database())


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_an_upgraded_schema_equals_a_fresh_one(servers, fresh, release):
    url, wanted = release.restore(servers.new_database()), query(fresh, DEFINITIONS)
    assert sum("FUNCTION boards.append" in line for line in wanted) == 1

    migrated(url)

    assert query(url, DEFINITIONS) == wanted
    assert revisions(url, "engine_version") == revisions(fresh, "engine_version")
    assert revisions(url, "alembic_version") == revisions(fresh, "alembic_version") == ["0001"]


def test_append_takes_every_field_that_is_sent_at_the_oldest_revision_that_a_service_accepts(
    servers, monkeypatch
):
    """`append` ignores a field that its type lacks.

    A new one needs a revision, and a higher OLDEST_REVISION.
    """
    to_revision = parlour_migrations.command.upgrade
    monkeypatch.setattr(
        parlour_migrations.command, "upgrade", lambda config, _: to_revision(config, OLDEST_REVISION)
    )
    upgrade(url := servers.new_database(), "minesweeper")

    taken = "SELECT array_agg(attname) FROM pg_attribute WHERE attrelid = 'minesweeper.command'::regclass"
    assert set(AppendRequest.__struct_encode_fields__) <= set(query(url, taken))


def test_migrations_run_at_once_all_succeed(servers, fresh):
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
    assert revisions(url, "alembic_version") == ["0001"]
    assert revisions(url, "engine_version") == revisions(fresh, "engine_version")


def test_a_schema_from_a_later_version_is_left_as_it_is(servers):
    upgrade(url := servers.new_database(), "minesweeper")
    query(url, "UPDATE minesweeper.engine_version SET version_num = '9999'")

    upgrade(url, "minesweeper")

    assert revisions(url, "engine_version") == ["9999"]


@pytest.fixture
def own_chain(tmp_path, monkeypatch):
    (tmp_path / "minesweeper").mkdir()
    (tmp_path / "minesweeper/minesweeper_0001_event_store.py").write_text(OWN_FIRST_REVISION)
    monkeypatch.setattr(parlour_migrations, "_GAME_CHAINS", tmp_path)


async def test_a_game_with_its_own_first_migration_gets_the_engines_later_ones(servers, fresh, own_chain):
    url = await asyncio.to_thread(migrated, servers.new_database())

    assert query(url, DEFINITIONS) == query(fresh, DEFINITIONS)
    async with Replicas("minesweeper", url, servers.nats_url, "0001") as replicas:
        game = await begin(await replicas.start(Race()), moves=1)
        assert (await replicas.types(game))[-1] == "Added"


def test_a_games_own_chain_from_a_later_version_is_not_migrated(servers, own_chain):
    upgrade(url := servers.new_database(), "minesweeper")
    query(url, "UPDATE minesweeper.alembic_version SET version_num = '9999'")
    with pytest.raises(MigrationError, match="newer"):
        upgrade(url, "minesweeper")


async def test_a_login_that_ran_the_release_can_start_after_a_migration_with_no_passwords(servers):
    url = RELEASES[0].restore(servers.new_database())
    role = f"{urlsplit(url).path[1:]}_service"
    execute(
        url,
        f"""CREATE ROLE {role} LOGIN PASSWORD 'secret'; GRANT USAGE ON SCHEMA jackaroo TO {role};
        GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA jackaroo TO {role}""",
    )
    await asyncio.to_thread(upgrade, url, "jackaroo")

    as_service = f"postgresql://{role}:secret@{url.partition('@')[2]}"
    async with Replicas("jackaroo", as_service, servers.nats_url) as replicas:
        assert (await (await replicas.start(Jackaroo())).create("ann"))["status"] == "waiting"
