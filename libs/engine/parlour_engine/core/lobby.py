"""Opening a game, and taking, readying and leaving its seats."""

from collections.abc import Sequence
from typing import Any

from parlour_engine.core import table_events as e
from parlour_engine.core.chance import GENERATOR, seed_hash
from parlour_engine.core.draft import Draft, Moment
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table, evolve
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import AddBot, Command, Join, Options, Ready, Start
from parlour_protocol.rpc import Player


def create(
    rules: Rules[Any, Any],
    game_id: str,
    options: Options,
    creator: Player,
    moment: Moment,
    *,
    setup: Sequence[Event] = (),
    rematch_of: str | None = None,
) -> list[Event]:
    """`setup` is what the game must hold of the world outside it, such as the board it is played on."""
    seed = moment.spare_seed
    written = options.model_dump(mode="json")
    created = e.GameCreated(game_id, written, seed, seed_hash(seed), GENERATOR, rematch_of)
    table = evolve(rules, None, Recorded(created, 1, moment.now, creator.id, last=False))
    draft = Draft(rules, table, moment, creator.id)
    draft.extend(setup)
    join(draft, creator, None)
    return [created, *draft.events]


def join(draft: Draft[Any], player: Player, entropy: str | None) -> None:
    seat = _free_seat(draft.table)
    draft.emit(e.PlayerJoined(seat, player.id, player.name, entropy, player.grace_ms, player.forfeits))
    _start_if_due(draft)


def add_bot(draft: Draft[Any], seat: int) -> None:
    table = draft.table
    _require_host(table, seat, "add a bot")
    free = _free_seat(table)
    draft.emit(e.BotAdded(free, f"Bot {free + 1}"))
    _start_if_due(draft)


def ready(draft: Draft[Any], seat: int) -> None:
    _require_waiting(draft.table)
    if not draft.table.seats[seat].ready:
        draft.emit(e.PlayerReadied(seat))


def start(draft: Draft[Any], seat: int) -> None:
    _require_host(draft.table, seat, "start the game")
    _require_waiting(draft.table)
    if obstacle := _obstacle_to_start(draft.table):
        raise Refusal(Code.INVALID_MOVE, obstacle)
    _begin(draft)


def leave(draft: Draft[Any], seat: int) -> None:
    table = draft.table
    if not table.keeps_presence:
        return
    if not table.started or table.terms.seating.starts == "open":
        draft.emit(e.SeatFreed(seat))
        if not draft.table.people:
            draft.emit(e.GameAbandoned())
        return
    draft.emit(e.SeatGivenUp(seat))
    if len(table.seats) == 2 and any(other.forfeits for other in table.seats.values()):
        draft.extend(draft.rules.resign(table.game, seat, draft.context) or ())


def legal(table: Table[Any], seat: int | None) -> list[Command]:
    """What advances a game that is waiting."""
    if seat is None:
        return [Join()] if table.is_joinable else []
    commands: list[Command] = []
    if table.terms.seating.starts == "host":
        if seat != table.host and not table.seats[seat].ready:
            commands.append(Ready())
        if seat == table.host and not _obstacle_to_start(table):
            commands.append(Start())
    if seat == table.host and table.is_joinable:
        commands.append(AddBot())
    return commands


def _free_seat(table: Table[Any]) -> int:
    if table.is_joinable:
        return next(seat for seat in range(table.terms.seating.most) if seat not in table.seats)
    if table.abandoned:
        raise Refusal(Code.GAME_OVER, "This game has closed.")
    full = len(table.seats) == table.terms.seating.most
    raise Refusal(Code.ROOM_FULL, "Every seat is taken." if full else "Play has already begun.")


def _obstacle_to_start(table: Table[Any]) -> str | None:
    if len(table.seats) < table.terms.seating.least:
        return f"The game needs at least {table.terms.seating.least} players."
    unready = [seat.name for number, seat in table.seats.items() if number != table.host and not seat.ready]
    return f"Not ready yet: {', '.join(unready)}." if unready else None


def _start_if_due(draft: Draft[Any]) -> None:
    table = draft.table
    seating = table.terms.seating
    is_full = len(table.seats) == seating.most
    if not table.started and (seating.starts == "open" or (seating.starts == "full" and is_full)):
        _begin(draft)


def _begin(draft: Draft[Any]) -> None:
    seats = len(draft.table.seats)
    draft.emit(e.GameStarted(seats))
    draft.extend(draft.rules.start(draft.table.game, seats, draft.context))


def _require_host(table: Table[Any], seat: int, deed: str) -> None:
    if seat != table.host:
        raise Refusal(Code.FORBIDDEN, f"Only the game's creator may {deed}.")


def _require_waiting(table: Table[Any]) -> None:
    if table.status != "waiting":
        raise Refusal(Code.INVALID_MOVE, "The game is no longer waiting for players.")
