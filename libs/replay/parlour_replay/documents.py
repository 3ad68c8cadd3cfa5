"""Streams that a service stores besides games, and that its games are set up from."""

from abc import ABC, abstractmethod
from typing import Any

from rich.console import RenderableType

from parlour_client import Client
from parlour_engine.core.aggregate import Aggregate
from parlour_protocol.wire import Wire


class Documents(ABC):
    """What `Game.documents` names. A layout is a document as it is shown, or a game's own copy of one."""

    # What one is called in messages.
    noun: str
    # Its states must have a `version`.
    aggregate: Aggregate[Any]
    layout_type: type[Wire]

    @abstractmethod
    def holds(self, stream: str) -> bool: ...

    @abstractmethod
    def render(self, state: Any, /) -> Wire:
        """The layout that a gateway would give, with its `version`. May raise ReplayError."""

    @abstractmethod
    async def fetch(self, client: Client, stream: str, version: int | None) -> Wire: ...

    @abstractmethod
    def draw(self, layout: Any, version: int) -> RenderableType: ...

    @abstractmethod
    def layout_of(self, state: Any, /) -> Wire:
        """The copy that a game is played on, from the rules' state."""

    @abstractmethod
    async def fetch_layout(self, client: Client, game: str) -> Wire: ...
