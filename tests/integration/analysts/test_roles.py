"""The logins that `parlour migrate` sets up, on a Postgres with no service running."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import quote, urlsplit

import asyncpg
import pytest

from parlour_migrations import MigrationError, roles, upgrade
from parlour_migrations.logins import ANALYST, variable_of
from tests.harness import BUILT_IN
from tests.harness.cli import parlour
from tests.harness.servers import query

grant = partial(roles.grant, services=BUILT_IN)
PASSWORDS = {holder: f"it's $1 \\ {secrets.token_hex(8)}" for holder in (ANALYST, *BUILT_IN)}
VARIABLES = {variable_of(holder): password for holder, password in PASSWORDS.items()}
EVENT = "(1, '2030-01-02 03:04Z', 1, 1, true, 'game', 'GameCreated', NULL, 'key.print', '{\"seed\": \"s\"}')"


def login(url, user, password):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{user}:{quote(password, safe='')}@{parts.netloc.split('@')[1]}").geturl()


def held_by(holder, url):
    return login(url, f"parlour_{holder}", PASSWORDS[holder])


def migrated(url):
    upgrade(url, "jackaroo")
    return url


def new_owner(servers, powers):
    """The URL of a new database, for its owner, who is no superuser."""
    url, name = servers.new_database(), f"owner_{secrets.token_hex(4)}"
    query(url, f"CREATE ROLE {name} LOGIN {powers} PASSWORD 'owner'")
    query(url, f"ALTER DATABASE {urlsplit(url).path[1:]} OWNER TO {name}")
    return url, name, login(url, name, "owner")


async def assert_denied(url, statement):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute("SET default_transaction_read_only = off")
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await connection.execute(statement)
    finally:
        await connection.close()


@pytest.fixture(scope="module")
def database(servers):
    url = servers.new_database()
    done = parlour("migrate", env={"PARLOUR_DATABASE_URL": url, **VARIABLES})
    assert (done.returncode, done.stderr) == (0, "")
    assert "parlour_analyst is ready" in done.stdout
    query(url, f"INSERT INTO jackaroo.events VALUES {EVENT}")
    return url


def test_the_analyst_can_read_the_four_views_of_each_service_and_nothing_else(database):
    readable = query(
        held_by("analyst", database),
        "SELECT array_agg(oid::regclass::text) FROM pg_class WHERE has_table_privilege(oid, 'SELECT') AND"
        " relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema')",
    )
    views = ("event_log", "games", "totals", "best_scores")
    assert sorted(readable) == sorted(f"{service}.{view}" for service in BUILT_IN for view in views)


def test_the_analyst_can_choose_events_by_time(database):
    seed_on = "SELECT data ->> 'seed' FROM jackaroo.event_log WHERE at::date = '{}'"
    assert query(held_by("analyst", database), seed_on.format("2030-01-02")) == "s"
    assert query(held_by("analyst", database), seed_on.format("2030-01-03")) is None


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM jackaroo.event_log",
        "UPDATE jackaroo.games SET status = 'finished'",
        f"INSERT INTO jackaroo.events VALUES {EVENT}",
        "SELECT jackaroo.append('[]', true, false)",
        "SELECT jackaroo.import_events('[]')",
        "SELECT jackaroo.enlist('[]')",
        "SELECT pg_advisory_lock(hashtext('append jackaroo'))",
        "SELECT pg_try_advisory_xact_lock_shared(hashtext('append jackaroo'))",
        "BEGIN; LOCK jackaroo.event_log IN SHARE MODE",
        "SELECT FROM jackaroo.games FOR SHARE",
        "CREATE TABLE public.notes ()",
        "CREATE TABLE jackaroo.notes ()",
        "CREATE TEMPORARY TABLE notes ()",
        "SELECT lo_from_bytea(0, 'notes')",
        "SET ROLE parlour_jackaroo",
    ],
)
async def test_the_analyst_can_neither_write_nor_stall_even_with_read_only_off(database, statement):
    await assert_denied(held_by("analyst", database), statement)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE jackaroo.events SET actor = 'another'",
        "DELETE FROM jackaroo.events",
        "TRUNCATE jackaroo.events",
        "DROP TABLE jackaroo.events CASCADE",
        "DELETE FROM jackaroo.feed",
        "UPDATE jackaroo.event_log SET actor = 'another'",
        "DELETE FROM jackaroo.alembic_version",
        "SELECT FROM boards.event_log",
        "SELECT boards.append('[]', true, false)",
    ],
)
async def test_a_service_can_neither_change_an_event_nor_leave_its_schema(database, statement):
    await assert_denied(held_by("jackaroo", database), statement)


def test_another_run_changes_the_password_and_takes_back_a_stray_grant(database):
    query(database, "GRANT SELECT ON jackaroo.snapshots TO parlour_analyst")
    try:
        grant(database, {"analyst": "another"})
        with pytest.raises(asyncpg.InvalidPasswordError):
            query(held_by("analyst", database), "SELECT 1")
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            query(login(database, "parlour_analyst", "another"), "TABLE jackaroo.snapshots")
    finally:
        grant(database, PASSWORDS)


def test_runs_at_once_in_two_databases_of_a_cluster_all_succeed(servers, database):
    other = migrated(servers.new_database())
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(grant, [database, other] * 3, [PASSWORDS] * 6)) == [[]] * 6
    assert query(held_by("analyst", other), "SELECT count(*) FROM jackaroo.event_log") == 0


def test_a_role_with_other_powers_is_refused_rather_than_called_confined(database):
    query(database, "GRANT pg_write_all_data TO parlour_analyst")
    try:
        with pytest.raises(MigrationError, match="parlour_analyst cannot be confined"):
            grant(database, PASSWORDS)
    finally:
        query(database, "REVOKE pg_write_all_data FROM parlour_analyst")


def test_a_password_that_clients_would_hash_differently_is_refused_unquoted(database):
    with pytest.raises(MigrationError, match="PARLOUR_ANALYST_DATABASE_PASSWORD may hold only") as refused:
        grant(database, {"analyst": "sésame"})
    assert "sésame" not in str(refused.value)


def test_an_owner_who_may_not_create_roles_is_told_so_and_can_do_without(servers):
    *_, url = new_owner(servers, "NOCREATEROLE")

    refused = parlour("migrate", "boards", env={"PARLOUR_DATABASE_URL": url, **VARIABLES})

    assert refused.returncode == 1
    assert "CREATEROLE" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert not any(password[-16:] in refused.stdout + refused.stderr for password in PASSWORDS.values())
    assert grant(url, {}) == []


def test_an_owner_who_is_no_superuser_is_warned_of_the_locks_until_one_has_migrated(servers, database):
    superuser, name, url = new_owner(servers, "CREATEROLE")
    query(superuser, f"ALTER SCHEMA public OWNER TO {name}")
    # From Postgres 16, CREATEROLE covers only the roles that its holder made, or was given.
    query(superuser, f"GRANT parlour_analyst TO {name} WITH ADMIN OPTION")
    analyst = {"analyst": PASSWORDS["analyst"]}

    [warning] = grant(migrated(url), analyst)

    assert "advisory locks" in warning
    assert query(held_by("analyst", url), "SELECT count(*) FROM jackaroo.games") == 0
    assert grant(superuser, analyst) == grant(url, analyst) == []
    assert query(url, "SELECT count(*) FROM jackaroo.append('[]', true, false)") == 0
