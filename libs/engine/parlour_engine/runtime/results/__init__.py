"""The results of finished games, and the webhooks that tell a backend of them."""

from parlour_engine.core.match import Match
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.store.repository import Repository


def install(service: GameService, matches: Repository[Match]) -> None:
    """Adds this part's calls and jobs to a service."""
