"""One seeded game, played by bots through the same functions that the server calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any

from pydantic_core import to_json

from parlour_engine.core import arranging, commands, lobby, ticks, views
from parlour_engine.core.aggregate import fold, record
from parlour_engine.core.clocks import Due
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.core.pending import CommandInputs
from parlour_engine.core.rules import Ending, Rules
from parlour_engine.core.seats import bot_name
from parlour_engine.simulation import seeds
from parlour_engine.simulation.plan import Plan, any_legal
from parlour_protocol.games import Command, Ready, SeatCommand, Start
from parlour_protocol.matches import Entrant
from parlour_protocol.rpc import Player
from parlour_protocol.wire import parse

# A run's games begin a minute apart, from the start of 2024.
_FIRST_GAME_AT = 1_704_067_200_000
_MS_BETWEEN_GAMES = 60_000
# For a game that has no `botDelayMs`.
_MS_A_MOVE = 500
_MOST_IDLE_MOVES = 100

_aggregate = lru_cache(maxsize=16)(MatchAggregate)


class Stalled(Exception):
    """A game that would never end. The message says why."""


@dataclass(frozen=True)
class Outcome:
    """`bots` names the bot in each seat. There is no `ending` if the game stalled or raised."""

    seed: int
    bots: tuple[str, ...]
    moves: int
    ending: Ending | None


@dataclass(frozen=True)
class PlayedGame:
    """With an `error`, the records and the match are those of the last sound command."""

    outcome: Outcome
    records: Sequence[Recorded]
    match: Match[Any]
    error: BaseException | None


def play(plan: Plan, seed: int, before_step: Callable[[], object] = lambda: None) -> PlayedGame:
    """Plays to the first ending. One plan and seed always give the same game.

    What a bot, the rules or `before_step` raise in play is returned as the game's `error`.
    A game that cannot even be opened raises, with a Refusal if the plan is at fault.
    """
    table = Table(plan, seed)
    error: BaseException | None = None
    try:
        while not table.match.ending:
            before_step()
            table.step()
    except (Exception, SystemExit) as raised:
        error = raised
    return PlayedGame(table.outcome, table.records, table.match, error)


class Table:
    """A game in play, which can be pickled between steps. `records` may be cleared at any time.

    It is opened as a backend would arrange it. If the game has no bots or no turns, they sit as players.
    """

    def __init__(self, plan: Plan, seed: int) -> None:
        self._plan, self._rules, self._seed = plan, plan.rules, seed
        # The server moves a bot only when it is waited for.
        self._has_bots = commands.has_bots(plan.rules) and type(plan.rules).waits is not Rules.waits
        self._bots = plan.lineup(seed)
        # A generator for each seat, so that a bot's tells it nothing of the cards or of another bot.
        self._randoms = [Random(seeds.derived(seed, f"bot/{seat}")) for seat in range(plan.seats)]
        self._now = _FIRST_GAME_AT + seeds.place_in_run(seed) % seeds.MOST_GAMES * _MS_BETWEEN_GAMES
        self._steps = self._idle = self._moves = 0
        self._names = tuple(bot.name for bot in self._bots)
        self.records: list[Recorded] = []
        self.match = self._commit(None, self._opening(), None)

    @property
    def outcome(self) -> Outcome:
        return Outcome(self._seed, self._names, self._moves, self.match.ending)

    def step(self) -> None:
        """One move, or the game's timer if that falls due first. May raise Stalled."""
        match = self.match
        if self._steps >= self._plan.most_moves:
            raise Stalled(f"it had not ended after {self._steps:,} moves")
        self._steps += 1
        timer = self._rules.timer(match.game)
        seat = self._next_seat()
        pause = match.settings.bot_delay_ms if self._has_bots else _MS_A_MOVE
        if timer is not None and (seat is None or timer <= self._now + pause):
            self._now = max(self._now, timer)
            actor, events = None, ticks.step(self._rules, match, Due(timer, "timer"), self._inputs())
        elif seat is None:
            raise Stalled("it waits for no seat that can move, and no timer runs")
        else:
            self._now += pause
            actor, events = match.seats[seat].player, self._move(seat)
            self._moves += bool(events)
        self._idle = 0 if events else self._idle + 1
        if self._idle >= _MOST_IDLE_MOVES:
            raise Stalled(f"{self._idle} moves in a row changed nothing")
        self.match = self._commit(match, events, actor)

    def _opening(self) -> list[Event]:
        plan = self._plan
        seats = [
            None if self._has_bots else Entrant(f"simulated-{seat + 1}", bot_name(seat))
            for seat in range(plan.seats)
        ]
        # The seed is text, as it may be too large for a reader of JSON.
        metadata = {"simulation": {"seed": str(self._seed), "bots": list(self._names)}}
        fill = partial(arranging.seat_all, seats=seats, metadata=metadata)
        game = seeds.game_id(plan.ids, self._seed)
        return lobby.open_game(plan.rules, game, plan.options, self._inputs(), plan.setup, fill)

    def _next_seat(self) -> int | None:
        """The first that is waited for. In a game with no turns, the seats that can move take turns."""
        state, count = self.match.game, self._plan.seats
        if waits := self._rules.waits(state):
            return waits[0].seat
        if self._has_bots:
            return None
        in_turn = ((self._steps - 1 + offset) % count for offset in range(count))
        return next((seat for seat in in_turn if self._rules.legal(state, seat)), None)

    def _move(self, seat: int) -> list[Event]:
        rules, match, bot = self._rules, self.match, self._bots[seat]
        legal = rules.legal(match.game, seat)
        if not legal:
            raise Stalled(f"it waits for seat {seat}, which has no legal command")
        # Building the view is much of a move's cost, and the random bot never looks.
        view = None if bot.choose is any_legal else rules.view(match.game, seat, views.scene(rules, match))
        chosen: object = None
        try:
            chosen = bot.choose(view, seat, legal, self._randoms[seat])
            command = self._checked(chosen, legal)
            if player := match.seats[seat].player:
                return commands.decide(rules, match, Player(player, ""), command, self._inputs())
            return ticks.step(rules, match, Due(self._now, "bot", seat), self._inputs(), command)
        except (Exception, SystemExit) as error:
            doing = "was choosing" if chosen is None else f"chose {chosen!r:.300}"
            error.add_note(f"The bot {bot.name}, in seat {seat}, {doing}.")
            raise

    def _checked(self, chosen: object, legal: Sequence[Command]) -> Command:
        """A command that is not one of `legal`'s is read as the server would read it from a client."""
        for command in legal:
            if command is chosen:
                return command
        if not isinstance(chosen, Command | dict):
            raise TypeError(f"a bot must return a command, not {type(chosen).__name__}")
        parsed: Command = parse(self._rules.commands, to_json(chosen), "command")
        if isinstance(parsed, SeatCommand | Ready | Start):
            raise TypeError("a bot must return one of the game's own moves")
        return parsed

    def _commit(self, match: Match[Any] | None, events: Sequence[Event], actor: str | None) -> Match[Any]:
        """Each event is encoded and decoded, as the store would."""
        aggregate = _aggregate(self._rules)
        stored = [aggregate.codec.encode(event)[1] for event in events]
        records = record(stored, match.version if match else 0, self._now, actor)
        match = fold(aggregate, match, records)
        if match.ending and not match.seats.keys() >= set(match.ending.winners):
            raise ValueError(f"the winners {match.ending.winners} are not all seats")
        self.records += records
        return match

    def _inputs(self) -> CommandInputs:
        return CommandInputs(self._now, seeds.derived(self._seed, f"chance/{self._steps}"), bot_seed=0)
