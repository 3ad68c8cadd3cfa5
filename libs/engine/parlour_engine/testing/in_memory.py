"""Plays any game's rules in memory, through the engine's core, with a seeded clock and seeds."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, Self, TypeVar

import msgspec
from pydantic import TypeAdapter

from parlour_engine.core import clocks, commands, lobby, ticks, views
from parlour_engine.core.aggregate import fold, record
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.core.pending import CommandInputs
from parlour_engine.core.rules import Rules
from parlour_protocol.rpc import Player
from parlour_protocol.wire import parse

S = TypeVar("S")


class InMemoryGame(Generic[S]):
    """Players are named by their ids. Options, commands and answers are JSON, spelled as on the wire.

    `match` is the whole state, secrets included, and `records` is the log. Time moves only when `now` is
    set or `tick` is called. Every event is encoded and decoded, as it would be by the store.
    """

    match: Match[S]

    def __init__(self, rules: Rules[S, Any], seed: int = 0) -> None:
        self.rules = rules
        self.aggregate = MatchAggregate(rules)
        self.now = 1_700_000_000_000
        self.records: list[Recorded] = []
        self._random = Random(seed)

    @property
    def state(self) -> S:
        return self.match.game

    def inputs(self) -> CommandInputs:
        """The clock and fresh seeds for one command."""
        return CommandInputs(self.now, self._random.randbytes(32).hex(), self._random.getrandbits(64))

    def create(self, who: str | Player, /, *, setup: Sequence[Event] = (), **options: Any) -> Self:
        chosen = parse(TypeAdapter(self.rules.options_type), json.dumps(options).encode(), "options")
        self.commit(lobby.create(self.rules, "game", chosen, _player(who), self.inputs(), setup=setup), who)
        return self

    def join(self, who: str | Player, entropy: str | None = None) -> list[Event]:
        return self.command(who, "JOIN", entropy=entropy)

    def command(
        self, who: str | Player, /, type: str, *, expected: int | None = None, **fields: Any
    ) -> list[Event]:
        """The command's events, or its Refusal raised. `command(who, **legal)` plays a legal command."""
        written = json.dumps({"type": type, **fields}).encode()
        command = parse(commands.accepted(self.rules), written, "command")
        events = commands.decide(self.rules, self.match, _player(who), command, self.inputs(), expected)
        return self.commit(events, who)

    def tick(self, ms: int | None = None, *, holding: bool = False) -> list[Event]:
        """Let `ms` pass, or by default the time until something falls due, and take one step."""
        if ms is None:
            self.now = max(self.now, min(due.at for due in clocks.schedule(self.rules, self.match)))
        else:
            self.now += ms
        return self.commit(ticks.tick(self.rules, self.match, self.inputs(), holding))

    def commit(self, events: Sequence[Event], who: str | Player | None = None) -> list[Event]:
        """Record events as one command, whatever the rules would say."""
        stored = [self.aggregate.codec.encode(event)[1] for event in events]
        records = record(stored, len(self.records), self.now, _player(who).id if who else None)
        self.match = fold(self.aggregate, self.match if self.records else None, records)
        self.records += records
        return stored

    def fold(self, through: int | None = None) -> Match[S]:
        """The whole state at a version, replayed from the first event."""
        return fold(self.aggregate, None, self.records[:through])

    def snapshot(self, seat: int | None) -> Any:
        """What a seat is shown. None is a spectator."""
        return json.loads(views.snapshot(self.rules, self.match, seat))

    def events(self, seat: int | None, after: int = 0) -> Any:
        return json.loads(msgspec.json.encode(views.events(self.rules, self.records[after:], seat)))


def _player(who: str | Player) -> Player:
    return who if isinstance(who, Player) else Player(who, who.title())
