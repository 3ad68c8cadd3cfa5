"""The property game's own plots in `parlour report`."""

from parlour_engine.plots import Shares, Totals, Trend

# With each payment, its board and how many games were played on that.
_PAYMENTS = """boards_payments JOIN (
    SELECT kind, game, variant, count(*) OVER (PARTITION BY variant) AS played
    FROM games WHERE started_at IS NOT NULL
) USING (kind, game)"""

PLOTS = (
    Trend(
        "Net worth by round",
        """
        SELECT 'board ' || variant AS panel,
            CASE WHEN won THEN 'Winners' ELSE 'The others' END AS label, round AS x, net_worth AS value
        FROM boards_net_worth JOIN seats USING (kind, game, seat) JOIN games USING (kind, game)
        WHERE reason IN ('bankruptcy', 'rounds') AND NOT bankrupt
        QUALIFY round <= quantile_disc(round, 0.95) OVER (PARTITION BY variant)
        """,
        measure="Net worth (cash)",
        by="Round",
        note="Seats still in play, in games won by bankruptcy or on rounds. The longest games are cut short.",
    ),
    Totals(
        "Which squares earn the most rent",
        f"""
        SELECT 'board ' || variant AS panel,
            'Square ' || position AS label, amount / played AS value
        FROM {_PAYMENTS} WHERE reason = 'rent'
        """,
        measure="Mean rent in a game (cash)",
        by="Position",
    ),
    Totals(
        "Where the money goes",
        f"""
        SELECT 'board ' || variant AS panel,
            replace(reason, '_', ' ') AS label, amount / played AS value
        FROM {_PAYMENTS} WHERE payer = 'seat'
        """,
        measure="Mean paid in a game (cash)",
        by="Paid for",
        note="What the players paid, to the bank or to each other.",
    ),
    Shares(
        "What becomes of trades",
        "SELECT outcome AS label FROM boards_trades",
        measure="Share of proposals",
        by="Outcome",
    ),
)
