-- The results of finished games, and the webhooks that wait to be sent. Neither holds a name.

-- How far each job has read the log. The row `webhooks` is made when a service first starts with a URL.
CREATE TABLE followers (name text PRIMARY KEY, position bigint NOT NULL);

INSERT INTO followers VALUES ('results', 0);

-- `position` is that of the last event of the command that ended the game, and `at` its epoch milliseconds.
-- `line` is the feed's line, without external ids.
CREATE TABLE results (position bigint PRIMARY KEY, at bigint NOT NULL, stream text COLLATE "C" NOT NULL, line text NOT NULL);

-- The outbox. A row is deleted once the receiver has accepted it. Times are epoch milliseconds.
CREATE TABLE webhooks (
    id text PRIMARY KEY,
    type text NOT NULL,
    at bigint NOT NULL,
    data text NOT NULL,
    due_at bigint NOT NULL,
    attempts integer NOT NULL DEFAULT 0
);

CREATE INDEX webhooks_due ON webhooks (due_at);

CREATE INDEX webhooks_oldest ON webhooks (at);

-- The seats whose present turn has had its `turn.waiting`.
CREATE TABLE announced_turns (stream text COLLATE "C" PRIMARY KEY, seats integer[] NOT NULL);

-- Whichever logins run the service must be able to use the new tables, even if this migration was given no passwords.
DO $$
DECLARE
    writer regrole;
BEGIN
    FOR writer IN
        SELECT grantee FROM pg_class, aclexplode(relacl)
        WHERE oid = 'events'::regclass AND privilege_type = 'INSERT' AND grantee NOT IN (relowner, 0)
    LOOP
        EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON followers, results, webhooks, announced_turns TO %s', writer);
    END LOOP;
END
$$;
