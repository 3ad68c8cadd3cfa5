-- Stores events that another deployment exported.
--
-- Lines come as one JSON array, in order of position. Each is either in the log already, or goes after its
-- end. The first that is neither comes back with the reason, and then nothing is stored.
CREATE FUNCTION import_events(lines json) RETURNS TABLE (added bigint, bad_position bigint, why text)
LANGUAGE plpgsql SET search_path = SERVICE SET jit = off
AS $$
DECLARE
    log_end bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('append SERVICE'));
    SELECT coalesce(max(position), 0) INTO log_end FROM events;

    WITH incoming AS (
        SELECT l.*, coalesce(
            lag(l.version) OVER (PARTITION BY l.stream, l.position > log_end ORDER BY l.position),
            (SELECT max(version) FROM events WHERE stream = l.stream), 0
        ) AS previous
        FROM json_populate_recordset(NULL::events, lines) l
    ), fault AS (
        SELECT * FROM (
            SELECT i.position, CASE
                WHEN i.position > log_end THEN CASE WHEN i.version <> i.previous + 1 THEN 'gap' END
                WHEN NOT EXISTS (
                    SELECT FROM events e WHERE e.position = i.position
                    AND (e.stream, e.version, e.type, e.schema, e.at, e.command_id, e.last, e.data::jsonb)
                        = (i.stream, i.version, i.type, i.schema, i.at, i.command_id, i.last, i.data::jsonb)
                    AND e.actor IS NOT DISTINCT FROM i.actor
                ) THEN 'taken'
            END AS kind FROM incoming i
        ) judged WHERE kind IS NOT NULL ORDER BY position LIMIT 1
    ), stored AS (
        INSERT INTO events (position, at, version, schema, last, stream, type, actor, command_id, data)
        SELECT position, at, version, schema, last, stream, type, actor, command_id, data
        FROM incoming WHERE position > log_end AND NOT EXISTS (SELECT FROM fault)
        RETURNING stream
    ), noted AS (
        INSERT INTO importing SELECT DISTINCT stream FROM stored ON CONFLICT DO NOTHING
    )
    SELECT (SELECT count(*) FROM stored), (SELECT position FROM fault), (SELECT kind FROM fault)
    INTO added, bad_position, why;

    IF added > 0 THEN
        -- The log that these came from may have gone further.
        DELETE FROM log_home;
    END IF;
    RETURN NEXT;
END
$$;
