"""Plays any game's rules in memory, through the engine's core, with a seeded clock and seeds."""

import json
from random import Random

import msgspec
from pydantic import TypeAdapter

from parlour_engine.core import commands, lobby, ticks, views
from parlour_engine.core.aggregate import fold, record
from parlour_engine.core.clocks import schedule
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.core.pending import CommandInputs
from parlour_protocol.rpc import Player
from parlour_protocol.wire import parse


class Game:
    """Players are named by their ids. Options, commands and answers are JSON, spelled as on the wire.

    `table` is the whole state, secrets included, and `records` the log. Time moves only when `now` is
    set or `tick` is called. Every event passes through the codec, as it would through the store.
    """

    def __init__(self, rules, seed=0):
        self.rules = rules
        self.model = MatchAggregate(rules)
        self.now = 1_700_000_000_000
        self.match = None
        self.records = []
        self._random = Random(seed)

    @property
    def state(self):
        return self.match.game

    def moment(self):
        return CommandInputs(self.now, self._random.randbytes(32).hex(), self._random.getrandbits(64))

    def create(self, who, *, setup=(), **options):
        chosen = parse(TypeAdapter(self.rules.options_type), json.dumps(options).encode(), "options")
        self.commit(lobby.create(self.rules, "game", chosen, _player(who), self.moment(), setup=setup), who)
        return self

    def join(self, who, entropy=None):
        return self.command(who, "JOIN", entropy=entropy)

    def command(self, who, type, *, expected=None, **fields):
        """The command's events, or its Refusal raised. `command(who, **legal)` plays a legal command."""
        command = parse(self.rules.commands, json.dumps({"type": type, **fields}).encode(), "command")
        events = commands.decide(self.rules, self.match, _player(who), command, self.moment(), expected)
        return self.commit(events, who)

    def tick(self, ms=None, *, holding=False):
        """Let `ms` pass, or by default the time until something falls due, and take one step."""
        if ms is None:
            self.now = max(self.now, min(due.at for due in schedule(self.rules, self.match)))
        else:
            self.now += ms
        return self.commit(ticks.tick(self.rules, self.match, self.moment(), holding))

    def commit(self, events, who=None):
        decode = self.model.codec.decode
        stored = [decode(type(event).__name__, event.schema, msgspec.json.encode(event)) for event in events]
        records = record(stored, len(self.records), self.now, who and _player(who).id)
        self.match = fold(self.model, self.match, records)
        self.records += records
        return stored

    def fold(self, through=None):
        """The table, replayed from the first event."""
        return fold(self.model, None, self.records[:through])

    def snapshot(self, seat):
        """What a seat is shown. None is a spectator."""
        return json.loads(views.snapshot(self.rules, self.match, seat))

    def events(self, seat, after=0):
        return json.loads(msgspec.json.encode(views.events(self.rules, self.records[after:], seat)))


def names(events):
    return [type(event).__name__ for event in events]


def _player(who):
    """An id will do, unless the player's terms matter."""
    return who if isinstance(who, Player) else Player(who, who.title())
