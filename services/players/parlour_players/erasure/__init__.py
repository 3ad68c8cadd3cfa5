"""The players service's part in erasure."""

from functools import partial

from parlour_players import outbox
from parlour_players.erasure.overwriting import advance
from parlour_players.service import PlayersService
from parlour_protocol.erasure import ERASE_PLAYER


def install(service: PlayersService) -> None:
    """Add its calls, and the job that sends the outbox."""
    courier = outbox.Courier(service, {ERASE_PLAYER: partial(advance, service)})
    service.jobs.append((outbox.POLL_SECONDS, courier.run))
