"""What the user asked for, checked and turned into a plan."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from parlour_cli.errors import CommandError
from parlour_cli.printing import plain
from parlour_cli.simulation.bots import bot_names, load_bot
from parlour_engine import plugins
from parlour_engine.core.rules import Rules
from parlour_engine.game import Game
from parlour_engine.simulation.hooks import BoardChoice, Setup, SimulationHooks
from parlour_engine.simulation.plan import MOST_MOVES, Plan
from parlour_protocol.errors import Refusal
from parlour_protocol.games import Options
from parlour_protocol.wire import parse

# Above any game's own limit, which gives the better message.
_MOST_BOARD_BYTES = 64 * 2**20
MOVE_SECONDS = 60


@dataclass(frozen=True)
class Recipe:
    """All that a worker needs to make the plan. Bots go by name, since a function may not pickle."""

    kind: str
    setup: Setup
    seats: int
    bots: Sequence[str]
    most_moves: int
    move_seconds: int

    def plan(self) -> Plan:
        game = plugins.load(self.kind)
        return Plan(
            game.rules,
            self.setup.options,
            seats=self.seats,
            bots=[load_bot(name, game.rules, _hooks(game)) for name in self.bots],
            setup=self.setup.events,
            most_moves=self.most_moves,
            ids=game.ids,
        )


@dataclass(frozen=True)
class Request:
    """The flags that decide what is played, as they were typed."""

    kind: str
    options: str | None = None
    board: Path | None = None
    board_number: int | None = None
    mapping: Sequence[str] = ()
    bots: str | None = None
    seats: int | None = None
    max_moves: int | None = None
    move_seconds: int | None = None

    def command_line(self, seed: int, games: int = 1) -> str:
        """The command that plays these games again."""
        flags = [
            ("--games", games),
            ("--seed", seed),
            ("--options", self.options and self.options.replace("\n", " ").replace("\r", "").expandtabs(1)),
            ("--board", self.board),
            ("--board-number", self.board_number),
            *(("--map", entry) for entry in self.mapping),
            ("--bots", self.bots),
            ("--seats", self.seats),
            ("--max-moves", self.max_moves),
            ("--move-seconds", self.move_seconds),
        ]
        words = (str(word) for flag in flags if flag[1] is not None for word in flag)
        return shlex.join(["parlour", "simulate", self.kind, *words])

    def recipe(self) -> Recipe:
        game, bots = plugins.load(self.kind), bot_names(self.bots)
        try:
            options = parse(
                TypeAdapter(game.rules.options_type),
                (self.options or "{}").encode(errors="replace"),
                "options",
            )
            setup = self._setup(game, options)
        except Refusal as refusal:
            raise CommandError(plain(refusal.message)) from None
        seats = _seats(game.rules, setup.options, self.seats, len(bots))
        move_seconds = MOVE_SECONDS if self.move_seconds is None else self.move_seconds
        return Recipe(self.kind, setup, seats, bots, self.max_moves or MOST_MOVES, move_seconds)

    def _setup(self, game: Game, options: Options) -> Setup:
        hooks = _hooks(game)
        if self.board is None:
            if self.mapping or self.board_number:
                raise CommandError("--map and --board-number need --board.")
            return hooks.setup(options)
        if hooks.setup_from_file is None:
            raise CommandError(f"The game {game.kind} takes no board from a file. Leave out --board.")
        try:
            with self.board.open("rb") as file:
                content = file.read(_MOST_BOARD_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {self.board}: {error.strerror}.") from error
        if len(content) > _MOST_BOARD_BYTES:
            raise CommandError(f"{self.board} is far too large to be a board.")
        return hooks.setup_from_file(options, BoardChoice(content, self.mapping, self.board_number))


def _hooks(game: Game) -> SimulationHooks:
    return game.resolve(game.simulation) if game.simulation else SimulationHooks()


def _seats(rules: Rules[Any, Any], options: Options, wanted: int | None, bots: int) -> int:
    """Unless the user says, a seat for each bot named, if the options leave that open; or else a full table.

    A game that people may join at any time is full as soon as it can start.
    """
    seating = rules.seating(options)
    allowed = range(seating.most if seating.starts == "full" else seating.least, seating.most + 1)
    if wanted is not None:
        if wanted not in allowed:
            sizes = str(allowed[0]) if len(allowed) == 1 else f"from {allowed[0]} to {allowed[-1]}"
            raise CommandError(f"With these options, --seats must be {sizes}, not {wanted}.")
        return wanted
    is_sized = False
    with suppress(ValidationError):
        is_sized = seating.starts != "open" and seating != rules.seating(rules.options_type())
    if bots > 1 and bots in allowed and not is_sized:
        return bots
    return seating.least if seating.starts == "open" else seating.most
