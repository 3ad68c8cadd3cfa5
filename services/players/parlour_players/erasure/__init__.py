"""The players service's part in erasure."""

from parlour_players.service import PlayersService


def install(service: PlayersService) -> None:
    """Add its calls and background jobs."""
