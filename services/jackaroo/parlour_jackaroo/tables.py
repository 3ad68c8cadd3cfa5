"""Jackaroo's own table in a dataset: captures."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.match import Match
from parlour_jackaroo.game.events import MarbleCaptured
from parlour_jackaroo.game.state import JackarooState
from parlour_jackaroo.game.track import COLOR_OF
from parlour_replay.datasets import Row, Tables, Time


class Capture(NamedTuple):
    version: int
    at: Time
    round: int
    seat: int
    victim: int
    marble: str
    by_marble: str
    cell: str
    rank: str


class JackarooTables(Tables):
    rows: ClassVar[Mapping[str, type[Row]]] = {"captures": Capture}
    reads = (MarbleCaptured,)

    def variant(self, options: Data) -> str:
        return str(options["ruleset"])

    def on_event(self, before: Match[JackarooState], record: Recorded) -> Iterator[Capture]:
        state, event = before.game, record.event
        assert isinstance(event, MarbleCaptured)
        assert state.selected
        yield Capture(
            record.version,
            record.at,
            state.round,
            state.turn.seat,
            state.colors.index(COLOR_OF[event.marble]),
            event.marble,
            event.by,
            event.at,
            state.selected.rank,
        )
