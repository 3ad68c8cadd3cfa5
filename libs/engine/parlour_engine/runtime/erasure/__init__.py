"""A game service's part in erasing a player's text."""

from parlour_engine.game import Game
from parlour_engine.runtime.background.relay import Relay
from parlour_engine.runtime.service import GameService


def install(service: GameService, game: Game, relay: Relay) -> None:
    """Adds this part's calls and jobs to a service."""
