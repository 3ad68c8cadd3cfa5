"""A game's whole state: what the engine keeps, around the state that the rules keep."""

from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parlour_engine.core import match_events as e
from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.rules import Ending, Rules
from parlour_engine.core.seats import UNNAMED, Hold, Seat, Seating, bot_name
from parlour_protocol.games import Status, TableOptions

S = TypeVar("S")

MODERATED = Ending((), "moderated")
# Such an event is no reason for VERSION_CONFLICT.
_ASIDES = (e.PlayerConnected, e.PlayerDropped, e.SeatRenamed, e.ChatRemovedByModerator)


class MatchSettings(Struct, frozen=True):
    """A game's options, and what the engine reads from them. They never change."""

    options: Data
    seating: Seating
    public: bool
    allow_spectators: bool
    turn_ms: int
    bot_delay_ms: int
    is_rematch: bool
    is_quick_match: bool = False


class Match(Struct, Generic[S], frozen=True):
    """One game: its seats, its seed and the rules' own state, `game`. It holds secrets."""

    id: str
    settings: MatchSettings
    game: S
    seed: str
    seed_hash: str
    created_at: int
    version: int
    last_activity_at: int
    # When a person last did anything, and when the game itself last changed.
    attended_at: int
    moved_at: int
    # The last version that was more than a connect, a drop, a new name or the removal of a line.
    settled_version: int
    seats: dict[int, Seat] = {}
    host: int = 0
    entropy: tuple[str, ...] = ()
    started: bool = False
    # Who sat in each seat when play began; None for a bot.
    starters: tuple[str | None, ...] = ()
    ending: Ending | None = None
    # Closed for good with no winner, for want of people or by a moderator.
    abandoned: bool = False
    # Events up to this version belong to earlier rounds whose seeds are public.
    disclosed_version: int = 0
    next: str | None = None
    holds: dict[int, Hold] = {}
    kicked: tuple[str, ...] = ()
    # Whether a backend chose the seats, and what it attached, which no viewer may see.
    is_arranged: bool = False
    metadata: Data | None = None
    # The versions of the chat lines that moderators have removed.
    removed_chat: tuple[int, ...] = ()

    @property
    def terms(self) -> MatchSettings:
        """An alias of `settings`, which projections may use."""
        return self.settings

    @property
    def status(self) -> Status:
        return "finished" if self.ending else "playing" if self.started else "waiting"

    @property
    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.seats.items() if seat.player is not None}

    @property
    def is_joinable(self) -> bool:
        """Whether it has a seat that a stranger could take."""
        seating = self.settings.seating
        is_open = not self.started or (seating.starts == "open" and not self.is_arranged)
        return is_open and not self.abandoned and len(self.seats) + len(self.holds) < seating.most

    @property
    def is_matching(self) -> bool:
        """Whether it is a quick match that has not begun."""
        return self.settings.is_quick_match and not self.started and not self.abandoned

    @property
    def singled_out(self) -> tuple[str, ...]:
        """Those with no seat to whom the lobby looks different: a seat is held for them, or none ever is."""
        return () if self.started else (*(hold.player for hold in self.holds.values()), *self.kicked)

    @property
    def keeps_presence(self) -> bool:
        """Whether connects and drops are recorded: they are while they can matter to another player."""
        seating = self.settings.seating
        return seating.most > 1 and not self.abandoned and (not self.ending or seating.starts == "open")

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for number, seat in self.seats.items():
                if seat.player == player:
                    return number
        return None

    def seat_held_for(self, player: str | None) -> int | None:
        return next((number for number, hold in self.holds.items() if hold.player == player), None)

    def is_free(self, seat: int) -> bool:
        return seat not in self.seats and seat not in self.holds


def evolve(rules: Rules[S, Any], match: Match[S] | None, record: Recorded) -> Match[S]:
    event, version, at = record.event, record.version, record.at
    if match is None:
        if not isinstance(event, e.GameCreated):
            raise ValueError(f"a game cannot begin with {type(event).__name__}")
        return _created(rules, event, at)
    attended_at = at if record.actor else match.attended_at
    if not isinstance(event, e.MatchEvent):
        game = rules.evolve(match.game, event, at)
        return replace(
            match,
            game=game,
            ending=rules.ending(game),
            version=version,
            settled_version=version,
            last_activity_at=at,
            moved_at=at,
            attended_at=attended_at,
        )
    is_presence = isinstance(event, e.PlayerConnected | e.PlayerDropped)
    return replace(
        _changed(rules, match, event, at),
        version=version,
        settled_version=match.settled_version if isinstance(event, _ASIDES) else version,
        last_activity_at=at,
        attended_at=at if is_presence else attended_at,
    )


def _created(rules: Rules[S, Any], event: e.GameCreated, at: int) -> Match[S]:
    # Not validated again: a later, stricter limit must not lock an old game out.
    options = rules.options_type.model_construct(**event.options)
    has_turns = isinstance(options, TableOptions)
    settings = MatchSettings(
        options=event.options,
        seating=rules.seating(options),
        public=options.public,
        allow_spectators=options.allow_spectators,
        turn_ms=options.turn_seconds * 1000 if has_turns else 0,
        bot_delay_ms=options.bot_delay_ms if has_turns else 0,
        is_rematch=event.rematch_of is not None,
        is_quick_match=event.quick_match,
    )
    return Match(
        id=event.id,
        settings=settings,
        game=rules.initial(options),
        seed=event.seed,
        seed_hash=event.seed_hash,
        version=1,
        settled_version=1,
        created_at=at,
        last_activity_at=at,
        attended_at=at,
        moved_at=at,
    )


def _changed(rules: Rules[S, Any], match: Match[S], event: e.MatchEvent, at: int) -> Match[S]:
    match event:
        case e.SeedRenewed():
            disclosed = match.version if rules.discloses_seed(match.game) else 0
            return replace(match, seed=event.seed, seed_hash=event.seed_hash, disclosed_version=disclosed)
        case e.PlayerJoined():
            return _joined(match, event, at)
        case e.BotAdded():
            return _with_seat(match, event.seat, Seat(event.name, joined_at=at, ready=True, ready_at=at))
        case e.PlayerReadied():
            return _with_seat_changed(match, event.seat, ready=True, ready_at=at, seen_at=at)
        case e.PlayerChangedSeat():
            moved = _with_seat(_without_seat(match, event.seat), event.to, match.seats[event.seat])
            return replace(moved, host=event.to if match.host == event.seat else match.host)
        case e.SeatHeldForRematch():
            return replace(match, holds={**match.holds, event.seat: Hold(event.player_id, event.name)})
        case e.SeatHoldEnded():
            return replace(match, holds={n: hold for n, hold in match.holds.items() if n != event.seat})
        case e.SeatRenamed():
            return _with_seat_changed(match, event.seat, name=event.name, named_at=at)
        case e.GameStarted():
            seats = dict(enumerate(match.seats.values()))
            starters = tuple(seat.player for seat in seats.values())
            host = list(match.seats).index(match.host)
            return replace(match, started=True, starters=starters, seats=seats, host=host, holds={})
        case e.SeatFreed():
            return _without_seat(match, event.seat)
        case e.PlayerKickedFromLobby():
            kicked = (*match.kicked, match.seats[event.seat].player or "")
            return replace(_without_seat(match, event.seat), kicked=kicked)
        case e.SeatGivenUp():
            bot = Seat(bot_name(event.seat), ready=True, replaces=match.seats[event.seat].name)
            return _with_seat(match, event.seat, bot)
        case e.PlayerConnected():
            gateways = {*match.seats[event.seat].gateways, *([event.gateway] if event.gateway else [])}
            return _with_seat_changed(
                match, event.seat, gateways=tuple(sorted(gateways)), dropped_at=None, seen_at=at
            )
        case e.PlayerDropped():
            others = tuple(other for other in match.seats[event.seat].gateways if other != event.gateway)
            return _with_seat_changed(
                match, event.seat, gateways=others, dropped_at=at if event.gone else None, seen_at=at
            )
        case e.BotSteppedIn():
            return _with_seat_changed(match, event.seat, auto=True)
        case e.PlayerResumed():
            return _with_seat_changed(match, event.seat, auto=False, resumed_at=at)
        case e.GameAbandoned():
            return replace(match, abandoned=True, ending=Ending((), "abandoned"), holds={})
        case e.RematchOpened():
            return replace(match, next=event.next)
        case e.ChatSaid():
            return match
        case e.GameArrangedByBackend():
            for number in event.unnamed:
                match = _with_seat_changed(match, number, named_at=UNNAMED)
            return replace(match, is_arranged=True, metadata=event.metadata)
        case e.GameEndedByModerator():
            return replace(match, abandoned=True, ending=MODERATED, holds={})
        case e.ChatRemovedByModerator():
            return replace(match, removed_chat=(*match.removed_chat, event.line))
    raise ValueError(f"{type(event).__name__} cannot happen in the middle of a game")


def _joined(match: Match[S], event: e.PlayerJoined, at: int) -> Match[S]:
    seat = Seat(
        event.name,
        event.player_id,
        at,
        grace_ms=event.grace_ms,
        forfeits=event.forfeits,
        named_at=at,
        seen_at=at,
    )
    return replace(
        _with_seat(match, event.seat, seat),
        host=match.host if match.seats else event.seat,
        entropy=(*match.entropy, event.entropy) if event.entropy else match.entropy,
        holds={number: hold for number, hold in match.holds.items() if hold.player != event.player_id},
    )


def _without_seat(match: Match[S], number: int) -> Match[S]:
    match = replace(match, seats={n: seat for n, seat in match.seats.items() if n != number})
    return match if match.host != number else replace(match, host=min(match.people, default=0))


def _with_seat(match: Match[S], number: int, seat: Seat) -> Match[S]:
    return replace(match, seats=dict(sorted({**match.seats, number: seat}.items())))


def _with_seat_changed(match: Match[S], number: int, **changes: Any) -> Match[S]:
    return _with_seat(match, number, replace(match.seats[number], **changes))
