"""Fanning updates out to subscribers, each in order and with no gap."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

import msgspec
import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from parlour_gateway import metrics
from parlour_gateway.attendance import Attendance, Place
from parlour_gateway.bus import Bus
from parlour_process.link import Link
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal

CHECK_SECONDS = 2
_CHECKED_AT_ONCE = 2_000

_UPDATE = msgspec.msgpack.Decoder(rpc.Update)
_UPDATES = msgspec.msgpack.Decoder(list[rpc.Update])
_VERSIONS = msgspec.msgpack.Decoder(dict[str, tuple[int, int]])


class Viewer(Protocol):
    """None of these may wait for the client."""

    async def show(self, sight: rpc.Sight) -> None: ...

    async def shut_out(self, refusal: Refusal) -> None:
        """The game may no longer be watched, and the watch has ended."""

    async def rewound(self) -> None:
        """What was shown is no longer in the log, as after an older backup was restored."""


@dataclass(eq=False, slots=True)
class Watcher:
    place: Place
    viewer: Viewer
    # None before the first snapshot, and after the watch has ended.
    version: int | None = None
    # That version's time. A restored game may reach the same number again, but not at the same time.
    at: int = 0
    catching_up: asyncio.Task[None] | None = None


@dataclass(eq=False, slots=True)
class _Channel:
    watchers: list[Watcher] = field(default_factory=list)
    subscription: Subscription | None = None
    latest: int = 0
    # The players whose connects and drops the game records.
    seated: tuple[str, ...] = ()


class Hub:
    def __init__(self, link: Link, bus: Bus, tasks: Tasks) -> None:
        self._link = link
        self._bus = bus
        self._tasks = tasks
        self._attendance = Attendance(bus, link.id, tasks, self._is_here)
        self._channels: dict[tuple[str, str], _Channel] = {}

    def __len__(self) -> int:
        return len(self._channels)

    async def watch(self, place: Place, viewer: Viewer, announce: bool = False) -> tuple[Watcher, rpc.Sight]:
        """The caller must pass the first sight on before it next waits, as later ones follow at once."""
        watcher = Watcher(place, viewer)
        try:
            channel = await self._add(watcher)
            update = _UPDATE.decode((await self._attendance.arrive(place, announce)).body)
        except BaseException as error:
            self.unwatch(watcher)
            if not isinstance(error, Refusal) or error.code is Code.UNAVAILABLE:
                self._attendance.doubt(place)
            raise
        sight = update.players[place.player]
        assert sight is not None
        watcher.version, watcher.at = update.version, update.at
        self._note(place, channel, update)
        if channel.latest > update.version:
            self._catch_up(watcher)
        return watcher, sight

    async def follow(self, place: Place, viewer: Viewer, version: int, at: int) -> Watcher:
        """Watch on from a snapshot that the viewer has. Whatever fails on the way is made good later."""
        watcher = Watcher(place, viewer, version, at)
        channel = await self._add(watcher)
        channel.seated += (place.player,)
        try:
            self._note(place, channel, _UPDATE.decode((await self._attendance.arrive(place, False)).body))
        except Refusal:
            self._attendance.doubt(place)
        else:
            await self.reach(watcher, channel.latest)
        return watcher

    def unwatch(self, watcher: Watcher) -> None:
        place, watcher.version = watcher.place, None
        channel = self._channels.get(place[:2])
        if channel is None or watcher not in channel.watchers:
            return
        channel.watchers.remove(watcher)
        metrics.SUBSCRIPTIONS.dec()
        if place.player in channel.seated and not self._is_here(place):
            self._attendance.doubt(place)
        if not channel.watchers:
            del self._channels[place[:2]]
            if channel.subscription:
                self._tasks.spawn(self._link.ignore(channel.subscription))

    async def reach(self, watcher: Watcher, version: int) -> None:
        """Try to show the watcher all up to a version, so that no answer gets ahead of its updates."""
        if watcher.version is not None and watcher.version < version:
            if channel := self._channels.get(watcher.place[:2]):
                channel.latest = max(channel.latest, version)
            await asyncio.wait([self._catch_up(watcher)])

    async def name_games(self, kind: str) -> None:
        """Tell every replica which games need their updates."""
        games = " ".join(game for of_kind, game in self._channels if of_kind == kind)
        await self._link.send(subjects.audience(kind), games.encode())

    async def check_versions(self, kind: str) -> None:
        """Finds what no later update has shown to be missing."""
        games = [game for of_kind, game in self._channels if of_kind == kind]
        for start in range(0, len(games), _CHECKED_AT_ONCE):
            page = games[start : start + _CHECKED_AT_ONCE]
            shown = [
                (channel, watcher, watcher.version, watcher.at)
                for game in page
                if (channel := self._channels.get((kind, game)))
                for watcher in channel.watchers
                if watcher.version is not None
            ]
            versions = _VERSIONS.decode(
                (await self._bus.ask(kind, rpc.ReadVersions(page), self._link.id)).body
            )
            for channel, watcher, before, before_at in shown:
                stored, stored_at = versions.get(watcher.place.game, (0, 0))
                if stored <= before and (stored, stored_at) != (before, before_at):
                    await self._rewind(channel, watcher, stored)
                elif watcher.version is not None and stored > watcher.version:
                    channel.latest = max(channel.latest, stored)
                    self._catch_up(watcher)

    async def _add(self, watcher: Watcher) -> _Channel:
        place = watcher.place
        channel = self._channels.setdefault(place[:2], _Channel())
        channel.watchers.append(watcher)
        metrics.SUBSCRIPTIONS.inc()
        if len(channel.watchers) == 1:
            subject = subjects.updates(place.kind, place.game)
            try:
                channel.subscription = await self._link.listen(
                    subject, partial(self._on_update, place, channel)
                )
            except (nats.errors.Error, OSError):
                self.unwatch(watcher)
                raise Refusal(Code.UNAVAILABLE, "NATS is out of reach.") from None
            await self._link.send(subjects.audience(place.kind), place.game.encode())
        return channel

    async def _on_update(self, game: Place, channel: _Channel, payload: bytes, _: Msg) -> None:
        update = _UPDATE.decode(payload)
        self._note(game, channel, update)
        for watcher in tuple(channel.watchers):
            if watcher.version is None or update.version < watcher.version:
                continue
            if update.after >= watcher.version:
                if not await self._show(watcher, update):
                    self._catch_up(watcher)
            elif (update.version, update.at) != (watcher.version, watcher.at):
                # A watcher is always at a command's end, so this command is of another history.
                await self._rewind(channel, watcher, update.version)

    async def _rewind(self, channel: _Channel, watcher: Watcher, stored: int) -> None:
        channel.latest = stored
        self.unwatch(watcher)
        await watcher.viewer.rewound()

    async def _show(self, watcher: Watcher, update: rpc.Update) -> bool:
        sight = update.players.get(watcher.place.player, update.spectators)
        if sight is None or update.after != watcher.version:
            return False
        watcher.version, watcher.at = update.version, update.at
        await watcher.viewer.show(sight)
        return True

    def _note(self, game: Place, channel: _Channel, update: rpc.Update) -> None:
        if update.version < channel.latest:
            return
        channel.latest, channel.seated = update.version, tuple(update.gateways)
        for player, gateways in update.gateways.items():
            watchers = [watcher for watcher in channel.watchers if watcher.place.player == player]
            is_arriving = any(watcher.version is None for watcher in watchers)
            if not is_arriving and bool(watchers) != (self._link.id in gateways):
                self._attendance.doubt(game._replace(player=player))

    def _is_here(self, place: Place) -> bool:
        channel = self._channels.get(place[:2])
        return channel is not None and any(watcher.place == place for watcher in channel.watchers)

    def _catch_up(self, watcher: Watcher) -> asyncio.Task[None]:
        watcher.catching_up = watcher.catching_up or self._tasks.spawn(self._fetch_missing(watcher))
        return watcher.catching_up

    async def _fetch_missing(self, watcher: Watcher) -> None:
        kind, game, player = place = watcher.place
        metrics.CATCH_UPS.inc()
        try:
            while (
                watcher.version is not None
                and watcher.version < (channel := self._channels[kind, game]).latest
            ):
                reply = await self._bus.ask(kind, rpc.CatchUp(game, player, watcher.version), game)
                if not (updates := _UPDATES.decode(reply.body)):
                    break
                for update in updates:
                    self._note(place, channel, update)
                    await self._show(watcher, update)
        except Refusal as refusal:
            # After a fault, the next check of versions tries again.
            if refusal.code.status < 500 and watcher.version is not None:
                self.unwatch(watcher)
                await watcher.viewer.shut_out(refusal)
        finally:
            watcher.catching_up = None
