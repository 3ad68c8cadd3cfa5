"""Landings and rents by board, wins by seat, and players' records."""

from collections.abc import Iterator

from parlour_boards.game.events import CashPaid, GameWon, RollEnded
from parlour_engine.core.match_events import GameCreated
from parlour_engine.core.projection import Occasion, Projection, Tally, results

LANDINGS = "landings"
RENTS = "rents"
IN_JAIL = "jail"


class Totals(Projection):
    reads = (RollEnded, CashPaid, GameWon)
    reads_table_at = (GameWon,)

    def count(self, occasion: Occasion) -> Iterator[Tally]:
        created = occasion.opening[0]
        board = ""
        if isinstance(created, GameCreated):
            board = str(created.options["boardId"] or created.options.get("template") or "classic")
        match occasion.record.event:
            case RollEnded() as roll:
                yield Tally(LANDINGS, board, IN_JAIL if roll.in_jail else str(roll.position))
            case CashPaid(reason="rent") as rent:
                yield Tally(RENTS, board, str(rent.position), rent.amount)
            case GameWon() if occasion.table:
                yield from results(occasion.table, board)
