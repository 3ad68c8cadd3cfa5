"""A login for each service, confined to its schema, and a read-only one for analysts.

The players service's is the erasing login: it alone may call the games' functions named `erase...`.

Roles belong to the cluster and passwords change, so this is no migration: every run sets them afresh.
"""

import asyncio
import random
from collections.abc import Mapping, Sequence
from contextlib import suppress

import asyncpg

from parlour_migrations import passwords
from parlour_migrations.errors import MigrationError
from parlour_migrations.logins import ANALYST, role_of, variable_of
from parlour_process.postgres import Connection, Servers
from parlour_protocol.subjects import PLAYERS

ANALYST_VIEWS = ("event_log", "games", "totals", "best_scores")
# Analysts must not be able to use up the connections that the services need.
ANALYST_CONNECTIONS = 20

# An advisory lock holds in one database alone, so a run in another may be changing the same role.
# Postgres reports that as one of these, the last being "tuple concurrently updated".
_RACES = (
    asyncpg.DuplicateObjectError,
    asyncpg.UniqueViolationError,
    asyncpg.DeadlockDetectedError,
    asyncpg.InternalServerError,
)
_RETRIES = 20

_MIGRATED = f"""
    SELECT s FROM unnest($1::text[]) s
    WHERE to_regclass(s || CASE s WHEN '{PLAYERS}' THEN '.accounts' ELSE '.events' END) IS NOT NULL
"""
_ERASING_FUNCTIONS = """
    SELECT string_agg(oid::regprocedure::text, ', ') FROM pg_proc
    WHERE pronamespace = to_regnamespace($1) AND proname LIKE 'erase%'
"""
_OTHER_FUNCTIONS = _ERASING_FUNCTIONS.replace("LIKE", "NOT LIKE")
_HAS_OTHER_POWERS = """
    SELECT rolsuper OR rolcreaterole OR rolcreatedb OR rolreplication OR rolname = current_user
        OR EXISTS (SELECT FROM pg_auth_members WHERE member = r.oid)
        OR EXISTS (SELECT FROM pg_shdepend WHERE refobjid = r.oid AND deptype = 'o'
            AND classid IN ('pg_class'::regclass, 'pg_namespace'::regclass, 'pg_database'::regclass)
            AND NOT EXISTS (SELECT FROM pg_class WHERE oid = objid AND relpersistence = 't'))
    FROM pg_roles r WHERE rolname = $1
"""
# Tables alone: a write to a view would reach the events with the rights of the view's owner.
_DERIVED_TABLES = """
    SELECT string_agg(format('%I.%I', schemaname, tablename), ', ') FROM pg_tables
    WHERE schemaname = $1 AND tablename NOT IN ('events', 'alembic_version', 'engine_version')
"""
# Includes any login that the operator has made for a service, which must keep what PUBLIC loses.
_WRITERS = """
    SELECT string_agg(quote_ident(rolname), ', ') FROM pg_roles
    WHERE rolname !~ '^pg_' AND (has_table_privilege(oid, $1 || '.events', 'INSERT')
        OR oid = (SELECT datdba FROM pg_database WHERE datname = current_database()))
"""
# With these, which Postgres grants to all, any login can stall appends or fill the disk.
_OPEN_FUNCTIONS = """
    SELECT string_agg(oid::regprocedure::text, ', ') FROM pg_proc
    WHERE pronamespace = 'pg_catalog'::regnamespace AND has_function_privilege('public', oid, 'EXECUTE')
        AND proname ~ '^(pg_(try_)?advisory_(xact_)?lock|lo_creat|lo_from_bytea|pg_logical_emit_message)'
"""
_MAY_CREATE = """
    SELECT has_database_privilege('public', current_database(), 'TEMPORARY, CREATE')
        OR EXISTS (SELECT FROM pg_namespace
            WHERE nspname = 'public' AND has_schema_privilege('public', oid, 'CREATE'))
"""


def grant(database_url: str, password_of: Mapping[str, str], services: Sequence[str]) -> list[str]:
    """Make or reset these holders' logins, in one transaction. Gives a warning for each gap that is left."""
    for holder, password in password_of.items():
        if not passwords.is_plain(password):
            raise MigrationError(f"{variable_of(holder)} may hold only printable ASCII characters.")
    try:
        return asyncio.run(_grant(database_url, password_of, services)) if password_of else []
    except asyncpg.InsufficientPrivilegeError as error:
        raise MigrationError(
            f"The user in the database's URL may not set up {', '.join(map(role_of, password_of))} "
            f"({error.args[0]}). It must own Parlour's schemas and have CREATEROLE. "
            f"To do without these logins, unset {', '.join(map(variable_of, password_of))}."
        ) from None
    except asyncpg.PostgresError as error:
        raise MigrationError(f"Postgres refused to set up the logins: {error.args[0]}") from None
    except (OSError, ValueError, asyncpg.InterfaceError) as error:
        raise MigrationError(f"Cannot connect to Postgres: {str(error) or 'timed out'}") from None


async def _grant(database_url: str, password_of: Mapping[str, str], services: Sequence[str]) -> list[str]:
    connection = await Servers(database_url).connect()
    try:
        for _ in range(_RETRIES):
            with suppress(*_RACES):
                return await _set_up(connection, password_of, services)
            await asyncio.sleep(random.uniform(0, 0.2))
        return await _set_up(connection, password_of, services)
    finally:
        await connection.close()


async def _set_up(
    connection: Connection, password_of: Mapping[str, str], services: Sequence[str]
) -> list[str]:
    async with connection.transaction(isolation="read_committed"):
        for service in sorted(services):
            await connection.execute("SELECT pg_advisory_xact_lock(hashtext($1))", f"migrate {service}")
        schemas = [schema for (schema,) in await connection.fetch(_MIGRATED, services)]
        database = await connection.fetchval("SELECT quote_ident(current_database())")
        for holder, password in sorted(password_of.items()):
            await _make_login(connection, holder, password)
            await connection.execute(f"GRANT CONNECT ON DATABASE {database} TO {role_of(holder)}")
            for schema in schemas:
                await _confine(connection, holder, schema)
        return await _close_to_others(connection, database, [each for each in schemas if each != PLAYERS])


async def _make_login(connection: Connection, holder: str, password: str) -> None:
    role = role_of(holder)
    has_other_powers = await connection.fetchval(_HAS_OTHER_POWERS, role)
    if has_other_powers:
        raise MigrationError(
            f"The role {role} cannot be confined: it runs this migration, owns something, belongs to "
            f"another role or has special powers. Take those away, or unset {variable_of(holder)}."
        )
    if has_other_powers is None:
        await connection.execute(f"CREATE ROLE {role}")
    await connection.execute(f"ALTER ROLE {role} LOGIN PASSWORD '{passwords.verifier(password)}'")
    if holder == ANALYST:
        # The settings are a courtesy, which the role can undo. It is the grants that stop a write.
        await connection.execute(
            f"""
            ALTER ROLE {role} CONNECTION LIMIT {ANALYST_CONNECTIONS};
            ALTER ROLE {role} SET default_transaction_read_only = on;
            ALTER ROLE {role} SET idle_in_transaction_session_timeout = '5min';
            ALTER ROLE {role} SET timezone = 'UTC';
            """
        )


async def _confine(connection: Connection, holder: str, schema: str) -> None:
    role, quoted = role_of(holder), f'"{schema}"'
    for things in ("SCHEMA", "ALL TABLES IN SCHEMA", "ALL FUNCTIONS IN SCHEMA"):
        await connection.execute(f"REVOKE ALL ON {things} {quoted} FROM {role}")
    if schema == PLAYERS:
        if holder != PLAYERS:
            return
        rights = [
            f"SELECT ON ALL TABLES IN SCHEMA {quoted}",
            f"USAGE ON ALL SEQUENCES IN SCHEMA {quoted}",
            f"INSERT, UPDATE, DELETE ON {await connection.fetchval(_DERIVED_TABLES, schema)}",
        ]
    elif holder == PLAYERS:
        erasing = await connection.fetchval(_ERASING_FUNCTIONS, schema)
        rights = [f"EXECUTE ON FUNCTION {erasing}"] if erasing else []
    elif holder == ANALYST:
        rights = [f"SELECT ON {quoted}.{view}" for view in ANALYST_VIEWS]
    elif holder == schema:
        rights = [
            f"SELECT ON ALL TABLES IN SCHEMA {quoted}",
            f"INSERT ON {quoted}.events",
            f"INSERT, UPDATE, DELETE ON {await connection.fetchval(_DERIVED_TABLES, schema)}",
        ]
    else:
        return
    for right in (f"USAGE ON SCHEMA {quoted}", *rights):
        await connection.execute(f"GRANT {right} TO {role}")


async def _close_to_others(connection: Connection, database: str, schemas: Sequence[str]) -> list[str]:
    """Take from PUBLIC, in this database, what Postgres gives every login."""
    is_superuser = await connection.fetchval("SHOW is_superuser") == "on"
    for schema in schemas:
        writers = await connection.fetchval(_WRITERS, schema)
        await connection.execute(f'REVOKE ALL ON ALL FUNCTIONS IN SCHEMA "{schema}" FROM PUBLIC')
        allowed = await connection.fetchval(_OTHER_FUNCTIONS, schema)
        await connection.execute(f"GRANT EXECUTE ON FUNCTION {allowed} TO {writers}")
        if is_superuser:
            await connection.execute(f"GRANT EXECUTE ON FUNCTION pg_advisory_xact_lock(bigint) TO {writers}")
    await connection.execute(f"REVOKE TEMPORARY, CREATE ON DATABASE {database} FROM PUBLIC")
    if await connection.fetchval(_MAY_CREATE):
        await connection.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")

    warnings = []
    if await connection.fetchval(_MAY_CREATE):
        warnings.append(
            "Every login can still create tables here. To stop that, migrate once as the owner of the "
            "database and of its public schema."
        )
    if functions := await connection.fetchval(_OPEN_FUNCTIONS):
        if is_superuser:
            await connection.execute(f"REVOKE EXECUTE ON FUNCTION {functions} FROM PUBLIC")
        else:
            warnings.append(
                "Every login can still take advisory locks, which can stall moves, and store large objects. "
                "To stop that, migrate once as a superuser."
            )
    return warnings
