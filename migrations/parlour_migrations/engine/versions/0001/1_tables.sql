-- The event log, the index of streams, checkpoints and leases.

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
);

CREATE UNIQUE INDEX events_key ON events (split_part(command_id, '.', 1)) WHERE last;

-- One row for each stream. Half-empty pages let a move rewrite its row in place, touching no index.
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
) WITH (fillfactor = 50);

CREATE INDEX streams_listed ON streams (category, first_position) WHERE listed;

CREATE INDEX streams_listed_by_status ON streams (category, status, first_position) WHERE listed;

CREATE INDEX streams_players ON streams USING gin (players);

CREATE INDEX streams_attended ON streams (first_position) WHERE gateways <> '{}';

CREATE INDEX streams_match ON streams (match_key, first_position) WHERE match_key IS NOT NULL;

CREATE INDEX streams_wake ON streams (wake_at) WHERE wake_at IS NOT NULL;

CREATE INDEX streams_deadline ON streams (deadline_at) WHERE deadline_at IS NOT NULL;

-- Checkpoints: saved states, which bound the events that a cold load must read.
CREATE TABLE snapshots (
    stream text COLLATE "C" NOT NULL,
    version integer NOT NULL,
    head text NOT NULL,
    format text NOT NULL,
    state bytea NOT NULL,
    PRIMARY KEY (stream, version)
);

CREATE TABLE leases (name text PRIMARY KEY, holder text NOT NULL, expires timestamptz NOT NULL);

-- The server run and the table file in which the log was last written. A restore changes one or both.
CREATE TABLE log_home (started timestamptz NOT NULL, filenode bigint NOT NULL);

INSERT INTO log_home VALUES (pg_postmaster_start_time(), pg_relation_filenode('events')::bigint);

-- Streams with imported events that their rows in `streams` do not show yet.
CREATE TABLE importing (stream text COLLATE "C" PRIMARY KEY);

-- The one definition of a line of the feed, which is also the body of a JetStream message.
CREATE VIEW feed AS
SELECT position, stream, version, type, at, command_id, concat(
    '{"position":', position, ',"service":"SERVICE","stream":', to_json(stream), ',"version":', version,
    ',"type":', to_json(type), ',"schema":', schema,
    ',"at":"', to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS'),
    'Z","actor":', coalesce(to_json(actor), 'null'), ',"commandId":', to_json(command_id),
    ',"last":', to_json(last), ',"data":', data, '}'
) AS line
FROM events;

-- One element of the array that `append` takes.
CREATE TYPE command AS (
    item integer, stream text, expected integer, head text, version integer, command_id text, actor text,
    at bigint, expires bigint, sole_match boolean, events jsonb, category text, status text, listed boolean,
    players text[], gateways text[], match_key text, wake_at bigint, deadline_at bigint, summary json
);
