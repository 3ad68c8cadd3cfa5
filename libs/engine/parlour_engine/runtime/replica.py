"""The parts that one process of a service shares between all its streams."""

from typing import Any, TypeVar

from parlour_engine.core.model import Model
from parlour_engine.runtime.appender import Appender
from parlour_engine.runtime.audience import Audience
from parlour_engine.runtime.contact import Contact
from parlour_engine.runtime.database import Database
from parlour_engine.runtime.directory import Directory
from parlour_engine.runtime.feed import Feed
from parlour_engine.runtime.repository import Repository
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.workers import Workers
from parlour_process.link import Link
from parlour_process.tasks import Tasks

S = TypeVar("S")


class Replica:
    def __init__(self, service: str, settings: ServiceSettings, link: Link) -> None:
        self.service = service
        self.settings = settings
        self.link = link
        # On shutdown the loops in `background` are cancelled, and `work` is given time to finish.
        self.background = Tasks()
        self.work = Tasks()
        self.is_stopping = False
        url = settings.database_url.get_secret_value()
        self.database = Database(url, service, max(1, settings.database_connections - 1))
        # Appends have a connection to themselves, so that no amount of reading holds up a move.
        self.appender = Appender(self.database, self.work)
        self.directory = Directory(self.database)
        self.feed = Feed(self.database)
        self.contact = Contact(self.database)
        self.audience = Audience(self.contact)
        self.repositories: list[Repository[Any]] = []
        self.workers = Workers(settings.workers, self.database.clock)

    def repository(self, model: Model[S], cached: int | None = None) -> Repository[S]:
        settings = self.settings.model_copy(update={"cached_games": cached}) if cached else self.settings
        repository = Repository(model, self.database, self.appender, self.work, settings)
        self.repositories.append(repository)
        return repository

    async def close(self) -> None:
        self.workers.close()
        await self.database.close()
