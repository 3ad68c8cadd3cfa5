"""Clients that play Jackaroo: one speaks the room protocol, and one picks from `legal`."""

import asyncio
import json
import time

import aiohttp

from parlour_jackaroo.game import RESOLVE_MS

KIND = "jackaroo"
PATH = "/games/jackaroo/ws"
# The bots that inherit a test's seats would otherwise play on, and slow the tests that follow.
IDLE_BOTS_MS = 600_000
_PATIENCE_SECONDS = 30


class RoomSocket:
    """Keeps all that arrives in `received`. `next` takes it in order, apart from the countdown."""

    def __init__(self, connection):
        self.connection = connection
        self.received = []
        self.code = self.seat = self.token = self.state = self._acted_at = None
        self._unread = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, client, path=PATH):
        socket = cls(await client.session.ws_connect(client.url + path))
        client.cleanup.push_async_callback(socket.close)
        return socket

    @property
    def game(self):
        """What the other surface's client needs in order to name this room."""
        return {"kind": KIND, "id": self.code}

    @property
    def hand(self):
        return self.state["players"][self.seat]["hand"]

    def all_of(self, type):
        return [frame for frame in self.received if frame["type"] == type]

    async def close(self):
        await self.connection.close()
        await self._reading

    async def send(self, type, **fields):
        await self.connection.send_json({"type": type, **fields})

    async def next(self):
        frame = await asyncio.wait_for(self._unread.get(), _PATIENCE_SECONDS)
        assert frame is not None, f"closed with {self.connection.close_code}"
        if "sessionToken" in frame:
            self.code, self.seat, self.token = frame["roomCode"], frame["playerIndex"], frame["sessionToken"]
        self.state = frame.get("state", self.state)
        return frame

    async def skip_to(self, *types):
        while (frame := await self.next())["type"] not in types:
            assert frame["type"] != "ERROR", frame
        return frame

    async def ask(self, type, **fields):
        await self.send(type, **fields)
        return await self.next()

    async def refusal(self, type, **fields):
        return code_of(await self.ask(type, **fields))

    async def pending(self):
        """All that the server sends before it answers a PING."""
        await self.send("PING")
        frames = []
        while (frame := await self.next()) != {"type": "PONG"}:
            frames.append(frame)
        return frames

    async def act(self, type, **fields):
        self._acted_at = time.monotonic()
        await self.send("GAME_ACTION", action={"type": type, **fields})
        return (await self.skip_to("STATE_UPDATE"))["state"]

    async def end_turn(self):
        """A stalled client loses a race with the server's own timer, and is refused. No other may be."""

        def is_late():
            return time.monotonic() - self._acted_at >= RESOLVE_MS / 1000

        await self.send("GAME_ACTION", action={"type": "RESOLVE_TURN"})
        while (frame := await self.next())["type"] != "STATE_UPDATE":
            assert frame["type"] != "ERROR" or is_late(), frame
        if is_late():
            await self.pending()

    async def play(self, turns=None):
        """Play this seat step by step: so many turns, or to the end."""
        while turns != 0 and (self.state or {}).get("phase") != "GAME_OVER":
            if self.state and self.state["currentPlayerIndex"] == self.seat:
                await self._take_turn()
                turns = turns and turns - 1
            else:
                await self.skip_to("GAME_STARTED", "STATE_UPDATE")
        return self.state

    async def _take_turn(self):
        for card in sorted(self.hand, key=lambda card: card["rank"] in ("4", "J")):
            if await self._play_card(card):
                break
        else:
            await self.act("BURN_CARD")
        if self.state["phase"] == "RESOLVING_MOVE":
            await self.end_turn()

    async def _play_card(self, card):
        phase = (await self.act("SELECT_CARD", cardId=card["id"]))["phase"]
        if phase == "OPPONENT_DISCARD":
            return await self.act("BURN_CARD")
        if phase == "DECIDING_RED_Q":
            return await self.act("RESOLVE_RED_Q_DECISION", choice="ATTACK")
        if phase == "DECIDING_10":
            if not (await self.act("RESOLVE_10_DECISION", choice="MOVE"))["possibleMoves"]:
                await self.act("SELECT_CARD", cardId=card["id"])
                return await self.act("RESOLVE_10_DECISION", choice="ATTACK")
        elif phase == "HANDLING_SPLIT_7":
            for steps in (4, 7, 3, 2, 1, 5, 6):
                if (await self.act("SELECT_STEP_COUNT", steps=steps))["possibleMoves"]:
                    break
        if not (moves := self.state["possibleMoves"]):
            return None
        await self.act("SELECT_TARGET_NODE", nodeId=moves[0]["targetPosition"])
        if self.state["phase"] == "HANDLING_SPLIT_7":
            await self.act("CONFIRM_MOVE")
        return self.state

    async def _read(self):
        async for message in self.connection:
            if message.type is aiohttp.WSMsgType.ERROR:
                break
            assert message.type is aiohttp.WSMsgType.TEXT
            self.received.append(frame := json.loads(message.data))
            if frame["type"] != "TIMER_UPDATE":
                self._unread.put_nowait(frame)
        self._unread.put_nowait(None)


def code_of(error):
    assert error.keys() == {"type", "code", "message"}, error
    assert error["type"] == "ERROR"
    assert error["message"]
    return error["code"]


async def entered(client, type, path=PATH, **fields):
    """A new socket that has a seat, by CREATE_ROOM, JOIN_ROOM or RECONNECT."""
    socket = await RoomSocket.open(client, path)
    answer = await socket.ask(type, **fields)
    assert answer["type"] in ("ROOM_CREATED", "ROOM_JOINED"), answer
    return socket


async def started(*clients, **options):
    """A game with one socket for each client, by seat. It has no clock unless the options give one."""
    options = {"playerCount": len(clients), "turnSeconds": 0, "botDelayMs": IDLE_BOTS_MS} | options
    sockets = [await entered(clients[0], "CREATE_ROOM", **options)]
    for client in clients[1:]:
        sockets.append(await entered(client, "JOIN_ROOM", roomCode=sockets[0].code))
    for socket in sockets:
        await socket.skip_to("GAME_STARTED")
    return sockets


async def play_turns(sockets, turns):
    """Play until every seat has had so many turns. A capture earns another, so seats do not alternate."""
    taken, state = [0] * len(sockets), sockets[0].state
    while min(taken) < turns and state["phase"] != "GAME_OVER":
        seat = state["currentPlayerIndex"]
        state = await sockets[seat].play(turns=1)
        taken[seat] += 1


async def play_legal(client, game):
    """Play a seat to the end on `/api/v1`, always with the first turn that is listed."""
    socket = await client.watch(game)
    snapshot = await client.read(game)
    while snapshot["status"] != "finished":
        if snapshot["status"] == "playing" and snapshot["legal"]:
            snapshot = await client.act(game, snapshot["legal"][0], expectedVersion=snapshot["version"])
        else:
            await socket.reaches(snapshot | {"version": snapshot["version"] + 1})
            snapshot = socket.updates(game)[-1]["snapshot"]
    return snapshot
