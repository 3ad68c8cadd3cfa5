"""Erasing the JetStream messages of overwritten events. JetStream cannot change one, so they leave gaps."""

import hashlib
import time
from collections.abc import Sequence

from nats.errors import Error as NatsError
from sqlalchemy import text

from parlour_engine.runtime.background.event_stream import EventStream
from parlour_engine.runtime.background.relay import Relay
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.database import Database
from parlour_protocol.errors import Code, Refusal

_AT_ONCE = 500

_PUBLISHED = text(
    "SELECT position, sha256(convert_to(line, 'UTF8')) FROM erased_events JOIN feed USING (position)"
    f" WHERE player = :player AND is_published ORDER BY position LIMIT {_AT_ONCE}"
)
_ERASING_LAST = text("UPDATE erased_events SET sequence = :sequence WHERE position = :position")
_GONE = text(
    "UPDATE erased_events SET is_published = false WHERE player = :player AND position = ANY(:positions)"
)


async def erase(replica: Replica, relay: Relay, player: str, until: float) -> bool:
    """Whether none is left. It stops soon after the time `until`."""
    while published := await replica.database.run(_PUBLISHED, {"player": player}):
        # Until the relay has passed an event, it may yet publish what it read before the overwrite.
        if await relay.reached() < published[-1].position:
            return False
        if not relay.nats.is_up:
            raise Refusal(Code.UNAVAILABLE, "JetStream is out of reach.")
        try:
            gone = await _erase_some(replica.database, relay.stream, published, until)
        except (NatsError, OSError) as error:
            raise Refusal(Code.UNAVAILABLE, f"JetStream did not erase a message: {error}") from None
        await replica.database.run(_GONE, {"player": player, "positions": gone})
        if time.monotonic() > until:
            return False
    return True


async def _erase_some(
    database: Database, stream: EventStream, published: Sequence[tuple[int, bytes]], until: float
) -> list[int]:
    """Gives the positions that it has dealt with. A message that was published after the overwrite stays."""
    last_sequence, previous, gone = await stream.last_sequence(), None, []
    for position, digest in published:
        message = await stream.find(position, previous, last_sequence)
        if message and hashlib.sha256(message.line).digest() != digest:
            if message.sequence == last_sequence:  # The relay resumes from this record instead.
                await database.run(_ERASING_LAST, {"position": position, "sequence": last_sequence})
            await stream.erase(message.sequence)
        previous = message or previous
        gone.append(position)
        if time.monotonic() > until:
            break
    return gone
