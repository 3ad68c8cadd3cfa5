"""A Jackaroo player who speaks the room protocol."""

import asyncio
from collections.abc import AsyncIterator
from random import Random

import aiohttp

from benchmarks.chaos.evidence import Evidence
from benchmarks.chaos.subscribers import RETRY_SECONDS, Json, ReconnectingSocket, Refused, frames

_TURNS_PER_SOCKET = 5
_WRONG_GUESSES = ("INVALID_MOVE", "INVALID_CARD", "INVALID_MARBLE", "NOT_YOUR_TURN")


class RoomPlayer(ReconnectingSocket):
    """A player on a room socket. No gateway is killed while `seating` is held."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        url: str,
        evidence: Evidence,
        room: str,
        seating: asyncio.Lock,
        random: Random,
    ) -> None:
        super().__init__(session, f"{url}/games/jackaroo/ws", evidence)
        self.state: Json = {}
        self._room = room
        self._seating = seating
        self._random = random
        self._token = ""
        self._seat = -1

    async def _use_socket(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        incoming = frames(socket)
        if self._token:
            await self._enter(socket, incoming, {"type": "RECONNECT", "sessionToken": self._token})
            self._evidence.room_reconnections += 1
        else:
            async with self._seating:
                await self._enter(socket, incoming, {"type": "JOIN_ROOM", "roomCode": self._room})
        await self._play(socket, incoming)

    async def _enter(
        self, socket: aiohttp.ClientWebSocketResponse, incoming: AsyncIterator[Json], request: Json
    ) -> None:
        await socket.send_json(request)
        async for frame in incoming:
            if frame["type"] == "ROOM_JOINED":
                self._token, self._seat = frame["sessionToken"], frame["playerIndex"]
                return
            if frame.get("code") != "UNAVAILABLE":
                raise Refused(frame)
            await asyncio.sleep(RETRY_SECONDS)
            await socket.send_json(request)
        raise ConnectionResetError

    async def _play(self, socket: aiohttp.ClientWebSocketResponse, incoming: AsyncIterator[Json]) -> None:
        """Plays turns.

        A PING follows each step, so its PONG means that every update from the step has arrived.
        """
        turns, is_waiting = 0, False
        async for frame in incoming:
            self.state = frame.get("state", self.state)
            if frame["type"] == "PONG":
                is_waiting = False
            elif frame.get("code") == "UNAVAILABLE":
                await asyncio.sleep(RETRY_SECONDS)
            elif frame["type"] == "ERROR" and frame["code"] not in _WRONG_GUESSES:
                raise Refused(frame)
            is_my_turn = self.state.get("currentPlayerIndex") == self._seat
            if is_my_turn and not is_waiting and self.state["phase"] != "GAME_OVER":
                turns += self.state["phase"] == "RESOLVING_MOVE"
                if turns > _TURNS_PER_SOCKET:
                    return
                await socket.send_json({"type": "GAME_ACTION", "action": next_step(self.state, self._random)})
                await socket.send_json({"type": "PING"})
                is_waiting = True


def next_step(state: Json, random: Random) -> Json:
    """Guesses the next action, as the protocol lists no legal ones.

    It needs only the state, so it works after a reconnect.
    """
    phase, moves = state["phase"], state["possibleMoves"]
    if phase == "RESOLVING_MOVE":
        return {"type": "RESOLVE_TURN"}
    if moves:
        return {"type": "CONFIRM_MOVE"}
    hand = state["players"][state["currentPlayerIndex"]]["hand"]
    steps: list[Json] = [{"type": "BURN_CARD"}, {"type": "SELECT_CARD", "cardId": random.choice(hand)["id"]}]
    if phase == "DECIDING_RED_Q":
        steps += [{"type": "RESOLVE_RED_Q_DECISION", "choice": "ATTACK"}] * 4
    elif phase == "DECIDING_10":
        steps += [{"type": "RESOLVE_10_DECISION", "choice": choice} for choice in ("ATTACK", "MOVE")] * 2
    elif phase == "HANDLING_SPLIT_7":
        steps += [{"type": "SELECT_STEP_COUNT", "steps": count} for count in range(1, 8)]
    return random.choice(steps)
