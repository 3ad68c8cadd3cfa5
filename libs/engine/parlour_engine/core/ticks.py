"""What the server does by itself when something falls due."""

from random import Random
from typing import Any

from parlour_engine.core import clocks, lobby, views
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.match_events import BotSteppedIn, GameAbandoned
from parlour_engine.core.pending import CommandInputs, PendingEvents
from parlour_engine.core.rules import Rules
from parlour_protocol.games import Command


def tick(
    rules: Rules[Any, Any], match: Match[Any], inputs: CommandInputs, holding: bool = False
) -> list[Event]:
    """The events of whatever fell due first, if any. `holding` skips players' deadlines."""
    overdue = (
        due
        for due in clocks.schedule(rules, match)
        if due.at <= inputs.now and not (holding and due.costs_a_player)
    )
    due = min(overdue, key=lambda due: due.at, default=None)
    return step(rules, match, due, inputs) if due else []


def step(
    rules: Rules[Any, Any],
    match: Match[Any],
    due: clocks.Due,
    inputs: CommandInputs,
    bot_move: Command | None = None,
) -> list[Event]:
    """The events of one thing that is due. A bot plays `bot_move` if one is given, and otherwise chooses."""
    pending = PendingEvents(rules, match, inputs, actor=None)
    match due.what:
        case "timer":
            pending.extend(rules.on_timer(match.game, pending.context))
        case "bot":
            _play_bot(pending, due.seat, bot_move)
        case "turn" if due.default:
            pending.extend(rules.decide(match.game, due.seat, due.default, pending.context))
        case "turn":
            # The bot moves in the same command, or a player could stall for ever by resuming in between.
            pending.emit(BotSteppedIn(due.seat))
            _play_bot(pending, due.seat, bot_move)
        case "grace":
            lobby.leave(pending, due.seat)
        case "start":
            lobby.start_quick_match(pending)
        case "abandonment":
            pending.emit(GameAbandoned())
    return pending.events


def _play_bot(pending: PendingEvents[Any], seat: int, command: Command | None) -> None:
    rules, match = pending.rules, pending.match
    if command is None:
        view = rules.view(match.game, seat, views.scene(rules, match))
        command = rules.bot(view, seat, rules.legal(match.game, seat), Random(pending.inputs.bot_seed))
    pending.extend(rules.decide(match.game, seat, command, pending.context))
