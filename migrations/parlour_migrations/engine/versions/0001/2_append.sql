-- Commits a batch of commands.
--
-- They come as one JSON array, with at most one that writes for each stream and each key. An event is
-- [type, schema, its data as text]. A command with no events is only checked. A row comes back for each
-- command that was rejected, and for no other. With `together`, one rejection stops them all.
--
-- The lock is taken first, and every later statement has a fresh snapshot, so checks see all earlier
-- appends and positions grow in commit order. Plans are made once, perhaps while the tables are empty,
-- so scans and joins that only suit small tables are ruled out.
--
-- The first IF is a short cut for a quiet service's usual batch: one valid command in a stream that exists.
-- Starting the general statements would take most of its time. Any other command falls through to them.
--
-- After a restore, positions that may already have been given out are skipped: 1,000 for each millisecond
-- since the last event, which is faster than any service writes. If the log is now empty, the time counts
-- from the start of the server that made it.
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
                AND NOT EXISTS (SELECT FROM importing) AND EXISTS (
    SELECT FROM log_home
    WHERE (started, filenode) = (pg_postmaster_start_time(), pg_relation_filenode('events')::bigint)
) AND NOT EXISTS (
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
    has_moved := NOT EXISTS (
    SELECT FROM log_home
    WHERE (started, filenode) = (pg_postmaster_start_time(), pg_relation_filenode('events')::bigint)
);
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
    
    ON CONFLICT (stream) DO UPDATE SET
        (version, head, status, listed, players, gateways, match_key, wake_at, deadline_at, summary,
            last_activity_at)
        = (excluded.version, excluded.head, excluded.status, excluded.listed, excluded.players,
            excluded.gateways, excluded.match_key, excluded.wake_at, excluded.deadline_at, excluded.summary,
            excluded.last_activity_at)
;

    IF has_moved AND (SELECT max(position) FROM events) > log_end THEN
        DELETE FROM log_home;
        INSERT INTO log_home VALUES (pg_postmaster_start_time(), pg_relation_filenode('events')::bigint);
    END IF;
END
$$;
