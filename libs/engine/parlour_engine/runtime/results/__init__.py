"""The results of finished games, and the webhooks that tell a backend of them."""

from typing import Any

from parlour_engine.core.match import Match
from parlour_engine.runtime.background import gauges
from parlour_engine.runtime.results.announcer import Announcer
from parlour_engine.runtime.results.external_ids import ExternalIds
from parlour_engine.runtime.results.table import ResultsTable
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.store.repository import Repository
from parlour_protocol.results import READ_RESULTS

_POLL_SECONDS = 0.5


def install(service: GameService, matches: Repository[Match[Any]]) -> None:
    """Adds this part's calls and jobs to a service."""
    external_ids = ExternalIds(service.replica)
    table = ResultsTable(service, matches, external_ids)
    service.calls[READ_RESULTS] = table.page
    service.jobs += [(_POLL_SECONDS, table.follow), (gauges.POLL_SECONDS, table.measure_lag)]
    if service.replica.settings.webhook_url:
        # Only a service that sends webhooks pays for importing an HTTP client.
        from parlour_engine.runtime.results.sender import Sender

        announcer = Announcer(service, matches.history)
        sender = Sender(service.replica, external_ids, announcer.follower)
        service.jobs += [
            (_POLL_SECONDS, announcer.follow),
            (_POLL_SECONDS, sender.run),
            (gauges.POLL_SECONDS, sender.check_oldest),
        ]
