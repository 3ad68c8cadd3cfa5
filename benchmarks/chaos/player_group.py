"""Two players and a spectator, who play one game after another."""

import asyncio
import secrets
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Any

import aiohttp

from benchmarks.chaos import moves
from benchmarks.chaos.evidence import Acknowledged, Evidence
from benchmarks.chaos.room_player import RoomPlayer
from benchmarks.chaos.subscribers import RETRY_SECONDS, Refused, Subscriber
from parlour_client import MINESWEEPER, Client, ParlourError, Retries, Socket
from parlour_client.games import Games
from parlour_client.kinds import AnyKind
from parlour_gateway.messaging.operations import idempotency_key
from parlour_protocol.games import Command, Join, Resign, Snapshot

# Retries for ever, in effect: the run's own time limit ends them.
FAST_RETRIES = Retries(attempts=1_000_000, first_pause=0.05, longest_pause=0.25, timeout=10)
_PAUSE_SECONDS = 0.15
_CONVERGING_SECONDS = 40


class SlowRetries(Retries):
    """Retries after a long pause.

    A fast player is back before any deadline can fire, and so would keep a seat even if the server did not
    hold it.
    """

    def pause(self, attempt: int, retry_after: float | None = None) -> float:
        return 2.5


SLOW_RETRIES = SlowRetries(attempts=FAST_RETRIES.attempts, timeout=FAST_RETRIES.timeout)


@dataclass
class RunContext:
    """What all the player groups share."""

    url: str
    session: aiohttp.ClientSession
    evidence: Evidence
    turn_seconds: int
    closing: asyncio.Event = field(default_factory=asyncio.Event)
    seating: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(frozen=True)
class _Person:
    id: str
    client: Client
    sender: Games | Socket


class PlayerGroup:
    def __init__(
        self,
        context: RunContext,
        kind: AnyKind,
        random: Random,
        retries: Retries = FAST_RETRIES,
        has_room_player: bool = False,
    ) -> None:
        self.kind = kind
        # The others have waits of their own, which would count as stalls.
        self.is_timed = retries is FAST_RETRIES and not has_room_player
        self._has_room_player = has_room_player
        self._retries = retries
        self.moved_at = [0.0]
        self._context = context
        self._random = random
        self._changed = asyncio.Event()
        self._game = ""
        self._version = 0

    def stall(self, since: float, until: float) -> float:
        """The longest wait for a move, of those that were under way between two times."""
        waits = pairwise([since, *(at for at in self.moved_at if at > since)])
        return max(end - start for start, end in waits if start < until)

    async def play(self) -> None:
        async with AsyncExitStack() as held:
            people = []
            for name in ("Host", "Guest", "Spectator"):
                client = await held.enter_async_context(Client(self._context.url, retries=self._retries))
                guest = await client.guest(name)
                sender = await held.enter_async_context(client.socket()) if name == "Guest" else client.games
                people.append(_Person(guest.player_id, client, sender))
            while not self._context.closing.is_set():
                try:
                    await self._play_game(people)
                except* (ParlourError, Refused) as failures:
                    self._context.evidence.errors.append(f"{self.kind} {self._game}: {failures.exceptions!r}")
                    await asyncio.sleep(1)

    async def _play_game(self, people: list[_Person]) -> None:
        context, (host, guest, _), key = self._context, people, secrets.token_hex(16)
        options = moves.options(self.kind, context.turn_seconds)
        self._record(host, key, await host.sender.create(self.kind, options, key=key))
        context.evidence.games += 1
        game = {"kind": self.kind.name, "id": self._game}
        watching = {
            person: Subscriber(
                context.session, context.url, context.evidence, person.client.token, game, self._changed
            )
            for person in people
        }
        room = None
        if self._has_room_player:
            room = RoomPlayer(
                context.session, context.url, context.evidence, self._game, context.seating, self._random
            )
        else:
            await self._send(guest, Join())
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each.run()) for each in (*watching.values(), room) if each]
            await self._take_turns(
                {person: watching[person] for person in ([host] if room else [host, guest])}
            )
            await self._converge(watching, room)
            for task in tasks:
                task.cancel()

    async def _take_turns(self, seats: dict[_Person, Subscriber]) -> None:
        """Plays one game. Players act on their subscriptions, so a game whose updates stop has stalled."""
        while True:
            self._changed.clear()
            for person, subscriber in self._random.sample(list(seats.items()), len(seats)):
                snapshot = subscriber.snapshot
                if snapshot["version"] < self._version:
                    continue
                has_turns, is_closing = self.kind is not MINESWEEPER, self._context.closing.is_set()
                if snapshot["status"] == "finished" if has_turns else is_closing:
                    return
                if command := moves.choose(self.kind, snapshot, self._random):
                    # A game that was merely left would run out of time while the checks are made.
                    await self._send(
                        person, Resign() if is_closing and snapshot["status"] == "playing" else command
                    )
                    await asyncio.sleep(_PAUSE_SECONDS)
                    break
            else:
                await self._changed.wait()

    async def _converge(self, watching: dict[_Person, Subscriber], room: RoomPlayer | None) -> None:
        agrees = dict.fromkeys(
            [person.id for person in watching] + (["the room player"] if room else []), False
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(_CONVERGING_SECONDS):
                while True:
                    for person, subscriber in watching.items():
                        stored = await person.client.games.get(self.kind, self._game)
                        agrees[person.id] = stored == self.kind.snapshot.model_validate(subscriber.snapshot)
                    if room:
                        public = ("phase", "marbles", "currentPlayerIndex")
                        view = subscriber.snapshot.get("view")
                        agrees["the room player"] = bool(view) and all(
                            room.state.get(name) == subscriber.snapshot["view"][name] for name in public
                        )
                    if all(agrees.values()):
                        break
                    await asyncio.sleep(RETRY_SECONDS)
        self._context.evidence.converged += [(f"{who} in {self._game}", does) for who, does in agrees.items()]

    async def _send(self, person: _Person, command: Command) -> None:
        key = secrets.token_hex(16)
        self._record(person, key, await person.sender.send(self.kind, self._game, command, key=key))

    def _record(self, person: _Person, key: str, answer: Snapshot[Any, Any]) -> None:
        self._game, self._version = answer.id, answer.version
        self.moved_at.append(time.monotonic())
        told = Acknowledged(self.kind.name, answer.id, idempotency_key(person.id, key).value, answer.version)
        self._context.evidence.acknowledged.append(told)
