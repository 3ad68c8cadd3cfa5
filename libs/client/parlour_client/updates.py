"""One game's updates, put in order whatever the connection does."""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Any, Generic, Self

from msgspec import Raw
from msgspec.structs import replace

from parlour_client.connection import Frame
from parlour_client.errors import REWOUND, ParlourError
from parlour_client.games import GameEvent, Games
from parlour_client.kinds import CommandT, Kind, ViewT
from parlour_client.patches import PatchedSnapshot
from parlour_client.transport import Transport
from parlour_protocol.games import Snapshot
from parlour_protocol.wire import Wire

# A reader that is further behind than this gets the oldest updates merged into one.
_BACKLOG = 256


@dataclass(frozen=True)
class Update(Generic[ViewT, CommandT]):
    """A game's new snapshot. `events` lead from the previous update to this one."""

    snapshot: Snapshot[ViewT, CommandT]
    events: list[GameEvent]


class _Listed(Wire):
    events: list[GameEvent]


class Updates(Generic[ViewT, CommandT]):
    """An async iterator over a game's updates.

    The first is the game as it stands. After it, versions only rise, and every event comes once.
    """

    def __init__(
        self, transport: Transport, games: Games, kind: Kind[Any, ViewT, CommandT], game: str
    ) -> None:
        self._transport = transport
        self._games = games
        self._kind = kind
        self._game = game
        self._frames: deque[Frame] = deque(maxlen=_BACKLOG)
        self._changed = asyncio.Event()
        self._version, self._at = 0, ""
        self._latest: PatchedSnapshot | None = None
        self._end: Exception | None = None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update[ViewT, CommandT]:
        """Safe to cancel, and to call again after an outage has raised: no event is lost."""
        while True:
            while not self._frames:
                if self._end:
                    raise self._end
                self._changed.clear()
                await self._changed.wait()
            frame = self._frames[0]
            update = await self._update(frame)
            if self._frames and self._frames[0] is frame:
                self._frames.popleft()
            if update:
                self._version, self._at = update.snapshot.version, update.snapshot.last_activity_at
                return update

    def request(self) -> dict[str, Any]:
        """The fields of the next SUBSCRIBE. The last event is asked for again, to check that it stands."""
        return {"patches": True, "after": self._version - 1 if self._version else None}

    def take(self, frame: Frame) -> None:
        if not frame.patch:
            self._latest = PatchedSnapshot(frame.snapshot)
        elif self._latest:
            frame = replace(frame, snapshot=Raw(self._latest.apply(frame.patch)))
        else:
            return  # It belongs to an earlier watch of this game, which is ending.
        self._frames.append(frame)
        self._changed.set()

    def end(self, reason: Exception) -> None:
        self._end = self._end or reason
        self._changed.set()

    async def _update(self, frame: Frame) -> Update[ViewT, CommandT] | None:
        snapshot, seen = self._transport.read(self._kind.snapshot, bytes(frame.snapshot)), self._version
        if not seen:
            return Update(snapshot, [])
        if (snapshot.version, snapshot.last_activity_at) == (seen, self._at):
            return None
        events = self._transport.read(_Listed, b'{"events":%b}' % bytes(frame.events)).events
        if not events or events[0].version != seen + 1:
            events = await self._events_since_seen([event for event in events if event.version >= seen])
        if snapshot.version <= seen:
            return None
        return Update(snapshot, [event for event in events if event.version <= snapshot.version])

    async def _events_since_seen(self, events: list[GameEvent]) -> list[GameEvent]:
        """They are fetched, unless those at hand begin with the last one seen."""
        if not events or events[0].version != self._version:
            events = await self._games.events(self._kind, self._game, after=self._version - 1)
        # A restored game may reach the same version again, but not at the same time.
        if not events or events[0].at != self._at:
            raise ParlourError(
                REWOUND, f"The game has been restored to before version {self._version}. Watch it anew."
            )
        return events[1:]
