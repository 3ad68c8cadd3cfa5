"""The classic routes' two operations, as commands to an ordinary game whose id is the session's hash."""

# Or the annotations of the inner functions would be evaluated for every command.
from __future__ import annotations

from collections.abc import Sequence

from parlour_engine.core import commands, lobby
from parlour_engine.core.events import Event
from parlour_engine.core.table import Table
from parlour_engine.runtime.moments import moment
from parlour_engine.runtime.repository import Decide, Order
from parlour_engine.runtime.service import GameService
from parlour_minesweeper.game import Minesweeper, views
from parlour_minesweeper.game.state import Field
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.minesweeper import MinesweeperOptions, Restart, Reveal

# No token names this player, so no caller of /api/v1 is ever seated in a classic game.
PLAYER = rpc.Player("classic", "Classic player")
OPTIONS = MinesweeperOptions(first_click="any")
RULES = Minesweeper()


def new(stream: str) -> Decide[Table[Field]]:
    def decide(table: Table[Field] | None, now: int) -> Sequence[Event]:
        if table is None:
            return lobby.create(RULES, stream, OPTIONS, PLAYER, moment(now))
        return commands.decide(RULES, table, PLAYER, Restart(), moment(now))

    return decide


def click(reveal: Reveal) -> Decide[Table[Field]]:
    def decide(table: Table[Field] | None, now: int) -> Sequence[Event]:
        if table is None:
            raise Refusal(Code.GAME_NOT_FOUND, "There is no game for that sessionId.")
        return commands.decide(RULES, table, PLAYER, reveal, moment(now))

    return decide


def extend(service: GameService) -> None:
    async def answer(call: rpc.Call, expires: int) -> bytes:
        assert call.claim is not None
        decide = (
            new(call.stream) if call.name == "classic.new" else click(Reveal.model_validate_json(call.body))
        )
        outcome = await service.games.execute(call.stream, Order(call.claim, PLAYER.id, expires), decide)
        return views.classic(outcome.state.game, [record.event for record in outcome.records]).to_json()

    service.calls |= {"classic.new": answer, "classic.click": answer}
