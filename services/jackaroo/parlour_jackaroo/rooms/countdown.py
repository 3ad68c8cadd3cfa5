"""The room protocol's countdown, which the gateway sends by its own clock. It is not stored."""

import asyncio

from parlour_gateway.gateway import Gateway
from parlour_gateway.sockets.peer import Peer
from parlour_jackaroo.rooms.frames import Room
from parlour_protocol.rooms import TimerUpdate


class Countdown:
    def __init__(self, gateway: Gateway, peer: Peer) -> None:
        self._gateway = gateway
        self._peer = peer
        self._timer: asyncio.TimerHandle | None = None
        self._deadline: int | None = None

    def follow(self, room: Room | None) -> None:
        deadline = round(room.deadline.timestamp() * 1000) if room and room.deadline else None
        if deadline == self._deadline:
            return
        if self._timer:
            self._timer.cancel()
        self._deadline = deadline
        if room and deadline:
            self._wait_for(
                (deadline - self._gateway.replicas.clock.now() - 1) // 1000, deadline, room.current_seat
            )

    def _wait_for(self, seconds: int, deadline: int, seat: int) -> None:
        if seconds >= 0:
            wait = (deadline - self._gateway.replicas.clock.now()) / 1000 - seconds
            self._timer = asyncio.get_running_loop().call_later(wait, self._tell, seconds, deadline, seat)

    def _tell(self, seconds: int, deadline: int, seat: int) -> None:
        self._gateway.work.spawn(self._send(seconds, deadline, seat))
        self._wait_for(seconds - 1, deadline, seat)

    async def _send(self, seconds: int, deadline: int, seat: int) -> None:
        if deadline == self._deadline:
            await self._peer.send(TimerUpdate(time_remaining=seconds, current_player_index=seat).to_json())
