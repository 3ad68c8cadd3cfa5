"""Snapshots and events as one viewer may see them."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

import msgspec

from parlour_engine.core import clocks, lobby, match_events, quick_match
from parlour_engine.core.caching import by_identity
from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules, Scene, ViewParts
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import AddBot, Command
from parlour_protocol.matches import BACKEND
from parlour_protocol.wire import Wire, timestamp

_encode = msgspec.json.Encoder(enc_hook=lambda aggregate: msgspec.Raw(aggregate.to_json())).encode
_encode_part = msgspec.json.Encoder(enc_hook=Wire.kept_json).encode
_REMOVED = {"text": "", "removed": True}
# In a string its quotes would be escaped, so this is in no line of chat.
_ARRANGED = f'"type":"{match_events.GameArrangedByBackend.__name__}"'


def admit(match: Match[Any], player: str | None) -> int | None:
    """The viewer's seat, or None for a spectator, or a Refusal if the game has no spectators.

    Someone for whom a seat is held may see the lobby in any case, and the backend the games that it arranged.
    """
    seat = match.seat_of(player)
    if seat is None and not match.settings.allow_spectators:
        is_invited = match.seat_held_for(player) is not None or (match.is_arranged and player == BACKEND)
        if not is_invited:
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


def is_awaited(rules: Rules[Any, Any], match: Match[Any], seat: int) -> bool:
    """Whether the game waits for the person in this seat to move, to get ready or to start it."""
    if match.status == "waiting":
        return any(not isinstance(command, AddBot) for command in lobby.legal(match, seat))
    is_playing = match.status == "playing" and not match.seats[seat].auto
    return is_playing and any(wait.seat == seat for wait in rules.waits(match.game))


def disclosed_version(rules: Rules[Any, Any], match: Match[Any]) -> int:
    """The last version of the rounds whose seeds are public. Events up to it are shown with every field."""
    return match.version if match.ending and rules.discloses_seed(match.game) else match.disclosed_version


def legal(
    rules: Rules[Any, Any], match: Match[Any], seat: int | None, player: str | None = None
) -> Sequence[Command]:
    if match.status == "waiting" or (seat is None and match.is_joinable):
        return lobby.legal(match, seat, player)
    if seat is None or match.abandoned or (match.ending and not rules.plays_on):
        return ()
    return rules.legal(match.game, seat)


def snapshot(rules: Rules[Any, Any], match: Match[Any], seat: int | None, player: str | None = None) -> bytes:
    return Snapshots(rules, match).of(seat, player)


class Snapshots:
    """The JSON of the protocol's Snapshot, for each viewer of one version. What all see is made once.

    Building that model would be a quarter of the cost of a move.
    """

    def __init__(self, rules: Rules[Any, Any], match: Match[Any]) -> None:
        self._rules = rules
        self._match = match
        self._scene = shown = scene(rules, match)
        self._shared_view = _shared_view(rules.view_parts, match, shown) if rules.view_parts else []
        taken = seats(match)
        for listed, each in zip(taken, match.seats.values(), strict=True):
            if each.replaces:
                listed["replaces"] = each.replaces
        is_disclosed = disclosed_version(rules, match) == match.version
        self._fields: Data = {
            "kind": rules.kind,
            "id": match.id,
            "version": match.version,
            "status": shown.status,
            "seat": None,
            "seats": taken,
            "deadline": None if shown.deadline is None else timestamp(shown.deadline),
            "view": None,
            "legal": (),
            "result": match.ending,
            "fairness": {"seedHash": match.seed_hash, "seed": match.seed if is_disclosed else None},
            "next": match.next,
            "createdAt": timestamp(match.created_at),
            "lastActivityAt": timestamp(match.last_activity_at),
        }

    def of(self, seat: int | None, player: str | None = None) -> bytes:
        """`player` matters only for those whom the lobby has singled out."""
        match = self._match
        commands = msgspec.Raw(_encode_part(legal(self._rules, match, seat, player)))
        own = {"seat": seat, "view": self._view(seat), "legal": commands}
        if self._scene.status == "waiting":
            own["lobby"] = _lobby(match, player)
        return _encode(self._fields | own)

    def _view(self, seat: int | None) -> object:
        parts, state = self._rules.view_parts, self._match.game
        if parts is None:
            return self._rules.view(state, seat, self._scene)
        private = [_members(parts.private(state, seat, self._scene))] if parts.private else []
        return msgspec.Raw(b"{%b}" % b",".join(filter(None, self._shared_view + private)))


def _shared_view(parts: ViewParts[Any], match: Match[Any], shown: Scene) -> list[bytes]:
    shared = _members(parts.shared(match.game, shown))
    return [shared, _constant_members(parts.constant(match.game))] if parts.constant else [shared]


def _members(fields: Data) -> bytes:
    """An object's JSON, without its braces."""
    return _encode_part(fields)[1:-1]


_constant_members = by_identity(_members, 256)


def _lobby(match: Match[Any], player: str | None) -> Data:
    seating, starts_at = match.settings.seating, quick_match.starts_at(match)
    return {
        "host": match.host,
        "least": seating.least,
        "most": seating.most,
        "starts": seating.starts,
        "options": match.settings.options,
        "teams": seating.teams,
        "ready": [number for number, seat in match.seats.items() if seat.ready or number == match.host],
        "held": [{"seat": number, "name": hold.name} for number, hold in match.holds.items()],
        "yourSeat": match.seat_held_for(player),
        "removed": player in match.kicked,
        "quickMatch": match.settings.is_quick_match,
        "startsAt": None if starts_at is None else timestamp(starts_at),
    }


def events(
    rules: Rules[Any, Any], records: Iterable[Recorded], seat: int | None, removed_chat: Container[int] = ()
) -> list[Data]:
    """Every event is listed, so versions have no gap; its data is cut down to what this seat may know."""
    return [
        {
            "version": record.version,
            "type": type(record.event).__name__,
            "schema": record.event.schema,
            "at": timestamp(record.at),
            "last": record.last,
            "data": _data(rules, record, seat, removed_chat),
        }
        for record in records
    ]


def disclosed_line(line: str, version: int, removed_chat: Container[int]) -> msgspec.Raw:
    """A line of the feed for the viewers of a round that is over: whole, but for what none may ever see."""
    if version not in removed_chat and _ARRANGED not in line:
        return msgspec.Raw(line)
    fields = msgspec.json.decode(line)
    if fields["type"] == match_events.ChatSaid.__name__:
        fields["data"] |= _REMOVED
    elif fields["type"] == match_events.GameArrangedByBackend.__name__:
        fields["data"]["metadata"] = None
    return msgspec.Raw(_encode(fields))


def _data(rules: Rules[Any, Any], record: Recorded, seat: int | None, removed_chat: Container[int]) -> Data:
    if not isinstance(record.event, match_events.MatchEvent):
        return rules.show(record.event, seat)
    shown = match_events.show(record.event)
    return shown | _REMOVED if record.version in removed_chat else shown
