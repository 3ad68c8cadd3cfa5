"""Wins by seat and ruleset, and players' records."""

from collections.abc import Iterable

from parlour_engine.core.projection import Occasion, Projection, Tally, results
from parlour_jackaroo.game.events import GameWon


class RulesetResults(Projection):
    reads = reads_table_at = (GameWon,)

    def count(self, occasion: Occasion) -> Iterable[Tally]:
        return results(occasion.table, occasion.table.game.ruleset_name) if occasion.table else ()
