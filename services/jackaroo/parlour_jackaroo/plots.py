"""Jackaroo's own plots in `parlour report`."""

from parlour_engine.plots import Histogram, Rates, Shares

_WON = "games.reason = 'home'"

PLOTS = (
    Histogram(
        "Captures in a game",
        f"""
        SELECT count(version) AS value FROM games LEFT JOIN jackaroo_captures USING (kind, game)
        WHERE {_WON} GROUP BY game
        """,
        measure="Captures (marbles)",
        by="Games",
        note="Games that were won by getting home.",
    ),
    Shares(
        "Which cards capture",
        """
        SELECT variant AS panel, rank AS label FROM jackaroo_captures JOIN games USING (kind, game)
        """,
        measure="Share of captures",
        by="Card",
    ),
    Rates(
        "Wins by captures made",
        f"""
        WITH made AS (
            SELECT variant, games.seats AS players, won, least(count(version) // 2 * 2, 12) AS place
            FROM seats JOIN games USING (kind, game)
            LEFT JOIN (FROM jackaroo_captures WHERE victim <> seat) USING (kind, game, seat)
            WHERE {_WON} GROUP BY game, seat, variant, players, won
        )
        SELECT variant || ', ' || players || ' seats' AS panel, place, won AS hit,
            place || CASE WHEN place = 12 THEN ' or more' ELSE ' or ' || (place + 1) END AS label
        FROM made
        """,
        measure="Games won",
        by="Captures",
        overall="All seats",
        note="A seat's captures of others' marbles, in games that were won by getting home.",
    ),
)
