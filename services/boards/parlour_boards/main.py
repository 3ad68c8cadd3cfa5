"""The boards service's process."""

from functools import partial

from parlour_boards import jobs, totals
from parlour_boards.editing import Editing
from parlour_boards.game import Boards
from parlour_boards.reading import Reading
from parlour_boards.shelf import Shelf
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.serving import serve

SCHEMA_REVISION = "0001"


def extend(service: GameService) -> None:
    service.replica.workers.warm(jobs.__name__)
    shelf = Shelf(service.replica)
    reading = Reading(shelf, service)
    service.calls |= reading.calls() | Editing(shelf, service.replica.workers).calls()
    service.commands.setup = reading.setup
    service.project(totals.Totals())
    service.calls["board_totals"] = partial(totals.board_totals, service.standings)


def main() -> None:
    serve(Boards(), SCHEMA_REVISION, extend)
