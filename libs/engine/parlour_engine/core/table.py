"""A game's whole state: the table that the engine keeps, around the state that the rules keep."""

from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parlour_engine.core import table_events as e
from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.rules import Ending, Rules
from parlour_engine.core.seats import Seat, Seating
from parlour_protocol.games import Status, TableOptions

S = TypeVar("S")


class Terms(Struct, frozen=True):
    """What the options mean to the engine."""

    options: Data
    seating: Seating
    public: bool
    allow_spectators: bool
    turn_ms: int
    bot_delay_ms: int
    is_rematch: bool


class Table(Struct, Generic[S], frozen=True):
    id: str
    terms: Terms
    game: S
    seed: str
    seed_hash: str
    created_at: int
    version: int
    last_activity_at: int
    # When a person last did anything, and when the game itself last changed.
    attended_at: int
    moved_at: int
    # The last version that was more than a connect or a drop.
    settled_version: int
    seats: dict[int, Seat] = {}
    host: int = 0
    entropy: tuple[str, ...] = ()
    started: bool = False
    # Who sat in each seat when play began; None for a bot.
    starters: tuple[str | None, ...] = ()
    ending: Ending | None = None
    abandoned: bool = False
    # Events up to this version belong to earlier rounds whose seeds are public.
    disclosed_version: int = 0
    next: str | None = None

    @property
    def status(self) -> Status:
        return "finished" if self.ending else "playing" if self.started else "waiting"

    @property
    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.seats.items() if seat.player is not None}

    @property
    def is_joinable(self) -> bool:
        seating = self.terms.seating
        is_open = not self.started or seating.starts == "open"
        return is_open and not self.abandoned and len(self.seats) < seating.most

    @property
    def keeps_presence(self) -> bool:
        """Connects and drops are recorded for as long as they can matter to another player."""
        seating = self.terms.seating
        return seating.most > 1 and not self.abandoned and (not self.ending or seating.starts == "open")

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for number, seat in self.seats.items():
                if seat.player == player:
                    return number
        return None


def evolve(rules: Rules[S, Any], table: Table[S] | None, record: Recorded) -> Table[S]:
    event, version, at = record.event, record.version, record.at
    if table is None:
        if not isinstance(event, e.GameCreated):
            raise ValueError(f"a game cannot begin with {type(event).__name__}")
        return _created(rules, event, at)
    attended_at = at if record.actor else table.attended_at
    if not isinstance(event, e.TableEvent):
        game = rules.evolve(table.game, event, at)
        return replace(
            table,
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
        _changed(rules, table, event, at),
        version=version,
        settled_version=table.settled_version if is_presence else version,
        last_activity_at=at,
        attended_at=at if is_presence else attended_at,
    )


def _created(rules: Rules[S, Any], event: e.GameCreated, at: int) -> Table[S]:
    # Not validated again: a later, stricter limit must not lock an old game out.
    options = rules.options_type.model_construct(**event.options)
    has_turns = isinstance(options, TableOptions)
    terms = Terms(
        options=event.options,
        seating=rules.seating(options),
        public=options.public,
        allow_spectators=options.allow_spectators,
        turn_ms=options.turn_seconds * 1000 if has_turns else 0,
        bot_delay_ms=options.bot_delay_ms if has_turns else 0,
        is_rematch=event.rematch_of is not None,
    )
    return Table(
        id=event.id,
        terms=terms,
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


def _changed(rules: Rules[S, Any], table: Table[S], event: e.TableEvent, at: int) -> Table[S]:
    match event:
        case e.SeedRenewed():
            disclosed = table.version if rules.discloses_seed(table.game) else 0
            return replace(table, seed=event.seed, seed_hash=event.seed_hash, disclosed_version=disclosed)
        case e.PlayerJoined():
            seat = Seat(event.name, event.player_id, at, grace_ms=event.grace_ms, forfeits=event.forfeits)
            entropy = (*table.entropy, event.entropy) if event.entropy else table.entropy
            return replace(_seated(table, event.seat, seat), entropy=entropy)
        case e.BotAdded():
            return _seated(table, event.seat, Seat(event.name, ready=True))
        case e.PlayerReadied():
            return _amended(table, event.seat, ready=True)
        case e.GameStarted():
            seats = dict(enumerate(table.seats.values()))
            starters = tuple(seat.player for seat in seats.values())
            return replace(
                table, started=True, starters=starters, seats=seats, host=list(table.seats).index(table.host)
            )
        case e.SeatFreed():
            table = replace(table, seats={n: seat for n, seat in table.seats.items() if n != event.seat})
            return table if table.host != event.seat else replace(table, host=min(table.people, default=0))
        case e.SeatGivenUp():
            return _seated(table, event.seat, Seat(table.seats[event.seat].name, ready=True))
        case e.PlayerConnected():
            gateways = {*table.seats[event.seat].gateways, *([event.gateway] if event.gateway else [])}
            return _amended(table, event.seat, gateways=tuple(sorted(gateways)), dropped_at=None)
        case e.PlayerDropped():
            others = tuple(other for other in table.seats[event.seat].gateways if other != event.gateway)
            return _amended(table, event.seat, gateways=others, dropped_at=at if event.gone else None)
        case e.BotSteppedIn():
            return _amended(table, event.seat, auto=True)
        case e.PlayerResumed():
            return _amended(table, event.seat, auto=False, resumed_at=at)
        case e.GameAbandoned():
            return replace(table, abandoned=True, ending=Ending((), "abandoned"))
        case e.RematchOpened():
            return replace(table, next=event.next)
        case e.ChatSaid():
            return table
    raise ValueError(f"{type(event).__name__} cannot happen in the middle of a game")


def _seated(table: Table[S], number: int, seat: Seat) -> Table[S]:
    return replace(table, seats=dict(sorted({**table.seats, number: seat}.items())))


def _amended(table: Table[S], number: int, **changes: Any) -> Table[S]:
    return _seated(table, number, replace(table.seats[number], **changes))
