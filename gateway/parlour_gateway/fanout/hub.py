"""Fanning updates out to subscribers, each in order and with no gap."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

import msgspec
from nats.aio.msg import Msg

from parlour_gateway import metrics
from parlour_gateway.fanout import missed
from parlour_gateway.fanout.presence import PresenceReporter, SubscriptionKey
from parlour_gateway.messaging.rpc_client import RpcClient
from parlour_process.nats_connection import NatsConnection, Subscription
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal

CHECK_SECONDS = 2
_CHECKED_AT_ONCE = 2_000

_UPDATE = msgspec.msgpack.Decoder(rpc.Update)
_VERSIONS = msgspec.msgpack.Decoder(dict[str, tuple[int, int]])


class Viewer(Protocol):
    """Receives one game's updates for a socket. None of these methods may wait for the client."""

    async def show(self, seen: rpc.ViewerUpdate, version: int, after_gap: bool) -> None:
        """With `after_gap`, a published update has been missed, and this one makes it good."""

    async def watch_refused(self, refusal: Refusal) -> None:
        """The subscription has ended, because this player may no longer watch the game."""

    async def rewound(self) -> None:
        """What was shown is no longer in the log, as after an older backup was restored."""


@dataclass(eq=False, slots=True)
class Watcher:
    """One subscription, and the version that it has been shown."""

    key: SubscriptionKey
    viewer: Viewer
    # None before the first snapshot, and after the watch has ended.
    version: int | None = None
    # That version's time. A restored game may reach the same number again, but not at the same time.
    at: int = 0
    has_gap: bool = False
    catching_up: asyncio.Task[None] | None = None


@dataclass(eq=False, slots=True)
class _Channel:
    """A game's watchers on this gateway, who share one NATS subscription."""

    watchers: list[Watcher] = field(default_factory=list)
    subscription: Subscription | None = None
    latest: int = 0
    # The players whose connects and drops the game records.
    seated: tuple[str, ...] = ()
    # The requests for missed updates that are under way, by player and version.
    fetching: dict[tuple[str, int], asyncio.Task[list[rpc.Update] | Refusal]] = field(default_factory=dict)


class Hub:
    def __init__(self, nats: NatsConnection, rpc_client: RpcClient, tasks: Tasks) -> None:
        self._nats = nats
        self._rpc_client = rpc_client
        self._tasks = tasks
        self._presence = PresenceReporter(rpc_client, nats.id, tasks, self._is_here)
        self._channels: dict[tuple[str, str], _Channel] = {}

    def __len__(self) -> int:
        return len(self._channels)

    async def watch(
        self, key: SubscriptionKey, viewer: Viewer, announce: bool = False, after: int | None = None
    ) -> tuple[Watcher, rpc.ViewerUpdate]:
        """Subscribe, and get the present snapshot; with `after`, also the events since that version.

        From a long way behind, it is the snapshot that the first page of those events leads to.

        Send that before the next await, as updates follow at once.
        """
        watcher = Watcher(key, viewer)
        try:
            channel = await self._add(watcher)
            update = _UPDATE.decode((await self._presence.report_arrival(key, announce)).body)
            self._record_update(key, channel, update)
            if after is not None and after != update.version:
                update = await missed.one_update_after(self._rpc_client, key, after)
        except BaseException as error:
            self.unwatch(watcher)
            if not isinstance(error, Refusal) or error.code is Code.UNAVAILABLE:
                self._presence.report_again(key)
            raise
        seen = update.players[key.player]
        assert seen is not None
        watcher.version, watcher.at = update.version, update.at
        if channel.latest > update.version:
            self._catch_up(watcher)
        return watcher, seen

    async def follow(self, key: SubscriptionKey, viewer: Viewer, version: int, at: int) -> Watcher:
        """Subscribe from a snapshot that the viewer already has.

        If a request fails, a later check catches up.
        """
        watcher = Watcher(key, viewer, version, at)
        channel = await self._add(watcher)
        channel.seated += (key.player,)
        try:
            self._record_update(
                key, channel, _UPDATE.decode((await self._presence.report_arrival(key, False)).body)
            )
        except Refusal:
            self._presence.report_again(key)
        else:
            await self.reach(watcher, channel.latest)
        return watcher

    def unwatch(self, watcher: Watcher) -> None:
        key, watcher.version = watcher.key, None
        channel = self._channels.get(key[:2])
        if channel is None or watcher not in channel.watchers:
            return
        channel.watchers.remove(watcher)
        metrics.SUBSCRIPTIONS.dec()
        if key.player in channel.seated and not self._is_here(key):
            self._presence.report_again(key)
        if not channel.watchers:
            del self._channels[key[:2]]
            if channel.subscription:
                self._tasks.spawn(self._nats.unsubscribe(channel.subscription))

    async def reach(self, watcher: Watcher, version: int) -> None:
        """Send the watcher its updates up to a version, if possible, so that no reply gets ahead of them."""
        if watcher.version is not None and watcher.version < version:
            if channel := self._channels.get(watcher.key[:2]):
                channel.latest = max(channel.latest, version)
            await asyncio.wait([self._catch_up(watcher, is_gap=True)])

    async def list_watched_games(self, kind: str) -> None:
        """Tell every replica which games need their updates."""
        games = " ".join(game for of_kind, game in self._channels if of_kind == kind)
        await self._nats.send(subjects.watched_games(kind), games.encode())

    async def check_versions(self, kind: str) -> None:
        """Compare watched games with the store, which finds a lost update that no later one has revealed."""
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
                (await self._rpc_client.call(kind, rpc.ReadVersions(page), self._nats.id)).body
            )
            for channel, watcher, before, before_at in shown:
                stored, stored_at = versions.get(watcher.key.game, (0, 0))
                if stored <= before and (stored, stored_at) != (before, before_at):
                    await self._rewind(channel, watcher, stored)
                elif watcher.version is not None and stored > watcher.version:
                    channel.latest = max(channel.latest, stored)
                    self._catch_up(watcher, is_gap=True)

    async def _add(self, watcher: Watcher) -> _Channel:
        key = watcher.key
        channel = self._channels.setdefault(key[:2], _Channel())
        channel.watchers.append(watcher)
        metrics.SUBSCRIPTIONS.inc()
        if len(channel.watchers) == 1:
            subject = subjects.updates(key.kind, key.game)
            channel.subscription = await self._nats.subscribe(subject, partial(self._on_update, key, channel))
            await self._nats.send(subjects.watched_games(key.kind), key.game.encode())
        return channel

    async def _on_update(self, game: SubscriptionKey, channel: _Channel, payload: bytes, _: Msg) -> None:
        update = _UPDATE.decode(payload)
        self._record_update(game, channel, update)
        for watcher in tuple(channel.watchers):
            if watcher.version is None or update.version < watcher.version:
                continue
            if update.after >= watcher.version:
                if not await self._show(watcher, update):
                    self._catch_up(watcher, is_gap=update.after > watcher.version)
            elif (update.version, update.at) != (watcher.version, watcher.at):
                # A watcher is always at a command's end, so a restore has replaced what it was shown.
                await self._rewind(channel, watcher, update.version)

    async def _rewind(self, channel: _Channel, watcher: Watcher, stored: int) -> None:
        channel.latest = stored
        self.unwatch(watcher)
        await watcher.viewer.rewound()

    async def _show(self, watcher: Watcher, update: rpc.Update) -> bool:
        seen = update.players.get(watcher.key.player, update.spectators)
        if seen is None or update.after != watcher.version:
            return False
        watcher.version, watcher.at = update.version, update.at
        after_gap, watcher.has_gap = watcher.has_gap, False
        await watcher.viewer.show(seen, update.version, after_gap)
        return True

    def _record_update(self, game: SubscriptionKey, channel: _Channel, update: rpc.Update) -> None:
        if update.version < channel.latest:
            return
        channel.latest, channel.seated = update.version, tuple(update.gateways)
        for player, gateways in update.gateways.items():
            watchers = [watcher for watcher in channel.watchers if watcher.key.player == player]
            is_arriving = any(watcher.version is None for watcher in watchers)
            if not is_arriving and bool(watchers) != (self._nats.id in gateways):
                self._presence.report_again(game._replace(player=player))

    def _is_here(self, key: SubscriptionKey) -> bool:
        channel = self._channels.get(key[:2])
        return channel is not None and any(watcher.key == key for watcher in channel.watchers)

    def _catch_up(self, watcher: Watcher, is_gap: bool = False) -> asyncio.Task[None]:
        if watcher.catching_up is None:
            watcher.has_gap |= is_gap
            watcher.catching_up = self._tasks.spawn(self._fetch_missing(watcher))
        return watcher.catching_up

    async def _fetch_missing(self, watcher: Watcher) -> None:
        key = watcher.key
        try:
            while (
                watcher.version is not None and watcher.version < (channel := self._channels[key[:2]]).latest
            ):
                # The spectators of a game share one request. Its answer says who is not one of them.
                if len(channel.watchers) > 1 and key.player not in channel.seated:
                    try:
                        if await self._advance(channel, watcher, rpc.ANY_SPECTATOR):
                            continue
                    except Refusal as refusal:
                        if refusal.code is not Code.FORBIDDEN:
                            raise
                if not await self._advance(channel, watcher, key.player):
                    break
        except Refusal as refusal:
            # After a fault, the next check of versions tries again.
            if refusal.code.status < 500 and watcher.version is not None:
                self.unwatch(watcher)
                await watcher.viewer.watch_refused(refusal)
        finally:
            watcher.catching_up = None

    async def _advance(self, channel: _Channel, watcher: Watcher, player: str) -> bool:
        """Show the watcher what this player has missed since the same version. Says whether it moved on."""
        if (before := watcher.version) is None:
            return False
        if (player, before) not in channel.fetching:
            request = self._fetch(watcher.key._replace(player=player), channel, before)
            channel.fetching[player, before] = self._tasks.spawn(request)
        answer = await asyncio.shield(channel.fetching[player, before])
        if isinstance(answer, Refusal):
            raise Refusal(answer.code, answer.message)
        for update in answer:
            await self._show(watcher, update)
        return watcher.version != before

    async def _fetch(self, key: SubscriptionKey, channel: _Channel, after: int) -> list[rpc.Update] | Refusal:
        try:
            updates = await missed.updates_after(self._rpc_client, key, after)
        except Refusal as refusal:
            return refusal
        finally:
            del channel.fetching[key.player, after]
        for update in updates:
            self._record_update(key, channel, update)
        return updates
