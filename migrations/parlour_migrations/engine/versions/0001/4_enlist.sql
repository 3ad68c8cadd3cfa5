-- Gives imported streams their rows in `streams`. One that has grown since it was loaded stays pending.
CREATE FUNCTION enlist(entries jsonb) RETURNS void LANGUAGE plpgsql SET search_path = SERVICE SET jit = off
AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('append SERVICE'));
    WITH done AS (
        DELETE FROM importing i USING jsonb_to_recordset(entries) AS c(
            stream text, version integer, category text, status text, listed boolean, players text[],
            gateways text[], match_key text, wake_at bigint, deadline_at bigint, summary json
        )
        WHERE i.stream = c.stream AND c.version = (SELECT max(version) FROM events WHERE stream = c.stream)
        RETURNING c.*
    )
    INSERT INTO streams
    SELECT d.stream, category, first.position, d.version, latest.command_id, status, listed, players,
        gateways, match_key, wake_at, deadline_at, summary, first.at, latest.at
    FROM done d
    JOIN events first ON (first.stream, first.version) = (d.stream, 1)
    JOIN events latest ON (latest.stream, latest.version) = (d.stream, d.version)
    
    ON CONFLICT (stream) DO UPDATE SET
        (version, head, status, listed, players, gateways, match_key, wake_at, deadline_at, summary,
            last_activity_at)
        = (excluded.version, excluded.head, excluded.status, excluded.listed, excluded.players,
            excluded.gateways, excluded.match_key, excluded.wake_at, excluded.deadline_at, excluded.summary,
            excluded.last_activity_at)
;
END
$$;
