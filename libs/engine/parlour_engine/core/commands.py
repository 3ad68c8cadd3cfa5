"""Deciding a player's command: the engine's own here, and the rest by the game's rules."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from parlour_engine.core import lobby, quick_match
from parlour_engine.core import match_events as e
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.pending import CommandInputs, PendingEvents
from parlour_engine.core.personal import ERASED
from parlour_engine.core.rules import Rules
from parlour_protocol import games as c
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import Player

_SEAT_COMMANDS = frozenset({c.Join, c.Leave, c.AddBot, c.Kick, c.Ready, c.Start, c.Resign, c.Chat, c.Resume})


def accepted(rules: Rules[Any, Any]) -> TypeAdapter[Any]:
    """The rules' commands, and KICK for a game with turns that others may join, unless it has its own."""
    return _with_kick(rules.commands) if issubclass(rules.options_type, c.TableOptions) else rules.commands


def has_bots(rules: Rules[Any, Any]) -> bool:
    """Whether a host could seat one."""
    try:
        return isinstance(rules.commands.validate_json(c.AddBot().to_json()), c.AddBot)
    except ValidationError:
        return False


@cache
def _with_kick(commands: TypeAdapter[Any]) -> TypeAdapter[Any]:
    union = commands.core_schema.get("schema", commands.core_schema)
    is_by_type = union["type"] == "tagged-union" and not callable(union["discriminator"])
    if not is_by_type or "JOIN" not in union["choices"] or "KICK" in union["choices"]:
        return commands
    # A TypeAdapter has no public way to give its type back.
    both: Any = commands._type | c.Kick
    return TypeAdapter(Annotated[both, Field(discriminator="type")])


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
        lobby.join(pending, player, command.entropy, command.seat)
        return pending.events
    if isinstance(command, c.Leave) and (held := match.seat_held_for(player.id)) is not None:
        _require_version(match, expected_version)
        return [e.SeatHoldEnded(held)]
    seat = _require_seat(match, player.id)
    _require_version(match, expected_version)
    # A command counts as coming back, except in a seat with a grace period, which needs a socket.
    taken = match.seats[seat]
    is_back = not taken.connected and taken.grace_ms is None
    if is_back and match.keeps_presence and not isinstance(command, c.Leave):
        pending.emit(e.PlayerConnected(seat, None, returned=True))
    elif isinstance(command, c.Join) and quick_match.needs_check_in(match, taken, inputs.now):
        pending.emit(e.PlayerConnected(seat, None, returned=False))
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


def exits(rules: Rules[Any, Any], match: Match[Any], player: Player, inputs: CommandInputs) -> c.Exits:
    """What leaving and resigning would do, found by deciding each and storing nothing."""
    _require_seat(match, player.id)

    def outcome(command: c.Command) -> c.Exit:
        try:
            events = decide(rules, match, player, command, inputs)
        except Refusal:
            return "nothing"
        if not all(isinstance(event, e.MatchEvent) for event in events):
            return "concedes"
        types = set(map(type, events))
        return "bot" if e.SeatGivenUp in types else "frees" if e.SeatFreed in types else "nothing"

    return c.Exits(leave=outcome(c.Leave()), resign=outcome(c.Resign()))


def rename(match: Match[Any], player: str, name: str) -> list[Event]:
    seat = match.seat_of(player)
    if seat is None or match.seats[seat].name == name != ERASED or match.abandoned:
        return []
    return [e.SeatRenamed(seat, name)]


def _seat_command(pending: PendingEvents[Any], seat: int, command: c.Command) -> None:
    match command:
        case c.Leave():
            lobby.leave(pending, seat)
        case c.AddBot():
            lobby.add_bot(pending, seat, command.seat)
        case c.Join() if command.seat is not None and command.seat != seat:
            lobby.change_seat(pending, seat, command.seat)
        case c.Kick():
            lobby.kick(pending, seat, command.seat)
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
