"""What a command needs from the operating system."""

import secrets

from parlour_engine.core.draft import Moment
from parlour_engine.runtime.repository import Order
from parlour_protocol.rpc import Claim

_OWN_COMMAND_MS = 5_000


def moment(now: int) -> Moment:
    fresh = secrets.token_bytes(40)
    return Moment(now, fresh[:32].hex(), int.from_bytes(fresh[32:]))


def unkeyed(now: int, actor: str | None = None, expires: int | None = None) -> Order:
    """For a command that follows from the state, and so is harmless to repeat."""
    claim = Claim(f"{now:012x}{secrets.token_hex(10)}", "")
    return Order(claim, actor, expires or now + _OWN_COMMAND_MS)
