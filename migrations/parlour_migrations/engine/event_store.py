"""The event log, the directory, snapshots and leases, and the function that appends."""

from alembic import op

from parlour_migrations.engine import imports, projections

TABLES = (
    """
    CREATE TABLE events (
        position bigint PRIMARY KEY,
        at timestamptz NOT NULL,
        version integer NOT NULL,
        schema smallint NOT NULL,
        last boolean NOT NULL,
        stream text COLLATE "C" NOT NULL,
        type text NOT NULL,
        actor text,
        -- KEY.FINGERPRINT, so that idempotency travels with an export.
        command_id text COLLATE "C" NOT NULL,
        -- json and not jsonb: the text that was written is the text that is read.
        data json NOT NULL,
        UNIQUE (stream, version)
    )
    """,
    "CREATE UNIQUE INDEX events_key ON events (split_part(command_id, '.', 1)) WHERE last",
    # Half-empty pages let a move rewrite its row in place, touching no index.
    """
    CREATE TABLE streams (
        stream text COLLATE "C" PRIMARY KEY,
        category text NOT NULL,
        first_position bigint NOT NULL,
        version integer NOT NULL,
        -- The last command's id. A version alone could match by chance after a restore.
        head text COLLATE "C" NOT NULL,
        status text NOT NULL,
        listed boolean NOT NULL,
        players text[] NOT NULL,
        gateways text[] NOT NULL,
        match_key text,
        -- Epoch milliseconds: when the server acts by itself, and when a player runs out of time.
        wake_at bigint,
        deadline_at bigint,
        summary json NOT NULL,
        created_at timestamptz NOT NULL,
        last_activity_at timestamptz NOT NULL
    ) WITH (fillfactor = 50)
    """,
    "CREATE INDEX streams_listed ON streams (category, first_position) WHERE listed",
    "CREATE INDEX streams_listed_by_status ON streams (category, status, first_position) WHERE listed",
    "CREATE INDEX streams_players ON streams USING gin (players)",
    "CREATE INDEX streams_attended ON streams (first_position) WHERE gateways <> '{}'",
    "CREATE INDEX streams_match ON streams (match_key, first_position) WHERE match_key IS NOT NULL",
    "CREATE INDEX streams_wake ON streams (wake_at) WHERE wake_at IS NOT NULL",
    "CREATE INDEX streams_deadline ON streams (deadline_at) WHERE deadline_at IS NOT NULL",
    """
    CREATE TABLE snapshots (
        stream text COLLATE "C" NOT NULL,
        version integer NOT NULL,
        head text NOT NULL,
        format text NOT NULL,
        state bytea NOT NULL,
        PRIMARY KEY (stream, version)
    )
    """,
    "CREATE TABLE leases (name text PRIMARY KEY, holder text NOT NULL, expires timestamptz NOT NULL)",
    # The server run and the table file in which the log was last written. A restore changes one or both.
    "CREATE TABLE log_home (started timestamptz NOT NULL, filenode bigint NOT NULL)",
    "INSERT INTO log_home VALUES (pg_postmaster_start_time(), pg_relation_filenode('events')::bigint)",
    # Streams with imported events that their rows in the directory do not show yet.
    'CREATE TABLE importing (stream text COLLATE "C" PRIMARY KEY)',
)

# The one definition of a line of the feed, which is also the body of a JetStream message.
FEED = """
CREATE VIEW feed AS
SELECT position, stream, version, type, at, command_id, concat(
    '{"position":', position, ',"service":"SERVICE","stream":', to_json(stream), ',"version":', version,
    ',"type":', to_json(type), ',"schema":', schema,
    ',"at":"', to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS'),
    'Z","actor":', coalesce(to_json(actor), 'null'), ',"commandId":', to_json(command_id),
    ',"last":', to_json(last), ',"data":', data, '}'
) AS line
FROM events
"""

REPLACE_ROW = """
    ON CONFLICT (stream) DO UPDATE SET
        (version, head, status, listed, players, gateways, match_key, wake_at, deadline_at, summary,
            last_activity_at)
        = (excluded.version, excluded.head, excluded.status, excluded.listed, excluded.players,
            excluded.gateways, excluded.match_key, excluded.wake_at, excluded.deadline_at, excluded.summary,
            excluded.last_activity_at)
"""

COMMAND = """
CREATE TYPE command AS (
    item integer, stream text, expected integer, head text, version integer, command_id text, actor text,
    at bigint, expires bigint, sole_match boolean, events jsonb, category text, status text, listed boolean,
    players text[], gateways text[], match_key text, wake_at bigint, deadline_at bigint, summary json
)
"""

# A quiet service's usual batch is one good command in a stream that exists. Starting the general statements
# would take most of its time. This commits such a command, and leaves any other untouched, for them to judge.
ALONE = """
    IF writes AND jsonb_array_length(commands) = 1 THEN
        one := jsonb_populate_record(NULL::command, commands -> 0);
        one_at := timestamptz 'epoch' + one.at * interval '1 millisecond';
        IF one.version IS NOT NULL AND one.expires >= now_ms AND one.sole_match IS NOT TRUE THEN
            UPDATE streams s SET version = one.version, head = one.command_id, last_activity_at = one_at,
                status = coalesce(one.status, s.status), listed = coalesce(one.listed, s.listed),
                players = coalesce(one.players, s.players), gateways = coalesce(one.gateways, s.gateways),
                summary = coalesce(one.summary, s.summary),
                match_key = CASE WHEN one.category IS NULL THEN s.match_key ELSE one.match_key END,
                wake_at = CASE WHEN one.category IS NULL THEN s.wake_at ELSE one.wake_at END,
                deadline_at = CASE WHEN one.category IS NULL THEN s.deadline_at ELSE one.deadline_at END
            WHERE s.stream = one.stream AND s.version = one.expected AND s.head = one.head
                AND NOT EXISTS (SELECT FROM importing) AND EXISTS (AT_HOME) AND NOT EXISTS (
                    SELECT FROM events
                    WHERE last AND split_part(command_id, '.', 1) = split_part(one.command_id, '.', 1)
                );
            IF FOUND THEN
                INSERT INTO events
                    (position, at, version, schema, last, stream, type, actor, command_id, data)
                SELECT (SELECT max(position) FROM events) + nth, one_at, one.expected + nth,
                    (event -> 1)::smallint, one.expected + nth = one.version, one.stream, event ->> 0,
                    one.actor, one.command_id, (event ->> 2)::json
                FROM jsonb_array_elements(one.events) WITH ORDINALITY AS e(event, nth);
                RETURN;
            END IF;
        END IF;
    END IF;
"""

AT_HOME = """
    SELECT FROM log_home
    WHERE (started, filenode) = (pg_postmaster_start_time(), pg_relation_filenode('events')::bigint)
"""

# Commands come as one JSON array, at most one that writes for each stream, key and match key. An event
# is [type, schema, its data as text]. A command with no events is only checked. Rows come back for the
# commands that were turned down, and for no others. With `together`, one of those stops them all.
#
# The lock is taken first, and every later statement has a fresh snapshot, so checks see all earlier
# appends and positions grow in commit order. Plans are made once, perhaps while the tables are empty,
# so scans and joins that only suit small tables are ruled out.
#
# A log that may have been restored leaps 1,000 positions for each millisecond since its last event. No
# service writes that fast, so every position from a lost future is leapt over, and never given out again.
# An empty log has a lost future too, and counts from the start of the server that made it.
APPEND = """
CREATE FUNCTION append(commands jsonb, writes boolean, together boolean)
RETURNS TABLE (item integer, verdict text, made_stream text, made_version integer, made_by text)
LANGUAGE plpgsql
SET search_path = SERVICE SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
DECLARE
    turned_down integer[] := '{}';
    now_ms bigint;
    log_end bigint;
    has_moved boolean;
    one command;
    one_at timestamptz;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('append SERVICE'));
    now_ms := extract(epoch FROM clock_timestamp()) * 1000;
    ALONE
    FOR item, verdict, made_stream, made_version, made_by IN
        SELECT * FROM (
            SELECT c.item, CASE
                WHEN (SELECT min(stream) FROM importing) IS NOT NULL THEN 'importing'
                WHEN made.stream IS NOT NULL THEN 'repeated'
                WHEN s.head IS DISTINCT FROM c.head OR coalesce(s.version, 0) <> c.expected THEN 'stale'
                WHEN c.version IS NULL THEN NULL
                WHEN c.expires < now_ms THEN 'expired'
                WHEN c.sole_match AND EXISTS (SELECT FROM streams WHERE match_key = c.match_key) THEN 'raced'
            END AS why, made.stream, made.version, made.command_id
            FROM jsonb_to_recordset(commands) AS c(
                item integer, stream text, expected integer, head text, version integer, command_id text,
                expires bigint, sole_match boolean, match_key text
            )
            LEFT JOIN streams s ON s.stream = c.stream
            LEFT JOIN events made
                ON made.last AND split_part(made.command_id, '.', 1) = split_part(c.command_id, '.', 1)
        ) checked WHERE why IS NOT NULL
    LOOP
        turned_down := turned_down || item;
        RETURN NEXT;
    END LOOP;

    IF NOT writes OR (together AND turned_down <> '{}') THEN
        RETURN;
    END IF;
    SELECT coalesce(max(position), 0) INTO log_end FROM events;
    has_moved := NOT EXISTS (AT_HOME);
    IF has_moved THEN
        log_end := log_end + 1000 * greatest(1, now_ms - (1000 * extract(epoch FROM coalesce(
            (SELECT at FROM events WHERE position = log_end), (SELECT started FROM log_home)
        )))::bigint);
    END IF;

    WITH accepted AS (
        SELECT c.*, timestamptz 'epoch' + c.at * interval '1 millisecond' AS moment,
            log_end + sum(c.version - c.expected) OVER (ORDER BY c.item) - c.version AS shift
        FROM jsonb_populate_recordset(NULL::command, commands) AS c
        WHERE c.version IS NOT NULL AND c.item <> ALL (turned_down)
    ), logged AS (
        INSERT INTO events (position, at, version, schema, last, stream, type, actor, command_id, data)
        SELECT a.shift + a.expected + e.nth, a.moment, a.expected + e.nth, (e.event -> 1)::smallint,
            a.expected + e.nth = a.version, a.stream, e.event ->> 0, a.actor, a.command_id,
            (e.event ->> 2)::json
        FROM accepted a, LATERAL jsonb_array_elements(a.events) WITH ORDINALITY AS e(event, nth)
    ), advanced AS (
        UPDATE streams s SET (version, head, last_activity_at) = (a.version, a.command_id, a.moment)
        FROM accepted a WHERE a.category IS NULL AND s.stream = a.stream
    )
    INSERT INTO streams
    SELECT stream, category, shift + expected + 1, version, command_id, status, listed, players, gateways,
        match_key, wake_at, deadline_at, summary, moment, moment
    FROM accepted WHERE category IS NOT NULL
    REPLACE_ROW;

    IF has_moved AND (SELECT max(position) FROM events) > log_end THEN
        DELETE FROM log_home;
        INSERT INTO log_home VALUES (pg_postmaster_start_time(), pg_relation_filenode('events')::bigint);
    END IF;
END
$$
"""


def create(service: str) -> None:
    append = APPEND.replace("ALONE", ALONE).replace("AT_HOME", AT_HOME).replace("REPLACE_ROW", REPLACE_ROW)
    for statement in (*TABLES, FEED, COMMAND, append):
        op.get_bind().exec_driver_sql(statement.replace("SERVICE", service))
    imports.create(service, REPLACE_ROW)
    projections.create()
