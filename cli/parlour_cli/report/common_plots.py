"""The plots that every game gets, from `games`, `seats` and `decisions`."""

from parlour_engine.plots import Histogram, Plot, Rates, Shares, Spreads, Timeline

# As the stats routes have it.
_PLAYED_OUT = "status = 'finished' AND reason NOT IN ('abandoned', 'moderated')"
_PLAYED_OUT_NOTE = "Finished games, without those that were abandoned or ended by a moderator."
# A bare id, such as a board's, would read as a count.
_VARIANT = "regexp_replace(variant, '^([0-9]+)$', '#\\1')"

OVERVIEW = Timeline(
    "Games over time",
    "SELECT created_at AS time, kind AS label FROM games",
    measure="Games opened",
    by="Time (UTC)",
)

COMMON: tuple[Plot, ...] = (
    Timeline(
        "Games over time",
        """
        SELECT created_at AS time,
            CASE WHEN reason IN ('abandoned', 'moderated') THEN reason ELSE status END AS label
        FROM games
        """,
        measure="Games opened",
        by="Time (UTC)",
        note="Each game is shown as it stood when the log ended.",
    ),
    Shares(
        "How games ended",
        "SELECT reason AS label FROM games WHERE status = 'finished' AND started_at IS NOT NULL",
        measure="Share of games",
        by="Reason",
        note="Games that began and are over.",
    ),
    Histogram(
        "Length in moves",
        f"SELECT {_VARIANT} AS panel, moves AS value FROM games WHERE {_PLAYED_OUT}",
        measure="Length (moves)",
        by="Games",
        note=_PLAYED_OUT_NOTE,
    ),
    Spreads(
        "Length in time",
        f"SELECT {_VARIANT} AS label, duration_ms / 60000 AS value FROM games WHERE {_PLAYED_OUT}",
        measure="Length (minutes)",
        by="Variant",
        note=_PLAYED_OUT_NOTE,
    ),
    Rates(
        "Wins by seat",
        f"""
        FROM (
            SELECT {_VARIANT} || ', ' || games.seats || ' seats' AS panel,
                'Seat ' || seat AS label, seat AS place, won AS hit,
                won <> bool_or(won) OVER (PARTITION BY game) AS was_beaten
            FROM seats JOIN games USING (kind, game) WHERE {_PLAYED_OUT}
        ) QUALIFY bool_or(was_beaten) OVER (PARTITION BY panel)
        """,
        measure="Games won",
        by="Seat",
        overall="Equal chances",
        note="Games that were played out, where seats compete. Partners and ties each count as a win.",
    ),
    Shares(
        "Who made the moves",
        "SELECT made_by AS label FROM decisions",
        measure="Share of moves",
        by="Made by",
        note="The clock moves for a person whose time has run out.",
    ),
    Histogram(
        "People's think times",
        "SELECT think_ms / 1000 AS value FROM decisions WHERE made_by = 'person'",
        measure="Think time (s)",
        by="Moves",
        note="Moves that people made themselves.",
    ),
    Spreads(
        "Think time by move",
        """
        SELECT CASE made_by WHEN 'bot' THEN 'bots' ELSE 'people' END AS panel,
            command ->> 'type' AS label, think_ms / 1000 AS value
        FROM decisions
        WHERE made_by = (SELECT max(made_by) FROM decisions WHERE made_by IN ('bot', 'person'))
        """,
        measure="Think time (s)",
        by="Command",
        note="Bots are shown only where no person moved, since their time is mostly a set delay.",
    ),
    Rates(
        "Where people give up",
        """
        WITH people AS (
            SELECT coalesce(left_after_moves, moves) AS reached,
                "left" OR reason IS NOT DISTINCT FROM 'abandoned' AS gave_up
            FROM seats JOIN games USING (kind, game) WHERE NOT bot AND started_at IS NOT NULL
        ), stages(low, high) AS (
            VALUES (0, 0), (1, 4), (5, 9), (10, 24), (25, 49), (50, 99), (100, 249), (250, 499), (500, 999),
                (1000, NULL)
        )
        SELECT CASE WHEN high = 0 THEN 'None' WHEN high IS NULL THEN low || ' or more'
                ELSE low || ' to ' || high END AS label,
            low AS place, gave_up AND (high IS NULL OR reached <= high) AS hit
        FROM people JOIN stages ON reached >= low
        """,
        measure="People who gave up",
        by="Moves so far in the game",
        note="Of the people who reached each stage, those who left, resigned or abandoned the game in it.",
    ),
)
