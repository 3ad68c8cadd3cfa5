"""A typed, asynchronous client of Parlour's gateway."""

from parlour_client.client import Client
from parlour_client.errors import ParlourError
from parlour_client.events import Filters
from parlour_client.games import GameEvent
from parlour_client.kinds import BOARDS, JACKAROO, MINESWEEPER, Kind
from parlour_client.retries import Retries
from parlour_client.sockets import Socket
from parlour_client.updates import Update, Updates

__all__ = [
    "BOARDS", "JACKAROO", "MINESWEEPER", "Client", "Filters", "GameEvent", "Kind", "ParlourError", "Retries",
    "Socket", "Update", "Updates",
]  # fmt: skip
