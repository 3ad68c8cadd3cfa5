-- Times are epoch milliseconds.
CREATE TABLE audit (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key text NOT NULL UNIQUE,
    at bigint NOT NULL DEFAULT (extract(epoch FROM clock_timestamp()) * 1000)::bigint,
    actor text NOT NULL,
    action text NOT NULL,
    is_lookup boolean NOT NULL,
    target text NOT NULL,
    player_id text,
    reason text NOT NULL,
    until bigint,
    outcome text NOT NULL
);
CREATE INDEX audit_changes ON audit (id) WHERE NOT is_lookup;
CREATE INDEX audit_by_actor ON audit (actor, id);
CREATE INDEX audit_by_player ON audit (player_id, id);

CREATE TABLE reports (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    created_at bigint NOT NULL,
    reporter_id text NOT NULL,
    reason text NOT NULL,
    subject text NOT NULL,
    topic text NOT NULL,
    player_id text,
    name text NOT NULL,
    text text NOT NULL,
    closed_at bigint,
    closed_by text,
    note text NOT NULL DEFAULT ''
);
CREATE INDEX reports_open ON reports (id) WHERE closed_at IS NULL;
CREATE INDEX reports_by_reporter ON reports (reporter_id, topic);
CREATE INDEX reports_by_player ON reports (player_id, id);
CREATE INDEX reports_by_closer ON reports (closed_by) WHERE closed_by IS NOT NULL;
