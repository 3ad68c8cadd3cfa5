"""Turning a change into what each viewer is sent."""

from collections.abc import Sequence
from typing import Any

import msgspec

from parlour_engine.core import presence, sights
from parlour_engine.core.events import Recorded
from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table
from parlour_protocol.rpc import Sight, Update


class Viewers:
    def __init__(self, rules: Rules[Any, Any]) -> None:
        self._rules = rules
        # The mover's snapshot is made for the update, and wanted again at once for the reply.
        self._table: Table[Any] | None = None
        self._snapshots: dict[int | None, bytes] = {}

    def snapshot(self, table: Table[Any], seat: int | None) -> bytes:
        if table is not self._table:
            self._table, self._snapshots = table, {}
        if seat not in self._snapshots:
            self._snapshots[seat] = sights.snapshot(self._rules, table, seat)
        return self._snapshots[seat]

    def sight(self, table: Table[Any], records: Sequence[Recorded], seat: int | None) -> Sight:
        return Sight(
            self.snapshot(table, seat), msgspec.json.encode(sights.events(self._rules, records, seat))
        )

    def for_all(self, table: Table[Any], records: Sequence[Recorded]) -> Update:
        # Nothing is prepared for a player who is known to have no socket.
        players = {
            seat.player: self.sight(table, records, number)
            if seat.gateways or table.terms.seating.most == 1
            else None
            for number, seat in table.seats.items()
            if seat.player is not None
        }
        spectators = self.sight(table, records, None) if table.terms.allow_spectators else None
        return _update(table, records, players, spectators)

    def for_one(
        self, table: Table[Any], records: Sequence[Recorded], player: str, seat: int | None
    ) -> Update:
        return _update(table, records, {player: self.sight(table, records, seat)}, None)


def _update(
    table: Table[Any], records: Sequence[Recorded], players: dict[str, Sight | None], spectators: Sight | None
) -> Update:
    after = table.version - len(records)
    return Update(after, table.version, table.last_activity_at, players, spectators, presence.gateways(table))
