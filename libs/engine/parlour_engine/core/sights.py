"""A game as one viewer may see it."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from parlour_engine.core import clocks, lobby, table_events
from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.rules import Rules, Scene
from parlour_engine.core.table import Table
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Command
from parlour_protocol.wire import timestamp

_encode = msgspec.json.Encoder(enc_hook=lambda model: msgspec.Raw(model.to_json())).encode


def admit(table: Table[Any], player: str | None) -> int | None:
    """The viewer's seat, or None for a spectator, or a Refusal if the game has no spectators."""
    seat = table.seat_of(player)
    if seat is None and not table.terms.allow_spectators:
        raise Refusal(Code.FORBIDDEN, "This game does not allow spectators.")
    return seat


def scene(rules: Rules[Any, Any], table: Table[Any]) -> Scene:
    return Scene(
        table.status,
        table.seats,
        table.host,
        table.ending,
        clocks.turn_deadline(rules, table),
        table.last_activity_at,
    )


def seats(table: Table[Any]) -> list[Data]:
    return [
        {
            "seat": number,
            "name": seat.name,
            "bot": seat.is_bot,
            "connected": seat.connected,
            "auto": seat.auto,
        }
        for number, seat in table.seats.items()
    ]


def disclosed_version(rules: Rules[Any, Any], table: Table[Any]) -> int:
    """Events up to this version belong to rounds whose seeds are public, and so are public whole."""
    return table.version if table.ending and rules.discloses_seed(table.game) else table.disclosed_version


def legal(rules: Rules[Any, Any], table: Table[Any], seat: int | None) -> Sequence[Command]:
    if table.status == "waiting" or (seat is None and table.is_joinable):
        return lobby.legal(table, seat)
    if seat is None or table.abandoned or (table.ending and not rules.plays_on):
        return ()
    return rules.legal(table.game, seat)


def snapshot(rules: Rules[Any, Any], table: Table[Any], seat: int | None) -> bytes:
    """The JSON of the protocol's Snapshot. Building that model would be a quarter of the cost of a move."""
    shown = scene(rules, table)
    is_disclosed = disclosed_version(rules, table) == table.version
    return _encode(
        {
            "kind": rules.kind,
            "id": table.id,
            "version": table.version,
            "status": shown.status,
            "seat": seat,
            "seats": seats(table),
            "deadline": None if shown.deadline is None else timestamp(shown.deadline),
            "view": rules.view(table.game, seat, shown),
            "legal": legal(rules, table, seat),
            "result": table.ending,
            "fairness": {"seedHash": table.seed_hash, "seed": table.seed if is_disclosed else None},
            "next": table.next,
            "createdAt": timestamp(table.created_at),
            "lastActivityAt": timestamp(table.last_activity_at),
        }
    )


def events(rules: Rules[Any, Any], records: Iterable[Recorded], seat: int | None) -> list[Data]:
    """Every event is listed, so versions have no gap; its data is cut down to what this seat may know."""
    return [
        {
            "version": record.version,
            "type": type(record.event).__name__,
            "schema": record.event.schema,
            "at": timestamp(record.at),
            "last": record.last,
            "data": table_events.show(record.event)
            if isinstance(record.event, table_events.TableEvent)
            else rules.show(record.event, seat),
        }
        for record in records
    ]
