"""`Tables`: a game's own part in a dataset."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from parlour_engine.core.events import Data, Event, Recorded
from parlour_engine.core.match import Match
from parlour_replay.datasets.columns import Row


class Tables:
    """What `Game.tables` names. One is made for each game, so it may keep what it has seen.

    Its rows may be published, so they must hold no player's id and nothing that is still secret at the end.
    """

    # Each table's name, which the kind is put before, and the NamedTuple of its rows.
    rows: ClassVar[Mapping[str, type[Row]]] = {}
    # The events that `on_event` is given.
    reads: ClassVar[Sequence[type[Event]]] = ()
    # Paths in the options and in views, as keys with dots between, whose values `--public` makes pseudonyms.
    identifiers: ClassVar[Sequence[str]] = ()

    def variant(self, options: Data, /) -> str:
        """What the stats routes group this game under."""
        return "default"

    def on_event(self, before: Match[Any], record: Recorded, /) -> Iterable[Row]:
        return ()

    def at_end(self, match: Match[Any], /) -> Iterable[Row]:
        """The rows that are left at the end of the log, whether the game is over or not."""
        return ()
