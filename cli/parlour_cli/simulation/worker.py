"""Playing a batch of games, in whichever process, and making of each only what the parent needs."""

import random
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property

from msgspec import Raw, json

from parlour_cli.exports.rows import Row, line_of
from parlour_cli.simulation.request import Recipe
from parlour_cli.simulation.watchdog import watchdog
from parlour_engine.simulation import seeds
from parlour_engine.simulation.plan import Plan
from parlour_engine.simulation.playing import Outcome, PlayedGame, Stalled, play
from parlour_protocol.errors import Refusal
from parlour_protocol.wire import timestamp

# What a line begins with until its position is known.
UNPLACED = b'{"position":0'
_MOST_CHARACTERS = 600


@dataclass(frozen=True)
class Finished:
    """`lines` are the game's lines of the feed, each less `UNPLACED`."""

    outcome: Outcome
    lines: list[bytes]


@dataclass(frozen=True)
class Failed:
    """`cause` ends the sentence "The game ...". `trace` is empty for a stall that no code was caught in."""

    seed: int
    cause: str
    trace: str


@dataclass
class Worker:
    recipe: Recipe
    wants_lines: bool

    def __call__(self, batch: range) -> list[Finished | Failed]:
        plan = self._plan
        # A bot's prints must not get into the results.
        with redirect_stdout(sys.stderr):
            return [self._play(plan, seed) for seed in batch]

    @cached_property
    def _plan(self) -> Plan:
        return self.recipe.plan()

    def _play(self, plan: Plan, seed: int) -> Finished | Failed:
        # For a bot that draws from the module, and not from the generator that it is given.
        random.seed(seeds.derived(seed, "module"))
        try:
            with watchdog(self.recipe.move_seconds) as feed:
                game = play(plan, seed, feed)
        except Exception as error:
            return _failed(seed, 0, error)
        if game.error:
            return _failed(seed, game.outcome.moves, game.error)
        return Finished(game.outcome, _lines(plan.rules.kind, game) if self.wants_lines else [])


def _lines(kind: str, game: PlayedGame) -> list[bytes]:
    lines, key, command = [], seeds.derived(game.outcome.seed, "command")[:24], 0
    for each in game.records:
        event, at, command_id = each.event, timestamp(each.at), f"{key}{command:08x}."
        name, data = type(event).__name__, Raw(json.encode(event))
        row = Row(
            0,
            kind,
            game.match.id,
            each.version,
            name,
            event.schema,
            at,
            each.actor,
            command_id,
            each.last,
            data,
        )
        lines.append(line_of(row)[len(UNPLACED) :])
        command += each.last
    return lines


def _failed(seed: int, moves: int, error: BaseException) -> Failed:
    notes = getattr(error, "__notes__", ())
    if isinstance(error, Stalled):
        what = f"stalled at move {moves + 1:,}: {error}"
    elif isinstance(error, Refusal):
        what = f"had move {moves + 1:,} refused: {error.message}"
    else:
        what = f"raised at move {moves + 1:,}: {type(error).__name__}: {error}"
    cause = " ".join([f"{what[:_MOST_CHARACTERS].removesuffix('.')}.", *notes])
    has_trace = bool(notes) or not isinstance(error, Stalled)
    return Failed(seed, cause, "".join(traceback.format_exception(error)) if has_trace else "")
