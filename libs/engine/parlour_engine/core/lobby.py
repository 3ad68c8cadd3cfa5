"""Opening a game, and taking, readying and leaving its seats."""

from collections.abc import Sequence
from typing import Any

from parlour_engine.core import match_events as e
from parlour_engine.core.chance import GENERATOR, seed_hash
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match, evolve
from parlour_engine.core.pending import CommandInputs, PendingEvents
from parlour_engine.core.rules import Rules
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
    rematch_of: str | None = None,
) -> list[Event]:
    """A new game's first events. `setup` copies in what it needs from outside, such as its board."""
    seed = inputs.spare_seed
    written = options.model_dump(mode="json")
    created = e.GameCreated(game_id, written, seed, seed_hash(seed), GENERATOR, rematch_of)
    match = evolve(rules, None, Recorded(created, 1, inputs.now, creator.id, last=False))
    pending = PendingEvents(rules, match, inputs, creator.id)
    pending.extend(setup)
    join(pending, creator, None)
    return [created, *pending.events]


def join(pending: PendingEvents[Any], player: Player, entropy: str | None) -> None:
    seat = _free_seat(pending.match)
    pending.emit(e.PlayerJoined(seat, player.id, player.name, entropy, player.grace_ms, player.forfeits))
    _start_if_due(pending)


def add_bot(pending: PendingEvents[Any], seat: int) -> None:
    match = pending.match
    _require_host(match, seat, "add a bot")
    free = _free_seat(match)
    pending.emit(e.BotAdded(free, f"Bot {free + 1}"))
    _start_if_due(pending)


def ready(pending: PendingEvents[Any], seat: int) -> None:
    _require_waiting(pending.match)
    if not pending.match.seats[seat].ready:
        pending.emit(e.PlayerReadied(seat))


def start(pending: PendingEvents[Any], seat: int) -> None:
    _require_host(pending.match, seat, "start the game")
    _require_waiting(pending.match)
    if obstacle := _obstacle_to_start(pending.match):
        raise Refusal(Code.INVALID_MOVE, obstacle)
    _begin(pending)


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


def legal(match: Match[Any], seat: int | None) -> list[Command]:
    """The commands that bring a waiting game nearer to its start."""
    if seat is None:
        return [Join()] if match.is_joinable else []
    commands: list[Command] = []
    if match.settings.seating.starts == "host":
        if seat != match.host and not match.seats[seat].ready:
            commands.append(Ready())
        if seat == match.host and not _obstacle_to_start(match):
            commands.append(Start())
    if seat == match.host and match.is_joinable:
        commands.append(AddBot())
    return commands


def _free_seat(match: Match[Any]) -> int:
    if match.is_joinable:
        return next(seat for seat in range(match.settings.seating.most) if seat not in match.seats)
    if match.abandoned:
        raise Refusal(Code.GAME_OVER, "This game has closed.")
    full = len(match.seats) == match.settings.seating.most
    raise Refusal(Code.ROOM_FULL, "Every seat is taken." if full else "Play has already begun.")


def _obstacle_to_start(match: Match[Any]) -> str | None:
    if len(match.seats) < match.settings.seating.least:
        return f"The game needs at least {match.settings.seating.least} players."
    unready = [seat.name for number, seat in match.seats.items() if number != match.host and not seat.ready]
    return f"Not ready yet: {', '.join(unready)}." if unready else None


def _start_if_due(pending: PendingEvents[Any]) -> None:
    match = pending.match
    seating = match.settings.seating
    is_full = len(match.seats) == seating.most
    if not match.started and (seating.starts == "open" or (seating.starts == "full" and is_full)):
        _begin(pending)


def _begin(pending: PendingEvents[Any]) -> None:
    seats = len(pending.match.seats)
    pending.emit(e.GameStarted(seats))
    pending.extend(pending.rules.start(pending.match.game, seats, pending.context))


def _require_host(match: Match[Any], seat: int, action: str) -> None:
    if seat != match.host:
        raise Refusal(Code.FORBIDDEN, f"Only the game's creator may {action}.")


def _require_waiting(match: Match[Any]) -> None:
    if match.status != "waiting":
        raise Refusal(Code.INVALID_MOVE, "The game is no longer waiting for players.")
