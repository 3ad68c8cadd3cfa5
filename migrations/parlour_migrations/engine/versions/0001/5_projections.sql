-- Counts and best scores that are derived from the log, and the views that analysts read.

-- Readers see the live generation. A rebuild fills the next one beside it, and then takes its place.
CREATE TABLE generations (generation integer PRIMARY KEY, position bigint NOT NULL, live boolean NOT NULL);

INSERT INTO generations VALUES (1, 0, true);

CREATE TABLE tallies (
    generation integer REFERENCES generations ON DELETE CASCADE,
    projection text, scope text, key text, total numeric NOT NULL,
    PRIMARY KEY (generation, projection, scope, key)
) WITH (fillfactor = 70);

CREATE TABLE bests (
    generation integer REFERENCES generations ON DELETE CASCADE,
    projection text, scope text, key text,
    score bigint NOT NULL, position bigint NOT NULL, detail json NOT NULL,
    PRIMARY KEY (generation, projection, scope, key)
);

CREATE INDEX bests_ranked ON bests (generation, projection, scope, score, position);

-- Times rise with positions, so a range index finds a period, and costs an append next to nothing.
CREATE INDEX events_at ON events USING brin (at) WITH (autosummarize = on);

CREATE VIEW event_log AS
SELECT position, stream, version, type, schema, at, actor, command_id, last, data::jsonb FROM events;

CREATE VIEW games AS
SELECT stream AS id, version, status, listed AS public, players, (summary -> 'seats')::jsonb AS seats,
    (summary -> 'options')::jsonb AS options, created_at, last_activity_at
FROM streams WHERE category = 'game';

CREATE VIEW totals AS
SELECT projection, scope, key, total FROM tallies JOIN generations USING (generation) WHERE live;

CREATE VIEW best_scores AS
SELECT projection, scope, key, score, bests.position, events.at, detail::jsonb
FROM bests JOIN generations USING (generation) LEFT JOIN events ON events.position = bests.position
WHERE live;
