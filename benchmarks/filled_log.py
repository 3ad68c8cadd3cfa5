"""A long log of real Minesweeper events: a few hundred games, played once and repeated under new ids."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

import msgspec

from parlour_cli.exports.rows import Row, line_of
from parlour_engine.core import commands, lobby
from parlour_engine.core.aggregate import fold, record
from parlour_engine.core.events import Recorded
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.core.pending import CommandInputs
from parlour_minesweeper.classic import RULES
from parlour_minesweeper.game.state import MINE, UNOPENED
from parlour_minesweeper.plugin import GAME
from parlour_protocol.minesweeper import LEVELS, Flag, MinesweeperOptions, Reveal
from parlour_protocol.rpc import Player
from parlour_protocol.wire import timestamp

_GAMES = 200
_BEGINNING = 1_700_000_000_000
_MOVE_MS = 400
# How often the player opens a mine rather than flag it.
_MISTAKE_RATE = 0.02
_STAND_IN = "?" * GAME.ids.length
_AGGREGATE = MatchAggregate(RULES)


def write_log(path: Path, events: int) -> int:
    """Writes NDJSON, and gives its number of lines: `events`, or the few more that end the last command."""
    written = 0
    with path.open("wb") as file:
        for written, row in enumerate(_rows(), 1):
            file.write(line_of(row) + b"\n")
            if written >= events and row.last:
                break
    return written


def _rows() -> Iterator[Row]:
    random, position = Random(0), 0
    games = (
        [(each, msgspec.json.encode(each.event)) for each in _played(Random(seed))] for seed in range(_GAMES)
    )
    for number, game in enumerate(cycle(games)):
        stream, command = GAME.ids.spell(random.getrandbits(128)), ""
        for each, data in game:
            position += 1
            command = command or f"{position:012x}{random.getrandbits(80):020x}."
            if each.version == 1:
                data = data.replace(_STAND_IN.encode(), stream.encode())
            name, at = type(each.event).__name__, timestamp(each.at + number * _MOVE_MS)
            yield Row(
                position, "minesweeper", stream, each.version, name, each.event.schema, at, each.actor,
                command, each.last, msgspec.Raw(data),
            )  # fmt: skip
            command = "" if each.last else command


def _played(random: Random) -> list[Recorded]:
    player, now = Player(f"p_{random.getrandbits(96):024x}", "Guest"), _BEGINNING
    options = MinesweeperOptions(level=random.choice(list(LEVELS)))
    rows, cols, _ = options.size

    def inputs() -> CommandInputs:
        return CommandInputs(now, random.randbytes(32).hex(), random.getrandbits(64))

    records = record(lobby.create(RULES, _STAND_IN, options, player, inputs()), 0, now, player.id)
    match = fold(_AGGREGATE, None, records)
    for cell in random.sample(range(rows * cols), rows * cols):
        state = match.game
        if state.status != "PLAYING" or state.shown[cell] != UNOPENED:
            continue
        flags = state.solution and state.solution[cell] == MINE and random.random() > _MISTAKE_RATE
        move = (Flag if flags else Reveal)(row=cell // cols, col=cell % cols)
        now += _MOVE_MS
        made = record(commands.decide(RULES, match, player, move, inputs()), match.version, now, player.id)
        match = fold(_AGGREGATE, match, made)
        records += made
    return records
