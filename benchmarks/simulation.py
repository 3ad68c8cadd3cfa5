"""Plays any game to its end in memory, through the engine's core. One seed always gives the same game."""

import time
from collections.abc import Container, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from parlour_engine.core import commands, lobby, ticks, views
from parlour_engine.core.aggregate import fold, record
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.core.pending import CommandInputs
from parlour_engine.core.rules import Ending, Rules
from parlour_protocol.games import AddBot, Command, Join, Options
from parlour_protocol.rpc import Player


@dataclass(frozen=True)
class Outcome:
    """How a simulated game ended.

    With no `ending` the game stalled: nobody could act, or it ran out of steps.
    """

    ending: Ending | None
    steps: int
    # CPU seconds for the seat's view, its legal commands and the choice. Other programs do not add to it.
    slowest_decision: float


class Simulation:
    """Seats in `bots` are played by the game's own bot, and the others pick at random from `legal`.

    `events` holds all that has happened since the game was created.
    """

    def __init__(
        self,
        rules: Rules[Any, Any],
        options: Options,
        *,
        seats: int,
        bots: Container[int],
        seed: int,
        setup: Sequence[Event] = (),
    ) -> None:
        self._rules = rules
        self._aggregate = MatchAggregate(rules)
        self._players = [Player(f"player-{seat}", f"Player {seat + 1}") for seat in range(seats)]
        self._bots = bots
        self._random = Random(seed)
        self._now = 0
        self._slowest = 0.0
        self.events: list[Event] = []
        creator = self._players[0]
        created = lobby.create(rules, "simulated", options, creator, self._inputs(), setup=setup)
        self.match: Match[Any] = fold(self._aggregate, None, record(created, 0, self._now, creator.id))
        self._seat_players()

    def play(self, most_steps: int) -> Outcome:
        steps = 0
        while not self.match.ending and steps < most_steps and self._step():
            steps += 1
        return Outcome(self.match.ending, steps, self._slowest)

    def _seat_players(self) -> None:
        guests = range(1, len(self._players))
        for seat in guests:
            self._send(seat, Join())
        # Some games wait for the guests to be ready, and then for the host's word.
        for seat in (*guests, 0):
            for command in () if self.match.started else lobby.legal(self.match, seat):
                if not isinstance(command, AddBot):
                    self._send(seat, command)

    def _step(self) -> bool:
        """Makes one move, or fires the game's timer. Returns whether anything happened."""
        rules, state = self._rules, self.match.game
        if waits := rules.waits(state):
            seat = waits[0].seat
            command = self._choose(seat)
            return command is not None and self._send(seat, command)
        if (due := rules.timer(state)) is None:
            return False
        self._now = max(self._now, due)
        return self._commit(ticks.tick(rules, self.match, self._inputs(), holding=True), None)

    def _choose(self, seat: int) -> Command | None:
        rules, match = self._rules, self.match
        began = time.thread_time()
        legal = rules.legal(match.game, seat)
        if not legal:
            return None
        if seat not in self._bots:
            return self._random.choice(legal)
        command = rules.bot(
            rules.view(match.game, seat, views.scene(rules, match)), seat, legal, self._random
        )
        self._slowest = max(self._slowest, time.thread_time() - began)
        return command

    def _send(self, seat: int, command: Command) -> bool:
        player = self._players[seat]
        return self._commit(
            commands.decide(self._rules, self.match, player, command, self._inputs()), player.id
        )

    def _commit(self, events: Sequence[Event], actor: str | None) -> bool:
        self.match = fold(self._aggregate, self.match, record(events, self.match.version, self._now, actor))
        self.events += events
        return bool(events)

    def _inputs(self) -> CommandInputs:
        return CommandInputs(self._now, self._random.randbytes(32).hex(), self._random.getrandbits(64))
