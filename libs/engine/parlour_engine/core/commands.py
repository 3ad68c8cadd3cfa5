"""Deciding a player's command: the engine's own here, and the rest by the game's rules."""

from typing import Any

from parlour_engine.core import lobby
from parlour_engine.core import table_events as e
from parlour_engine.core.draft import Draft, Moment
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table
from parlour_protocol import games as c
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import Player

_SEAT_COMMANDS = frozenset({c.Join, c.Leave, c.AddBot, c.Ready, c.Start, c.Resign, c.Chat, c.Resume})


def decide(
    rules: Rules[Any, Any],
    table: Table[Any],
    player: Player,
    command: c.Command,
    moment: Moment,
    expected_version: int | None = None,
) -> list[Event]:
    draft = Draft(rules, table, moment, player.id)
    if isinstance(command, c.Join) and table.seat_of(player.id) is None:
        _require_version(table, expected_version)
        lobby.join(draft, player, command.entropy)
        return draft.events
    seat = _require_seat(table, player.id)
    _require_version(table, expected_version)
    # A seat with a grace lives by its socket. Any other is attended by a command too.
    is_back = not table.seats[seat].connected and table.seats[seat].grace_ms is None
    if is_back and table.keeps_presence and not isinstance(command, c.Leave):
        draft.emit(e.PlayerConnected(seat, None, returned=True))
    if type(command) in _SEAT_COMMANDS:
        _seat_command(draft, seat, command)
    else:
        _move(draft, seat, command)
    return draft.events


def rematch_seat(table: Table[Any], player: str, expected_version: int | None) -> int:
    """The seat of a player who may ask for a rematch now."""
    seat = _require_seat(table, player)
    _require_version(table, expected_version)
    if not table.ending:
        raise Refusal(Code.INVALID_MOVE, "A rematch must wait until this game is over.")
    return seat


def _seat_command(draft: Draft[Any], seat: int, command: c.Command) -> None:
    match command:
        case c.Leave():
            lobby.leave(draft, seat)
        case c.AddBot():
            lobby.add_bot(draft, seat)
        case c.Ready():
            lobby.ready(draft, seat)
        case c.Start():
            lobby.start(draft, seat)
        case c.Chat():
            draft.emit(e.ChatSaid(seat, draft.table.seats[seat].name, command.text))
        case c.Resume() if draft.table.seats[seat].auto and not draft.table.ending:
            draft.emit(e.PlayerResumed(seat))
        case c.Resign():
            _require_play(draft.table, plays_on=False)
            conceded = draft.rules.resign(draft.table.game, seat, draft.context)
            if conceded is None:
                lobby.leave(draft, seat)
            else:
                draft.extend(conceded)


def _move(draft: Draft[Any], seat: int, command: c.Command) -> None:
    table = draft.table
    _require_play(table, draft.rules.plays_on)
    events = draft.rules.decide(table.game, seat, command, draft.context)
    if table.seats[seat].auto:
        draft.emit(e.PlayerResumed(seat))
    draft.extend(events)


def _require_seat(table: Table[Any], player: str) -> int:
    seat = table.seat_of(player)
    if seat is None:
        raise Refusal(Code.NOT_SEATED, "You have no seat in this game.")
    return seat


def _require_version(table: Table[Any], expected: int | None) -> None:
    if expected is not None and not table.settled_version <= expected <= table.version:
        raise Refusal(Code.VERSION_CONFLICT, f"The game is at version {table.version}, not {expected}.")


def _require_play(table: Table[Any], plays_on: bool) -> None:
    if table.abandoned or (table.ending and not plays_on):
        raise Refusal(Code.GAME_OVER, "The game is over.")
    if not table.started:
        raise Refusal(Code.GAME_NOT_STARTED, "The game is still waiting for players.")
