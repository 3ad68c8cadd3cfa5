"""The classic routes' two operations, as commands to an ordinary game whose id is the session's hash."""

# Without this, the annotations of the inner functions would be evaluated for every command.
from __future__ import annotations

from collections.abc import Callable, Sequence

from parlour_engine.core import commands, lobby
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.service import GameService
from parlour_minesweeper.game import Minesweeper, views
from parlour_minesweeper.game.state import MinesweeperState
from parlour_minesweeper.projection import CLASSIC_PLAYER
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.minesweeper import MinesweeperOptions, Restart, Reveal

PLAYER = rpc.Player(CLASSIC_PLAYER, "Classic player")
OPTIONS = MinesweeperOptions(first_click="any")
RULES = Minesweeper()

# Gives a request's events, from the session's game, if it has one, and the time.
Step = Callable[[Match[MinesweeperState] | None, int], Sequence[Event]]


def new(stream: str) -> Step:
    def decide(match: Match[MinesweeperState] | None, now: int) -> Sequence[Event]:
        if match is None:
            return lobby.create(RULES, stream, OPTIONS, PLAYER, fresh_inputs(now))
        return commands.decide(RULES, match, PLAYER, Restart(), fresh_inputs(now))

    return decide


def click(reveal: Reveal) -> Step:
    def decide(match: Match[MinesweeperState] | None, now: int) -> Sequence[Event]:
        if match is None:
            raise Refusal(Code.GAME_NOT_FOUND, "There is no game for that sessionId.")
        return commands.decide(RULES, match, PLAYER, reveal, fresh_inputs(now))

    return decide


def extend(service: GameService) -> None:
    async def answer(call: rpc.Call, expires: int) -> bytes:
        assert call.key is not None
        step = (
            new(call.stream) if call.name == "classic.new" else click(Reveal.model_validate_json(call.body))
        )

        async def decide(match: Match[MinesweeperState] | None, now: int) -> Sequence[Event]:
            return step(match, now)

        change = await service.executor.execute(
            call.stream, decide, CommandEnvelope(call.key, PLAYER.id, expires)
        )
        return views.classic(change.match.game, [record.event for record in change.records]).to_json()

    service.calls |= {"classic.new": answer, "classic.click": answer}
