"""Landings and rents by board, wins by seat, and players' records."""

from collections.abc import Iterator

from parlour_boards.game.events import CashPaid, GameWon, RollEnded
from parlour_engine.core.match_events import GameCreated
from parlour_engine.core.projection import Occasion, Projection, Tally, results
from parlour_engine.runtime.queries.standings import Standings
from parlour_protocol import rpc
from parlour_protocol.stats import BoardTotals, SquareTotals

_LANDINGS = "landings"
_RENTS = "rents"
_IN_JAIL = "jail"


class Totals(Projection):
    reads = (RollEnded, CashPaid, GameWon)
    reads_table_at = (GameWon,)

    def count(self, occasion: Occasion) -> Iterator[Tally]:
        created = occasion.opening[0]
        board = str(created.options["boardId"] or "classic") if isinstance(created, GameCreated) else ""
        match occasion.record.event:
            case RollEnded() as roll:
                yield Tally(_LANDINGS, board, _IN_JAIL if roll.in_jail else str(roll.position))
            case CashPaid(reason="rent") as rent:
                yield Tally(_RENTS, board, str(rent.position), rent.amount)
            case GameWon() if occasion.table:
                yield from results(occasion.table, board)


async def board_totals(standings: Standings, call: rpc.Call, _expires: int) -> bytes:
    board = call.params["board"]
    landings, rents = await standings.totals(_LANDINGS, board), await standings.totals(_RENTS, board)
    rolls, in_jail = sum(landings.values()), landings.pop(_IN_JAIL, 0)
    squares = [
        SquareTotals(
            position=int(key),
            landings=landings.get(key, 0),
            share=100 * landings.get(key, 0) / max(1, rolls),
            rent=rents.get(key, 0),
        )
        for key in sorted(landings.keys() | rents.keys(), key=int)
    ]
    return BoardTotals(board=board, rolls=rolls, in_jail=in_jail, squares=squares).to_json()
