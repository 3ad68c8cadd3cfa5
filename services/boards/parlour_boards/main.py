"""The boards service's process."""

from parlour_boards import jobs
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
    service.calls = reading.calls() | Editing(shelf, service.replica.workers).calls()
    service.commands.setup = reading.setup


def main() -> None:
    serve(Boards(), SCHEMA_REVISION, extend)
