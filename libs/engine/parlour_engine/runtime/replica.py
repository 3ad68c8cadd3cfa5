"""The parts that one process of a service shares between all its streams."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from parlour_engine.core.aggregate import Aggregate
from parlour_engine.runtime.background.workers import Workers
from parlour_engine.runtime.messaging.connectivity import Connectivity
from parlour_engine.runtime.messaging.watched_games import WatchedGames
from parlour_engine.runtime.quotas import StorageQuota
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.store.appender import Appender
from parlour_engine.runtime.store.database import Database
from parlour_engine.runtime.store.features import FeatureGate
from parlour_engine.runtime.store.feed import Feed
from parlour_engine.runtime.store.history import History
from parlour_engine.runtime.store.repository import Pace, Repository
from parlour_engine.runtime.store.set_aside import SetAside
from parlour_engine.runtime.store.stream_index import StreamIndex
from parlour_process.nats_connection import NatsConnection
from parlour_process.tasks import Tasks

S = TypeVar("S")


@dataclass(frozen=True, kw_only=True)
class Replica:
    service: str
    settings: ServiceSettings
    nats: NatsConnection
    database: Database
    appender: Appender
    features: FeatureGate
    index: StreamIndex
    feed: Feed
    set_aside: SetAside
    storage_quota: StorageQuota
    connectivity: Connectivity
    watched_games: WatchedGames
    workers: Workers
    # Requests and other work under way, which a shutdown gives time to finish.
    work: Tasks
    repositories: list[Repository[Any]] = field(default_factory=list)

    def repository(self, aggregate: Aggregate[S], cached: int, pace: Pace[S] | None = None) -> Repository[S]:
        """A repository for one kind of stream, which keeps so many in memory. Imports then know that kind."""
        history = History(self.database, aggregate, self.settings.snapshot_every)
        repository = Repository(history, self, cached, pace)
        self.repositories.append(repository)
        return repository
