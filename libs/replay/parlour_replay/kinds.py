"""The installed games, and the aggregate for each of their streams."""

from contextlib import suppress
from functools import cache
from typing import Any

from parlour_engine import plugins
from parlour_engine.core.aggregate import Aggregate
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.errors import PluginError
from parlour_protocol.errors import Refusal
from parlour_replay.documents import Documents
from parlour_replay.errors import ReplayError


class Kind:
    def __init__(self, name: str) -> None:
        self.game = game = plugins.load(name)
        self.matches = MatchAggregate(game.rules)
        self.documents: Documents | None = game.resolve(game.documents) if game.documents else None

    def documents_holding(self, stream: str) -> Documents | None:
        """None if the stream is a game."""
        return self.documents if self.documents and self.documents.holds(stream) else None

    def aggregate_of(self, stream: str) -> Aggregate[Any]:
        documents = self.documents_holding(stream)
        return documents.aggregate if documents else self.matches


@cache
def kind_named(name: str) -> Kind:
    try:
        return Kind(name)
    except PluginError as error:
        raise ReplayError(str(error)) from None


def stream_named(kind: str, typed: str) -> str:
    """The stream for an id as a user typed it.

    Game codes are read in any letter case, as a gateway reads them.
    """
    with suppress(Refusal):
        return kind_named(kind).game.ids.read(typed)
    return typed
