"""Adding a backend's own ids for its users, which only the players service holds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import msgspec

from parlour_engine.runtime.replica import Replica
from parlour_process.rpc_client import AnyReplica, RpcClient
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.results import ResultLine, ResultSeat, WaitingTurn

Seated = TypeVar("Seated", ResultSeat, WaitingTurn)

_AT_ONCE = 500
# Leaves the time to say which service is down before a gateway stops waiting.
_MARGIN_MS = 100


class _Player(msgspec.Struct, rename="camel"):
    player_id: str
    external_id: str | None = None


class _Players(msgspec.Struct):
    players: list[_Player]


class ExternalIds:
    """They are asked for each time and never stored, so an erased one is gone. Others' ids need no asking.

    While the players service does not answer, this raises UNAVAILABLE, since a null would read as erased.
    """

    def __init__(self, replica: Replica) -> None:
        self._clock = replica.database.clock
        self._client = RpcClient(
            replica.nats, AnyReplica(self._clock), replica.work, replica.settings.max_pending, replica.service
        )
        self._is_started = False

    async def add_to_results(self, results: Sequence[ResultLine], expires: int) -> list[ResultLine]:
        known = await self._find((seat.player_id for result in results for seat in result.seats), expires)
        return [
            result.model_copy(update={"seats": [_with_id(seat, known) for seat in result.seats]})
            for result in results
        ]

    async def add_to_turn(self, turn: WaitingTurn, expires: int) -> WaitingTurn:
        return _with_id(turn, await self._find([turn.player_id], expires))

    async def _find(self, players: Iterable[str | None], expires: int) -> dict[str, str | None]:
        ids = sorted({player for player in players if player and player.startswith("x_")})
        known: dict[str, str | None] = {}
        for start in range(0, len(ids), _AT_ONCE):
            call = rpc.Call("describe_players", "", params={"ids": ids[start : start + _AT_ONCE]})
            answer = msgspec.json.decode(await self._ask(call, expires), type=_Players)
            known |= {player.player_id: player.external_id for player in answer.players}
        return known

    async def _ask(self, call: rpc.Call, expires: int) -> bytes:
        if not self._is_started:
            self._is_started = True
            await self._client.start()
        seconds = (expires - _MARGIN_MS - self._clock.now()) / 1000
        try:
            return (await self._client.call(subjects.PLAYER_LOOKUP, call, "", [seconds])).body
        except Refusal:
            cause = "The players service, which holds external ids, does not answer."
            raise Refusal(Code.UNAVAILABLE, cause) from None


def _with_id(seat: Seated, known: Mapping[str, str | None]) -> Seated:
    external_id = known.get(seat.player_id or "")
    return seat if external_id is None else seat.model_copy(update={"external_id": external_id})
