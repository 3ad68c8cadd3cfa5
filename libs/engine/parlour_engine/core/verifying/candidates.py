"""The ways in which a recorded command's events could have come about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, Literal, NamedTuple

from parlour_engine.core import arranging, clocks, commands, lobby, moderating, presence, ticks
from parlour_engine.core import match_events as e
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.pending import CommandInputs, PendingEvents
from parlour_engine.core.rematch import Reunion
from parlour_engine.core.rules import Rules
from parlour_engine.core.seats import Hold
from parlour_protocol import games as c
from parlour_protocol.matches import Entrant
from parlour_protocol.rpc import Player

Decide = Callable[[], Sequence[Event]]
MadeBy = Literal["person", "bot", "clock"]


class Move(NamedTuple):
    """One of the game's own commands. The `clock` makes the move that is due as a person's time runs out."""

    seat: int
    command: c.Command
    made_by: MadeBy


class Candidate(NamedTuple):
    """Calling `decide` gives its events, or raises. `move` is set if it is one of the game's own commands."""

    decide: Decide
    move: Move | None = None


class Candidates:
    """For one recorded command. Each goes through the same functions that decided it in play."""

    def __init__(self, rules: Rules[Any, Any], match: Match[Any], records: Sequence[Recorded]) -> None:
        self._rules = rules
        self._match = match
        self._actor = records[0].actor
        self._events = [record.event for record in records]
        seed = next((event.seed for event in self._events if isinstance(event, e.SeedRenewed)), "")
        self._inputs = CommandInputs(records[0].at, seed, bot_seed=0)

    def founding(self) -> Iterator[Candidate]:
        """The rest of a game's first command, in which its creator takes a seat.

        A rematch's seats come from another game, and an arranged game's from a backend. Both are taken
        as recorded.
        """

        def join(joined: e.PlayerJoined) -> Sequence[Event]:
            pending = PendingEvents(self._rules, self._match, self._inputs, self._actor)
            held = (event for event in self._events if isinstance(event, e.SeatHeldForRematch))
            reunion = Reunion("", joined.seat, {it.seat: Hold(it.player_id, it.name) for it in held})
            is_rematch = self._match.settings.is_rematch
            lobby.seat_creator(pending, self._player(joined), reunion if is_rematch else None)
            return pending.events

        def arrange(arranged: e.GameArrangedByBackend) -> Sequence[Event]:
            pending = PendingEvents(self._rules, self._match, self._inputs, self._actor)
            seats = [
                Entrant(it.player_id, it.name, it.seat not in arranged.unnamed)
                if isinstance(it, e.PlayerJoined)
                else None
                for it in self._events
                if isinstance(it, e.PlayerJoined | e.BotAdded)
            ]
            arranging.seat_all(pending, seats, arranged.metadata)
            return pending.events

        if self._actor is None:
            found = (event for event in self._events if isinstance(event, e.GameArrangedByBackend))
            yield from (Candidate(partial(arrange, event)) for event in found)
        elif isinstance(first := self._events[0], e.PlayerJoined):
            yield Candidate(partial(join, first))

    @property
    def allows_a_move(self) -> bool:
        return any(self._movers())

    def of_moves(self, moves: Callable[[int], Iterable[c.Command]]) -> Iterator[Candidate]:
        """The moves that `moves` gives for each seat that could have made one."""
        for seat, made_by, make in self._movers():
            for command in moves(seat):
                yield Candidate(make(command), Move(seat, command, made_by))

    def of_engine(self) -> Iterator[Candidate]:
        """Seat commands, presence, and the server's own steps."""
        if self._actor is not None:
            yield from map(Candidate, self._by_player(self._actor))
            return
        for due in self._overdue():
            if due.default or due.what not in ("bot", "turn"):
                move = Move(due.seat, due.default, "clock") if due.default else None
                yield Candidate(self._step(due), move)
        yield from map(Candidate, self._by_server())

    def _movers(self) -> Iterator[tuple[int, MadeBy, Callable[[c.Command], Decide]]]:
        """The actor's seat, or each seat whose bot was due, with the way in which it makes a move."""
        match = self._match
        if self._actor is None:
            for due in self._overdue():
                if due.what in ("bot", "turn") and not due.default:
                    yield due.seat, "bot" if due.what == "bot" else "clock", partial(self._step, due)
        elif (seat := match.seat_of(self._actor)) is not None and (
            match.status == "playing" or (match.started and self._rules.plays_on)
        ):
            yield seat, "person", self._sent

    def _by_server(self) -> Iterator[Decide]:
        match self._events[0]:
            case e.GameEndedByModerator():
                yield partial(moderating.end, self._rules, self._match)
            case e.ChatRemovedByModerator(line) if 0 < line <= self._match.version:
                yield partial(moderating.remove_chat, self._match, line)
        if lost := {event.gateway for event in self._events if isinstance(event, e.PlayerDropped)}:
            alive = {gateway for seat in self._match.seats.values() for gateway in seat.gateways} - lost
            yield partial(presence.drop_dead_gateways, self._match, alive)

    def _by_player(self, actor: str) -> Iterator[Decide]:
        # A command may begin with its sender's return, so the second event may be the one that tells.
        for event in self._events[:2]:
            match event:
                case e.PlayerJoined():
                    join = c.Join.model_construct(entropy=event.entropy, seat=_seat_number(event.seat))
                    yield self._sent(join, self._player(event))
                case e.PlayerChangedSeat():
                    yield self._sent(c.Join(seat=_seat_number(event.to)))
                case e.BotAdded():
                    yield self._sent(c.AddBot(seat=_seat_number(event.seat)))
                case e.SeatFreed() | e.SeatHoldEnded() | e.PlayerKickedFromLobby():
                    yield self._sent(c.Leave())
                    yield self._sent(c.Kick(seat=_seat_number(event.seat)))
                case e.SeatRenamed():
                    yield partial(commands.rename, self._match, actor, event.name)
                case e.PlayerConnected(gateway=str(gateway)):
                    yield partial(presence.connect, self._match, actor, gateway, event.returned)
                case e.PlayerConnected():  # Any command that changes nothing else.
                    yield self._sent(c.Join())
                case e.PlayerDropped():
                    yield partial(presence.drop, self._match, actor, event.gateway)
                case e.ChatSaid():
                    yield self._sent(c.Chat.model_construct(text=event.text))
                case e.RematchOpened() if event.next != self._match.next:
                    yield partial(self._rematch, actor, event.next)
                case _ if type(event) in _SEAT_COMMANDS:
                    yield self._sent(_SEAT_COMMANDS[type(event)])
        yield self._sent(c.Resign())

    def _rematch(self, actor: str, next_game: str) -> Sequence[Event]:
        return [e.RematchOpened(commands.rematch_seat(self._match, actor, None), next_game)]

    def _overdue(self) -> list[clocks.Due]:
        dues = chain(clocks.schedule(self._rules, self._match), clocks.abandonment_in_format_1(self._match))
        return [due for due in dues if due.at <= self._inputs.now]

    def _step(self, due: clocks.Due, move: c.Command | None = None) -> Decide:
        return partial(ticks.step, self._rules, self._match, due, self._inputs, move)

    def _sent(self, command: c.Command, player: Player | None = None) -> Decide:
        player = player or Player(self._actor or "", "")
        return partial(commands.decide, self._rules, self._match, player, command, self._inputs)

    def _player(self, joined: e.PlayerJoined) -> Player:
        return Player(self._actor or "", joined.name, joined.grace_ms, joined.forfeits)


def _seat_number(recorded: int) -> int:
    """No command can name a negative seat, so the nearest is tried, and found to differ."""
    return max(0, recorded)


_SEAT_COMMANDS: dict[type[Event], c.Command] = {
    e.PlayerReadied: c.Ready(),
    e.GameStarted: c.Start(),
    e.SeatGivenUp: c.Leave(),
    e.PlayerResumed: c.Resume(),
}
