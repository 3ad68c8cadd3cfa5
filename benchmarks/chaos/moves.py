"""The commands that players choose. Every move changes its game, so every one must be in the log."""

from random import Random
from typing import Any

from pydantic import TypeAdapter

from benchmarks.chaos.subscribers import Json
from parlour_client import BOARDS, JACKAROO, MINESWEEPER
from parlour_client.kinds import AnyKind
from parlour_protocol.boards.game import BoardsCommand, BoardsOptions
from parlour_protocol.games import Command, Options
from parlour_protocol.jackaroo import JackarooCommand, JackarooOptions
from parlour_protocol.minesweeper import Flag, MinesweeperOptions, Restart, Reveal

_COMMANDS: dict[str, TypeAdapter[Any]] = {
    JACKAROO.name: TypeAdapter(JackarooCommand),
    BOARDS.name: TypeAdapter(BoardsCommand),
}


def options(kind: AnyKind, turn_seconds: int) -> Options:
    if kind is MINESWEEPER:
        return MinesweeperOptions(level="intermediate", coop=True, allow_spectators=True)
    if kind is JACKAROO:
        return JackarooOptions(turn_seconds=turn_seconds)
    return BoardsOptions(turn_seconds=turn_seconds, max_players=2)


def choose(kind: AnyKind, snapshot: Json, random: Random) -> Command | None:
    if kind is MINESWEEPER:
        return _click(snapshot["view"], random)
    legal = [command for command in snapshot["legal"] if command["type"] != "ADD_BOT"]
    return _COMMANDS[kind.name].validate_python(legal[0]) if legal else None


def _click(view: Json, random: Random) -> Command:
    if view["status"] != "PLAYING":
        return Restart()
    cells = [(row, col, mark) for row, marks in enumerate(view["cells"]) for col, mark in enumerate(marks)]
    row, col, mark = random.choice([cell for cell in cells if cell[2] in "#F"])
    if mark == "#" and (view["stats"]["startedAt"] is None or random.random() < 0.2):
        return Reveal(row=row, col=col)
    return Flag(row=row, col=col)
