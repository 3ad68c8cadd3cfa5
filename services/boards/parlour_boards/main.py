"""The boards service's process."""

from functools import partial

from parlour_boards import jobs, totals
from parlour_boards.editing import EditCalls
from parlour_boards.game import Boards
from parlour_boards.reading import ReadCalls
from parlour_boards.repository import BoardRepository
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.serving import serve


def extend(service: GameService) -> None:
    service.replica.workers.warm(jobs.__name__)
    boards = BoardRepository(service.replica)
    reading = ReadCalls(boards, service)
    service.calls |= reading.calls() | EditCalls(boards, service.replica.workers).calls()
    service.setup = reading.setup
    service.project(totals.Totals())
    service.calls["board_totals"] = partial(totals.board_totals, service.standings)


def main() -> None:
    serve(Boards(), extend=extend)
