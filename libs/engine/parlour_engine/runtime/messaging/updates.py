"""Rendering a change to a game for each viewer, and publishing it to the gateways."""

from collections.abc import Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from parlour_engine.core import presence, views
from parlour_engine.core.events import Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.messaging.watched_games import WatchedGames
from parlour_process.nats_connection import NatsConnection
from parlour_protocol import subjects
from parlour_protocol.rpc import Update, ViewerUpdate


class MatchChange(Struct):
    """A game after some events. For a `repeated` key, they are those that its first use made.

    A seat's snapshot is kept, so that it serves both the update and the reply.
    """

    rules: Rules[Any, Any]
    match: Match[Any]
    records: Sequence[Recorded]
    repeated: bool = False
    _renderer: views.Snapshots | None = None
    _snapshots: dict[int | None, bytes] = field(default_factory=dict)

    def snapshot(self, seat: int | None) -> bytes:
        if seat not in self._snapshots:
            self._renderer = self._renderer or views.Snapshots(self.rules, self.match)
            self._snapshots[seat] = self._renderer.of(seat)
        return self._snapshots[seat]

    def snapshot_for(self, player: str, seat: int | None) -> bytes:
        if seat is None and player in self.match.singled_out:
            return views.snapshot(self.rules, self.match, None, player)
        return self.snapshot(seat)

    def without_events(self) -> Self:
        return replace(self, records=())

    def update_for_all(self, has_spectators: bool) -> Update:
        """Nothing more is rendered for a player who is known to have no socket.

        One who has just taken a seat has none on record yet, but their snapshot is at hand.
        """
        is_solo = self.match.settings.seating.most == 1
        players = {
            seat.player: self._seen_from(number)
            if seat.gateways or is_solo or number in self._snapshots
            else None
            for number, seat in self.match.seats.items()
            if seat.player is not None
        }
        is_shown = has_spectators and self.match.settings.allow_spectators
        return self._update(
            players | dict.fromkeys(self.match.singled_out), self._seen_from(None) if is_shown else None
        )

    def update_for(self, player: str, seat: int | None) -> Update:
        seen = replace(self._seen_from(seat), snapshot=self.snapshot_for(player, seat))
        return self._update({player: seen}, None)

    def update_for_spectators(self) -> Update:
        seated = (seat.player for seat in self.match.seats.values() if seat.player)
        return self._update(dict.fromkeys((*seated, *self.match.singled_out)), self._seen_from(None))

    def _seen_from(self, seat: int | None) -> ViewerUpdate:
        events = views.events(self.rules, self.records, seat, self.match.removed_chat)
        return ViewerUpdate(self.snapshot(seat), msgspec.json.encode(events))

    def _update(self, players: dict[str, ViewerUpdate | None], spectators: ViewerUpdate | None) -> Update:
        match, after = self.match, self.match.version - len(self.records)
        return Update(
            after, match.version, match.last_activity_at, players, spectators, presence.gateways(match)
        )


class UpdatePublisher:
    def __init__(self, service: str, nats: NatsConnection, watched_games: WatchedGames) -> None:
        self._service = service
        self._nats = nats
        self._watched_games = watched_games

    def render(self, change: MatchChange) -> Update | None:
        """The update for those who watch the game now, if any do."""
        if not self._watched_games.may_include(change.match.id):
            return None
        return change.update_for_all(self._watched_games.has_spectators(change.match))

    async def publish(self, game: str, update: Update) -> None:
        """Never fails the command, which is committed. Gateways' version checks find a lost update."""
        await self._nats.send(subjects.updates(self._service, game), msgspec.msgpack.encode(update))
