"""Snapshots and events as one viewer may see them."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from parlour_engine.core import clocks, lobby, match_events
from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules, Scene
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Command
from parlour_protocol.wire import timestamp

_encode = msgspec.json.Encoder(enc_hook=lambda aggregate: msgspec.Raw(aggregate.to_json())).encode


def admit(match: Match[Any], player: str | None) -> int | None:
    """The viewer's seat, or None for a spectator, or a Refusal if the game has no spectators."""
    seat = match.seat_of(player)
    if seat is None and not match.settings.allow_spectators:
        raise Refusal(Code.FORBIDDEN, "This game does not allow spectators.")
    return seat


def scene(rules: Rules[Any, Any], match: Match[Any]) -> Scene:
    return Scene(
        match.status,
        match.seats,
        match.host,
        match.ending,
        clocks.turn_deadline(rules, match),
        match.last_activity_at,
    )


def seats(match: Match[Any]) -> list[Data]:
    return [
        {
            "seat": number,
            "name": seat.name,
            "bot": seat.is_bot,
            "connected": seat.connected,
            "auto": seat.auto,
        }
        for number, seat in match.seats.items()
    ]


def disclosed_version(rules: Rules[Any, Any], match: Match[Any]) -> int:
    """The last version of the rounds whose seeds are public. Events up to it are shown with every field."""
    return match.version if match.ending and rules.discloses_seed(match.game) else match.disclosed_version


def legal(rules: Rules[Any, Any], match: Match[Any], seat: int | None) -> Sequence[Command]:
    if match.status == "waiting" or (seat is None and match.is_joinable):
        return lobby.legal(match, seat)
    if seat is None or match.abandoned or (match.ending and not rules.plays_on):
        return ()
    return rules.legal(match.game, seat)


def snapshot(rules: Rules[Any, Any], match: Match[Any], seat: int | None) -> bytes:
    """The JSON of the protocol's Snapshot. Building that model would be a quarter of the cost of a move."""
    shown = scene(rules, match)
    is_disclosed = disclosed_version(rules, match) == match.version
    return _encode(
        {
            "kind": rules.kind,
            "id": match.id,
            "version": match.version,
            "status": shown.status,
            "seat": seat,
            "seats": seats(match),
            "deadline": None if shown.deadline is None else timestamp(shown.deadline),
            "view": rules.view(match.game, seat, shown),
            "legal": legal(rules, match, seat),
            "result": match.ending,
            "fairness": {"seedHash": match.seed_hash, "seed": match.seed if is_disclosed else None},
            "next": match.next,
            "createdAt": timestamp(match.created_at),
            "lastActivityAt": timestamp(match.last_activity_at),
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
            "data": match_events.show(record.event)
            if isinstance(record.event, match_events.MatchEvent)
            else rules.show(record.event, seat),
        }
        for record in records
    ]
