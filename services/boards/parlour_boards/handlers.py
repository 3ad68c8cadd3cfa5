"""The requests that only this service has."""

from functools import partial

from parlour_boards import evidence, jobs
from parlour_boards.editing import EditCalls
from parlour_boards.importing import ImportCalls
from parlour_boards.oversight import Oversight
from parlour_boards.playtesting import PlaytestCalls
from parlour_boards.projection import IN_JAIL, LANDINGS, RENTS
from parlour_boards.reading import ReadCalls
from parlour_boards.repository import BoardRepository
from parlour_engine.runtime.queries.standings import Standings
from parlour_engine.runtime.service import GameService
from parlour_protocol import rpc
from parlour_protocol.stats import BoardTotals, SquareTotals


def extend(service: GameService) -> None:
    service.replica.workers.warm(jobs.__name__)
    boards = BoardRepository(service.replica)
    reading = ReadCalls(boards, service)
    service.calls |= reading.calls() | EditCalls(boards).calls()
    service.calls |= ImportCalls(boards, service.replica.workers).calls()
    service.calls["playtest"] = PlaytestCalls(boards, service.replica.workers).playtest
    service.calls["board_totals"] = partial(_board_totals, service.standings)
    service.calls["evidence"] = partial(evidence.gather, boards)
    oversight = Oversight(boards, service.replica)
    service.calls["remove_board"] = oversight.remove_board
    service.own_documents = oversight.own_boards
    service.setup = reading.setup


async def _board_totals(standings: Standings, call: rpc.Call, _expires: int) -> bytes:
    board = call.params["board"]
    landings, rents = await standings.totals(LANDINGS, board), await standings.totals(RENTS, board)
    rolls, in_jail = sum(landings.values()), landings.pop(IN_JAIL, 0)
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
