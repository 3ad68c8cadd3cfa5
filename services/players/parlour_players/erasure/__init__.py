"""The players service's part in erasure."""

from functools import partial

from parlour_players import outbox
from parlour_players.erasure import requests
from parlour_players.erasure.overwriting import advance
from parlour_players.service import PlayersService
from parlour_protocol.erasure import BEGIN_ERASURE, ERASE_PLAYER, READ_ERASURE


def install(service: PlayersService) -> None:
    """Add its calls, and the job that sends the outbox."""
    service.calls[BEGIN_ERASURE] = partial(requests.begin, service)
    service.calls[READ_ERASURE] = partial(requests.read, service)
    courier = outbox.Courier(service, {ERASE_PLAYER: partial(advance, service)})
    service.jobs.append((outbox.POLL_SECONDS, courier.run))
