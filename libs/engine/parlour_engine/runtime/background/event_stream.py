"""A service's JetStream stream: creating it, applying the operator's settings, and finding messages."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec
import structlog
from nats.js import JetStreamContext
from nats.js.api import RetentionPolicy, StorageType, StreamConfig, StreamInfo
from nats.js.errors import APIError, NotFoundError

from parlour_engine.runtime.settings import ServiceSettings
from parlour_process.nats_connection import NatsConnection
from parlour_protocol import subjects

log = structlog.get_logger()

_ANSWER_SECONDS = 5
_CLUSTER_REPLICAS = 3


class StreamEnd(NamedTuple):
    last_sequence: int
    # None if there is no message with that number.
    last_message: bytes | None
    is_empty: bool
    # Whether its retention can remove even its last message.
    discards_messages: bool


class Message(NamedTuple):
    sequence: int
    position: int
    line: bytes


class _Positioned(msgspec.Struct):
    position: int


def position_in(line: bytes) -> int:
    """0 for a message that is no line of the feed."""
    try:
        return msgspec.json.decode(line, type=_Positioned).position
    except msgspec.DecodeError:
        return 0


class EventStream:
    def __init__(self, service: str, settings: ServiceSettings, nats: NatsConnection) -> None:
        self.name = subjects.event_stream(service)
        self._subjects = subjects.events(service, ">")
        self._settings = settings
        self._nats = nats
        self._last_refusal = ""

    @property
    def jetstream(self) -> JetStreamContext:
        return self._nats.client.jetstream(timeout=_ANSWER_SECONDS)

    async def open(self) -> StreamEnd:
        """Creates the stream if it is missing."""
        try:
            info = await self.jetstream.stream_info(self.name)
        except NotFoundError:
            # The expected sequence keeps repeats out. A long window would only hold up a refill.
            config = StreamConfig(
                self.name, subjects=[self._subjects], storage=StorageType.FILE, duplicate_window=1
            )
            info = await self._create(config)
            log.info("stream created", stream=self.name)
        await self._apply_settings(info)
        state, last = info.state, None
        if state.messages:
            with suppress(NotFoundError):
                last = (await self.jetstream.get_msg(self.name, state.last_seq)).data or b""
        discards = bool(info.config.max_age) or info.config.retention != RetentionPolicy.LIMITS
        return StreamEnd(state.last_seq, last, not state.messages, discards)

    async def last_sequence(self) -> int:
        return (await self.jetstream.stream_info(self.name)).state.last_seq

    async def find(self, position: int, after: Message | None, last_sequence: int) -> Message | None:
        """The message for a position in the log, if the stream has it. `after` is any earlier one.

        A binary search. Every other probe supposes that positions have no gap, and is usually right.
        """
        low, high = after.sequence + 1 if after else 1, last_sequence
        near, is_guessing = after, True
        while low <= high:
            guess = near.sequence + position - near.position if near else 0
            probe = guess if is_guessing and low <= guess <= high else (low + high) // 2
            found, is_guessing = await self._first_from(probe), not is_guessing
            if found and found.position == position:
                return found
            if found and found.position < position:
                low = found.sequence + 1
            else:
                high = probe - 1
            near = found or near
        return None

    async def erase(self, sequence: int) -> None:
        """The server overwrites the message's bytes, and leaves a gap in the sequence numbers."""
        try:
            await self.jetstream.delete_msg(self.name, sequence)
        except APIError:
            # Another replica, or retention, may have come first.
            if (found := await self._first_from(sequence)) and found.sequence == sequence:
                raise

    async def purge(self) -> None:
        await self.jetstream.purge_stream(self.name)

    async def mark_refill(self, after_sequence: int) -> None:
        """Tells consumers, who cannot go by the first sequence number once retention moves it."""
        description = f"refilled-after-{after_sequence}"
        config = (await self.jetstream.stream_info(self.name)).config
        if config.description != description:
            await self._update(config, {"description": description})

    async def _first_from(self, sequence: int) -> Message | None:
        try:
            found = await self.jetstream.get_msg(self.name, sequence, self._subjects, next=True)
        except NotFoundError:
            return None
        line = found.data or b""
        return Message(found.seq or 0, position_in(line), line)

    async def _create(self, config: StreamConfig) -> StreamInfo:
        """A server that is not in a cluster refuses more than one copy."""
        with suppress(APIError):
            copies = self._settings.stream_replicas or _CLUSTER_REPLICAS
            return await self.jetstream.add_stream(replace(config, num_replicas=copies))
        return await self.jetstream.add_stream(config)

    async def _apply_settings(self, info: StreamInfo) -> None:
        settings, config = self._settings, info.config
        is_lone_copy = bool(info.cluster and info.cluster.name) and config.num_replicas == 1
        wanted: dict[str, Any] = {
            "max_bytes": settings.stream_max_bytes,
            "max_age": settings.stream_max_age_seconds,
            "num_replicas": settings.stream_replicas or (_CLUSTER_REPLICAS if is_lone_copy else None),
        }
        changes = {
            name: value for name, value in wanted.items() if value not in (None, getattr(config, name))
        }
        if changes:
            await self._update(config, changes)

    async def _update(self, config: StreamConfig, changes: dict[str, Any]) -> None:
        """The relay goes on if they are refused, as when a cluster has too few servers for the copies."""
        try:
            await self.jetstream.update_stream(replace(config, **changes))
            log.info("stream settings changed", stream=self.name, **changes)
        except (APIError, TimeoutError) as error:
            if str(error) != self._last_refusal:
                log.warning("stream settings refused", stream=self.name, error=str(error), **changes)
            self._last_refusal = str(error)
