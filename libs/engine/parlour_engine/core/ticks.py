"""What the server does by itself when something falls due."""

from random import Random
from typing import Any

from parlour_engine.core import clocks, lobby, sights
from parlour_engine.core.draft import Draft, Moment
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table
from parlour_engine.core.table_events import BotSteppedIn, GameAbandoned


def tick(rules: Rules[Any, Any], table: Table[Any], moment: Moment, holding: bool = False) -> list[Event]:
    """The events of the one thing that fell due first, if any. `holding` spares the players."""
    overdue = (
        due
        for due in clocks.schedule(rules, table)
        if due.at <= moment.now and not (holding and due.costs_a_player)
    )
    due = min(overdue, key=lambda due: due.at, default=None)
    if due is None:
        return []
    draft = Draft(rules, table, moment, actor=None)
    match due.what:
        case "timer":
            draft.extend(rules.on_timer(table.game, draft.context))
        case "bot":
            _play_bot(draft, due.seat)
        case "turn" if due.default:
            draft.extend(rules.decide(table.game, due.seat, due.default, draft.context))
        case "turn":
            # The bot moves in the same breath, or a player could stall for ever by resuming in between.
            draft.emit(BotSteppedIn(due.seat))
            _play_bot(draft, due.seat)
        case "grace":
            lobby.leave(draft, due.seat)
        case "abandonment":
            draft.emit(GameAbandoned())
    return draft.events


def _play_bot(draft: Draft[Any], seat: int) -> None:
    rules, table = draft.rules, draft.table
    view = rules.view(table.game, seat, sights.scene(rules, table))
    command = rules.bot(view, seat, rules.legal(table.game, seat), Random(draft.moment.noise))
    draft.extend(rules.decide(table.game, seat, command, draft.context))
