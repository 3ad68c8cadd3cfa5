"""Deciding a player's command: the engine's own here, and the rest by the game's rules."""

from typing import Any

from parlour_engine.core import lobby
from parlour_engine.core import match_events as e
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.pending import CommandInputs, PendingEvents
from parlour_engine.core.rules import Rules
from parlour_protocol import games as c
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import Player

_SEAT_COMMANDS = frozenset({c.Join, c.Leave, c.AddBot, c.Ready, c.Start, c.Resign, c.Chat, c.Resume})


def decide(
    rules: Rules[Any, Any],
    match: Match[Any],
    player: Player,
    command: c.Command,
    inputs: CommandInputs,
    expected_version: int | None = None,
) -> list[Event]:
    pending = PendingEvents(rules, match, inputs, player.id)
    if isinstance(command, c.Join) and match.seat_of(player.id) is None:
        _require_version(match, expected_version)
        lobby.join(pending, player, command.entropy)
        return pending.events
    seat = _require_seat(match, player.id)
    _require_version(match, expected_version)
    # A command counts as coming back, except in a seat with a grace period, which needs a socket.
    is_back = not match.seats[seat].connected and match.seats[seat].grace_ms is None
    if is_back and match.keeps_presence and not isinstance(command, c.Leave):
        pending.emit(e.PlayerConnected(seat, None, returned=True))
    if type(command) in _SEAT_COMMANDS:
        _seat_command(pending, seat, command)
    else:
        _move(pending, seat, command)
    return pending.events


def rematch_seat(match: Match[Any], player: str, expected_version: int | None) -> int:
    """The seat of a player who may ask for a rematch now."""
    seat = _require_seat(match, player)
    _require_version(match, expected_version)
    if not match.ending:
        raise Refusal(Code.INVALID_MOVE, "A rematch must wait until this game is over.")
    return seat


def _seat_command(pending: PendingEvents[Any], seat: int, command: c.Command) -> None:
    match command:
        case c.Leave():
            lobby.leave(pending, seat)
        case c.AddBot():
            lobby.add_bot(pending, seat)
        case c.Ready():
            lobby.ready(pending, seat)
        case c.Start():
            lobby.start(pending, seat)
        case c.Chat():
            pending.emit(e.ChatSaid(seat, pending.match.seats[seat].name, command.text))
        case c.Resume() if pending.match.seats[seat].auto and not pending.match.ending:
            pending.emit(e.PlayerResumed(seat))
        case c.Resign():
            _require_play(pending.match, plays_on=False)
            conceded = pending.rules.resign(pending.match.game, seat, pending.context)
            if conceded is None:
                lobby.leave(pending, seat)
            else:
                pending.extend(conceded)


def _move(pending: PendingEvents[Any], seat: int, command: c.Command) -> None:
    match = pending.match
    _require_play(match, pending.rules.plays_on)
    events = pending.rules.decide(match.game, seat, command, pending.context)
    if match.seats[seat].auto:
        pending.emit(e.PlayerResumed(seat))
    pending.extend(events)


def _require_seat(match: Match[Any], player: str) -> int:
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal(Code.NOT_SEATED, "You have no seat in this game.")
    return seat


def _require_version(match: Match[Any], expected: int | None) -> None:
    if expected is not None and not match.settled_version <= expected <= match.version:
        raise Refusal(Code.VERSION_CONFLICT, f"The game is at version {match.version}, not {expected}.")


def _require_play(match: Match[Any], plays_on: bool) -> None:
    if match.abandoned or (match.ending and not plays_on):
        raise Refusal(Code.GAME_OVER, "The game is over.")
    if not match.started:
        raise Refusal(Code.GAME_NOT_STARTED, "The game is still waiting for players.")
