-- Appends wait here, holding no table, or one could deadlock with a later revision in this transaction.
SELECT pg_advisory_xact_lock(hashtext('append ' || current_schema));

-- Players whose scores are left off the leaderboards, until a time in epoch milliseconds or else for good.
-- It is no projection, so a rebuild leaves it alone.
CREATE TABLE hidden_players (player text PRIMARY KEY, until bigint);

-- For finding games and players. They hold only games' creations, joins and new names, so no move writes to them.
CREATE INDEX events_joins ON events ((data ->> 'playerId'), stream) WHERE type = 'PlayerJoined';

CREATE INDEX events_names ON events (lower(left(data ->> 'name', 100) COLLATE "C"))
WHERE type IN ('PlayerJoined', 'SeatRenamed');

CREATE INDEX events_arrivals ON events (position) WHERE type IN ('GameCreated', 'PlayerJoined', 'SeatRenamed');

-- Whichever logins run the service must be able to use the new table, even if this migration was given no passwords.
DO $$
DECLARE
    writer regrole;
BEGIN
    FOR writer IN
        SELECT grantee FROM pg_class, aclexplode(relacl)
        WHERE oid = 'events'::regclass AND privilege_type = 'INSERT' AND grantee NOT IN (relowner, 0)
    LOOP
        EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON hidden_players TO %s', writer);
    END LOOP;
END
$$;
