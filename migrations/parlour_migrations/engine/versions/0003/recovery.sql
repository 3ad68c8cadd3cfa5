-- The last event that is known to be in JetStream: its sequence number there, and its position in the log.
CREATE TABLE relay_cursor (only_row boolean PRIMARY KEY DEFAULT true, sequence bigint NOT NULL, position bigint NOT NULL);

-- Streams that cannot be read, or whose next step fails. They are out of listings, quick match and deadlines.
CREATE TABLE set_aside (stream text COLLATE "C" PRIMARY KEY, cause text NOT NULL, tried_at timestamptz NOT NULL);

CREATE INDEX tallies_busiest ON tallies (generation, projection, total DESC, scope) WHERE key = 'games';

-- Keeps each stream's newest checkpoint, and the oldest of every thousand versions.
DELETE FROM snapshots WHERE (stream, version) IN (
    SELECT stream, version FROM (
        SELECT stream, version, max(version) OVER (PARTITION BY stream) AS newest,
            min(version) OVER (PARTITION BY stream, version / 1000) AS oldest
        FROM snapshots
    ) ranked WHERE version NOT IN (newest, oldest)
);

-- Whichever logins run the service must be able to use the new tables, even if this migration was given no passwords.
DO $$
DECLARE
    writer regrole;
BEGIN
    FOR writer IN
        SELECT grantee FROM pg_class, aclexplode(relacl)
        WHERE oid = 'events'::regclass AND privilege_type = 'INSERT' AND grantee NOT IN (relowner, 0)
    LOOP
        EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON relay_cursor, set_aside TO %s', writer);
    END LOOP;
END
$$;
