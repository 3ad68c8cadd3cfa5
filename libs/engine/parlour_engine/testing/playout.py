"""One seeded game of random play, with every step kept for the contract to examine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

import msgspec

from parlour_engine.core import commands, lobby, ticks, views
from parlour_engine.core.aggregate import fold, record
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.pending import CommandInputs
from parlour_engine.core.rules import Rules
from parlour_engine.testing.in_memory import InMemoryGame
from parlour_protocol.games import AddBot, Command
from parlour_protocol.rpc import Player
from parlour_protocol.wire import parse

Choose = Callable[[Any, int, Random], Command | None]

_MS_BETWEEN_MOVES = 700


class Move(NamedTuple):
    seat: int
    command: Command


class Step(NamedTuple):
    """One command. With no `move`, it is the game's timer or a step of the lobby."""

    before: Match[Any] | None
    move: Move | None
    inputs: CommandInputs
    records: Sequence[Recorded]
    after: Match[Any]
    # The JSON of `after` as it was at the time, which shows whether it has been changed in place since.
    checkpoint: bytes

    @property
    def is_play(self) -> bool:
        """Whether it is a move or the timer, and so can be attempted again."""
        return bool(self.before and self.before.started and (self.move or self.records[0].actor is None))


class Playout:
    """The seed decides how many seats are taken. With an odd seed, seat 0 plays as the game's bot would."""

    def __init__(self, rules: Rules[Any, Any], options: Mapping[str, Any], seed: int, choose: Choose) -> None:
        self.rules = rules
        self.random = Random(seed)
        self.game = InMemoryGame(rules, seed)
        self.steps: list[Step] = []
        self._options = options
        self._seed = seed
        self._choose = choose

    def play(self, setup: Sequence[Event], most_moves: int) -> None:
        """It stops early if nobody can move."""
        with self.named():
            self._seat_players(setup)
            for _ in range(most_moves):
                if self.game.match.ending or not self._step():
                    break

    def attempt(self, match: Match[Any], move: Move | None, inputs: CommandInputs) -> Step:
        """Decide a move, or else the timer, as the server would. The game itself is left as it is."""
        actor, events = self._decide(match, move, inputs)
        stored = [self.game.aggregate.codec.encode(event)[1] for event in events]
        records = record(stored, match.version, inputs.now, actor)
        return Step(match, move, inputs, records, fold(self.game.aggregate, match, records), b"")

    def bot_move(self, match: Match[Any], seat: int) -> Move:
        view = self.rules.view(match.game, seat, views.scene(self.rules, match))
        return Move(seat, self.rules.bot(view, seat, self.rules.legal(match.game, seat), self.random))

    @contextmanager
    def named(self, step: Step | None = None) -> Iterator[None]:
        """Adds to any failure the game and the position that it is about."""
        try:
            yield
        except Exception as error:
            error.add_note(f"In the game of seed {self._seed}, with the options {dict(self._options)}.")
            if step := step or next(reversed(self.steps), None):
                events = ", ".join(repr(each.event) for each in step.records)
                error.add_note(f"At version {step.after.version}, after: {events:.600}")
                error.add_note(f"The state: {step.after.game!r:.1200}")
            raise

    def _seat_players(self, setup: Sequence[Event]) -> None:
        game = self.game
        self._keep(None, None, game.create("player-0", setup=setup, **self._options).inputs())
        seating = game.match.settings.seating
        extra = self._seed % (seating.most - seating.least + 1)
        seats = seating.most if seating.starts == "full" else seating.least + extra
        for seat in range(1, seats):
            self._in_lobby(seat, "JOIN")
        for seat in (*range(1, seats), 0):
            for command in () if game.match.started else lobby.legal(game.match, seat):
                if not isinstance(command, AddBot):
                    self._in_lobby(seat, command.model_dump()["type"])

    def _in_lobby(self, seat: int, command: str) -> None:
        before = self.game.match
        self.game.command(f"player-{seat}", command)
        self._keep(before, None, self.game.inputs())

    def _step(self) -> bool:
        game, before = self.game, self.game.match
        game.now += _MS_BETWEEN_MOVES
        timer = self.rules.timer(before.game)
        move = None if timer is not None and timer <= game.now else self._next_move(before, timer is not None)
        if move is None:
            if timer is None:
                return False
            game.now = max(game.now, timer)
        inputs = game.inputs()
        actor, events = self._decide(before, move, inputs)
        if game.commit(events, actor):
            self._keep(before, move, inputs)
        return bool(events or move)

    def _next_move(self, match: Match[Any], has_timer: bool) -> Move | None:
        waiting = [wait.seat for wait in self.rules.waits(match.game)]
        seats = waiting or ([] if has_timer else [*match.seats])
        for seat in self.random.sample(seats, len(seats)):
            if waiting and seat == 0 and self._seed % 2 and self.rules.legal(match.game, seat):
                return self.bot_move(match, seat)
            if command := self._choose(match.game, seat, self.random):
                return Move(seat, command)
        return None

    def _decide(
        self, match: Match[Any], move: Move | None, inputs: CommandInputs
    ) -> tuple[str | None, list[Event]]:
        if move is None:
            return None, ticks.tick(self.rules, match, inputs, holding=True)
        player = Player(f"player-{move.seat}", "")
        try:
            sent = parse(self.rules.commands, move.command.to_json(), "command")
            return player.id, commands.decide(self.rules, match, player, sent, inputs)
        except Exception as error:
            error.add_note(f"Seat {move.seat} sent {move.command!r}.")
            raise

    def _keep(self, before: Match[Any] | None, move: Move | None, inputs: CommandInputs) -> None:
        after, records = self.game.match, self.game.records[before.version if before else 0 :]
        self.steps.append(Step(before, move, inputs, records, after, msgspec.json.encode(after)))
