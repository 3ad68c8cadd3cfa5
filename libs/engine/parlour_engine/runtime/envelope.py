"""What travels with every command."""

import secrets

from msgspec import Struct, field

from parlour_process.caller import charged_address
from parlour_protocol.rpc import IdempotencyKey

_SYSTEM_COMMAND_MS = 5_000


class CommandEnvelope(Struct, frozen=True):
    """A command's idempotency key, the player who sent it, and the time after which it must not be stored."""

    key: IdempotencyKey
    actor: str | None
    expires: int
    # The address whose quotas it counts against.
    address: str | None = field(default_factory=charged_address.get)

    @property
    def command_id(self) -> str:
        return f"{self.key.value}.{self.key.fingerprint}"


def system_command(now: int, actor: str | None = None, expires: int | None = None) -> CommandEnvelope:
    """The envelope for the server's own step. Such a step follows from the state, so any new key will do."""
    key = IdempotencyKey(f"{now:012x}{secrets.token_hex(10)}", "")
    return CommandEnvelope(key, actor, expires or now + _SYSTEM_COMMAND_MS, address=None)
