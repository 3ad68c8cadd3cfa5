"""Opening a game, and taking, readying and leaving its seats."""

from collections.abc import Callable, Sequence
from typing import Any

from parlour_engine.core import match_events as e
from parlour_engine.core import quick_match
from parlour_engine.core.chance import GENERATOR, seed_hash
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match, evolve
from parlour_engine.core.pending import CommandInputs, PendingEvents
from parlour_engine.core.rematch import Reunion
from parlour_engine.core.rules import Rules
from parlour_engine.core.seats import bot_name
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import AddBot, Command, Join, Options, Ready, Start
from parlour_protocol.rpc import Player


def create(
    rules: Rules[Any, Any],
    game_id: str,
    options: Options,
    creator: Player,
    inputs: CommandInputs,
    *,
    setup: Sequence[Event] = (),
    reunion: Reunion | None = None,
    is_quick_match: bool = False,
) -> list[Event]:
    """A new game's first events. `setup` copies in what it needs from outside, such as its board."""

    def fill(pending: PendingEvents[Any]) -> None:
        seat_creator(pending, creator, reunion)

    return open_game(rules, game_id, options, inputs, setup, fill, reunion, is_quick_match)


def open_game(
    rules: Rules[Any, Any],
    game_id: str,
    options: Options,
    inputs: CommandInputs,
    setup: Sequence[Event],
    fill: Callable[[PendingEvents[Any]], None],
    reunion: Reunion | None = None,
    is_quick_match: bool = False,
) -> list[Event]:
    """As `create`, with `fill` to seat whoever is there from the start."""
    seed = inputs.spare_seed
    written = options.model_dump(mode="json")
    rematch_of = reunion.of if reunion else None
    created = e.GameCreated(game_id, written, seed, seed_hash(seed), GENERATOR, rematch_of, is_quick_match)
    match = evolve(rules, None, Recorded(created, 1, inputs.now, None, last=False))
    pending = PendingEvents(rules, match, inputs, actor=None)
    pending.extend(setup)
    fill(pending)
    return [created, *pending.events]


def seat_creator(pending: PendingEvents[Any], creator: Player, reunion: Reunion | None) -> None:
    join(pending, creator, None, reunion.seat if reunion else None)
    for seat, hold in reunion.holds.items() if reunion else ():
        pending.emit(e.SeatHeldForRematch(_free_seat(pending.match, seat), hold.player, hold.name))


def join(pending: PendingEvents[Any], player: Player, entropy: str | None, wanted: int | None = None) -> None:
    match = pending.match
    if player.id in match.kicked:
        raise Refusal(Code.FORBIDDEN, "The host has removed you from this game.")
    held = match.seat_held_for(player.id)
    seat = held if held is not None and wanted in (None, held) else _free_seat(match, wanted)
    pending.emit(e.PlayerJoined(seat, player.id, player.name, entropy, player.grace_ms, player.forfeits))
    _start_if_due(pending)


def change_seat(pending: PendingEvents[Any], seat: int, wanted: int) -> None:
    _require_waiting(pending.match)
    pending.emit(e.PlayerChangedSeat(seat, _free_seat(pending.match, wanted)))


def add_bot(pending: PendingEvents[Any], seat: int, wanted: int | None) -> None:
    match = pending.match
    _require_host(match, seat, "add a bot")
    free = _free_seat(match, wanted)
    pending.emit(e.BotAdded(free, bot_name(free)))
    _start_if_due(pending)


def kick(pending: PendingEvents[Any], seat: int, target: int) -> None:
    match = pending.match
    _require_host(match, seat, "free a seat")
    _require_waiting(match)
    _require_in_range(match, target)
    if target == seat:
        raise Refusal(Code.INVALID_MOVE, "That is your own seat; send LEAVE to give it up.")
    if match.is_free(target):
        raise Refusal(Code.INVALID_MOVE, "That seat is free already.")
    if target in match.holds:
        pending.emit(e.SeatHoldEnded(target))
    else:
        pending.emit(e.SeatFreed(target) if match.seats[target].is_bot else e.PlayerKickedFromLobby(target))


def ready(pending: PendingEvents[Any], seat: int) -> None:
    _require_waiting(pending.match)
    if not pending.match.seats[seat].ready:
        pending.emit(e.PlayerReadied(seat))


def start(pending: PendingEvents[Any], seat: int) -> None:
    _require_host(pending.match, seat, "start the game")
    _require_waiting(pending.match)
    if obstacle := _obstacle_to_start(pending.match):
        raise Refusal(Code.INVALID_MOVE, obstacle)
    begin(pending)


def start_quick_match(pending: PendingEvents[Any]) -> None:
    """Begin without those who are away, or are not ready."""
    ready_seats = quick_match.ready_seats(pending.match)
    pending.emit(*(e.SeatFreed(seat) for seat in pending.match.seats if seat not in ready_seats))
    begin(pending)


def leave(pending: PendingEvents[Any], seat: int) -> None:
    match = pending.match
    if not match.keeps_presence:
        return
    if not match.started or match.settings.seating.starts == "open":
        pending.emit(e.SeatFreed(seat))
        if not pending.match.people:
            pending.emit(e.GameAbandoned())
        return
    pending.emit(e.SeatGivenUp(seat))
    if len(match.seats) == 2 and any(other.forfeits for other in match.seats.values()):
        pending.extend(pending.rules.resign(match.game, seat, pending.context) or ())


def legal(match: Match[Any], seat: int | None, player: str | None = None) -> list[Command]:
    """The commands that bring a waiting game nearer to its start. `player` matters only with no seat."""
    if seat is None:
        has_room = match.is_joinable or match.seat_held_for(player) is not None
        return [Join()] if has_room and player not in match.kicked else []
    commands: list[Command] = []
    if match.settings.seating.starts == "host":
        if seat != match.host and not match.seats[seat].ready:
            commands.append(Ready())
        if seat == match.host and not _obstacle_to_start(match):
            commands.append(Start())
    if seat == match.host and match.is_joinable:
        commands.append(AddBot())
    return commands


def _free_seat(match: Match[Any], wanted: int | None) -> int:
    most = match.settings.seating.most
    if wanted is not None:
        _require_in_range(match, wanted)
    if match.abandoned:
        raise Refusal(Code.GAME_OVER, "This game has closed.")
    if match.is_joinable and (wanted is None or match.is_free(wanted)):
        return next(filter(match.is_free, range(most))) if wanted is None else wanted
    if match.is_arranged:
        cause = "This game's seats were arranged, and no other can be taken."
    elif wanted in match.holds:
        cause = "That seat is held for a player of the last game."
    elif wanted in match.seats:
        cause = "That seat is taken."
    elif match.holds:
        cause = "The seats that are left are held for players of the last game."
    else:
        cause = "Every seat is taken." if len(match.seats) == most else "Play has already begun."
    raise Refusal(Code.ROOM_FULL, cause)


def _obstacle_to_start(match: Match[Any]) -> str | None:
    if len(match.seats) < match.settings.seating.least:
        return f"The game needs at least {match.settings.seating.least} players."
    unready = [seat.name for number, seat in match.seats.items() if number != match.host and not seat.ready]
    return f"Not ready yet: {', '.join(unready)}." if unready else None


def _start_if_due(pending: PendingEvents[Any]) -> None:
    match = pending.match
    seating = match.settings.seating
    is_full = len(match.seats) == seating.most
    if match.started or not (seating.starts == "open" or (seating.starts == "full" and is_full)):
        return
    if match.is_matching and (away := quick_match.dropped(match)):
        pending.emit(*map(e.SeatFreed, away))
    else:
        begin(pending)


def begin(pending: PendingEvents[Any]) -> None:
    seats = len(pending.match.seats)
    pending.emit(e.GameStarted(seats))
    pending.extend(pending.rules.start(pending.match.game, seats, pending.context))


def _require_host(match: Match[Any], seat: int, action: str) -> None:
    if seat != match.host:
        raise Refusal(Code.FORBIDDEN, f"Only the game's host may {action}.")


def _require_in_range(match: Match[Any], seat: int) -> None:
    if seat >= (most := match.settings.seating.most):
        raise Refusal(Code.VALIDATION_ERROR, f"There is no such seat: they go from 0 to {most - 1}.")


def _require_waiting(match: Match[Any]) -> None:
    if match.status != "waiting":
        raise Refusal(Code.INVALID_MOVE, "The game is no longer waiting for players.")
