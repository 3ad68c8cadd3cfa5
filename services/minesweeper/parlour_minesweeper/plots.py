"""Minesweeper's own plots in `parlour report`."""

from parlour_engine.plots import Rates, Spreads

_ROUNDS = "minesweeper_rounds JOIN games USING (kind, game)"
_LEVEL = "variant AS label, list_position(['beginner', 'intermediate', 'expert'], variant) AS place"
_OWN_WINS = f"{_ROUNDS} WHERE outcome = 'won' AND NOT hinted"

PLOTS = (
    Rates(
        "Rounds won",
        f"""
        SELECT CASE WHEN hinted THEN 'with hints' ELSE 'without hints' END AS panel, {_LEVEL},
            outcome = 'won' AS hit
        FROM {_ROUNDS} WHERE minesweeper_rounds.started_at IS NOT NULL AND outcome <> 'playing'
        """,
        measure="Rounds won",
        by="Level",
        note="Rounds that were begun and are over. One that was restarted or abandoned is not won.",
    ),
    Spreads(
        "Time to clear the field",
        f"SELECT {_LEVEL}, time_ms / 1000 AS value FROM {_OWN_WINS}",
        measure="Time (s)",
        by="Level",
        note="Rounds won without a hint.",
    ),
    Spreads(
        "Speed",
        f"SELECT {_LEVEL}, bbbv_per_second AS value FROM {_OWN_WINS}",
        measure="Speed (3BV a second)",
        by="Level",
        note="Rounds won without a hint.",
    ),
    Spreads(
        "Efficiency",
        f"SELECT {_LEVEL}, 100 * efficiency AS value FROM {_ROUNDS} WHERE outcome = 'won'",
        measure="3BV over clicks (%)",
        by="Level",
        note="Rounds won. Flags lower it, and chords can take it past 100%.",
    ),
    Spreads(
        "How hard the cleared fields were",
        f"SELECT {_LEVEL}, bbbv AS value FROM {_ROUNDS} WHERE outcome = 'won'",
        measure="3BV (clicks)",
        by="Level",
        note="3BV is the fewest clicks that clear a field without flags.",
    ),
)
