"""SQL that gives a Minesweeper service with one game the tables of many players."""

# Each player has a finished game, a record and a best time. Their events are only there to take up room.
FILL = """
INSERT INTO streams
SELECT 'filler' || n, category, -n, version, head, 'finished', n % 2 = 0, ARRAY['p' || n], '{{}}',
    NULL, NULL, NULL, summary, created_at, last_activity_at
FROM generate_series(1, {rows}) n, (SELECT * FROM streams LIMIT 1) seed;
INSERT INTO events
SELECT -n, at, version, schema, last, 'filler' || n, type, actor, 'filler' || n || '.', data
FROM generate_series(1, {rows}) n, (SELECT * FROM events ORDER BY position LIMIT 1) seed;
INSERT INTO tallies SELECT 1, 'records', 'p' || n, key, 1
FROM generate_series(1, {rows}) n, unnest(ARRAY['played', 'won']) key;
INSERT INTO bests
SELECT 1, 'times', 'beginner', 'p' || n, ms, -n, json_build_object(
    'playerId', 'p' || n, 'name', 'Guest', 'gameId', 'filler' || n, 'timeMs', ms,
    'clicks', 20, 'bbbv', 15, 'noGuess', false, 'at', '2026-01-01T00:00:00.000Z')
FROM generate_series(1, {rows}) n, LATERAL (SELECT 1000 + n::bigint * 7919 % 100000 AS ms) scattered;
ANALYZE events, streams, tallies, bests;
"""
