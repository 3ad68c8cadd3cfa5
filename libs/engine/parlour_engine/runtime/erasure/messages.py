"""Erasing the JetStream messages of overwritten events. JetStream cannot change one, so they leave gaps."""

import time

from nats.errors import Error as NatsError
from sqlalchemy import text

from parlour_engine.runtime.background.relay import Relay
from parlour_engine.runtime.replica import Replica
from parlour_protocol.errors import Code, Refusal

_PUBLISHED = text(
    "SELECT position FROM erased_events WHERE player = :player AND is_published ORDER BY position"
)
_ABOUT_TO_ERASE = text("UPDATE erased_events SET sequence = :sequence WHERE position = :position")
_GONE = text(
    "UPDATE erased_events SET is_published = false WHERE position = :position AND player = :player"
    " AND marks IS NULL"
)


async def erase(replica: Replica, relay: Relay, player: str, until: float) -> bool:
    """Whether none is left. It stops soon after the time `until`."""
    database = replica.database
    positions = [position for (position,) in await database.run(_PUBLISHED, {"player": player})]
    # Until the relay has passed an event, it may yet publish what it read before the overwrite.
    if positions and await relay.reached() < positions[-1]:
        return False
    if positions and not relay.nats.is_up:
        raise Refusal(Code.UNAVAILABLE, "JetStream is out of reach.")
    previous = None
    for position in positions:
        try:
            message = await relay.stream.find(position, previous)
            if message and message.line != await replica.feed.line_at(position):
                # Recorded first: if this is the stream's last message, the relay resumes from the record.
                await database.run(_ABOUT_TO_ERASE, {"position": position, "sequence": message.sequence})
                await relay.stream.erase(message.sequence)
        except (NatsError, OSError) as error:
            raise Refusal(Code.UNAVAILABLE, f"JetStream did not erase a message: {error}") from None
        await database.run(_GONE, {"position": position, "player": player})
        previous = message or previous
        if time.monotonic() > until:
            return False
    return True
