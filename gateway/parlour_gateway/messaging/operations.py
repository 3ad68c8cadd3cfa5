"""Building the operations that change something, each with its idempotency key.

`game` must have been checked. Options and commands are checked by the service.
"""

import hashlib
import secrets
from typing import Any

from parlour_gateway.http.strict_json import canonical
from parlour_process.clock import local_ms
from parlour_protocol import rpc


def create(
    player: rpc.Player, options: dict[str, Any], key: str | None, quick_match: bool = False
) -> rpc.Create:
    body = canonical(options)
    stored_key = idempotency_key(player.id, key, b"match" if quick_match else b"create", body)
    return rpc.Create(player, stored_key, body, quick_match)


def act(
    game: str,
    player: rpc.Player,
    command: dict[str, Any],
    key: str | None,
    expected_version: int | None = None,
) -> rpc.Act:
    body = canonical(command)
    return rpc.Act(
        game, player, idempotency_key(player.id, key, b"act", game.encode(), body), body, expected_version
    )


def idempotency_key(player_id: str, key: str | None, *request: bytes) -> rpc.IdempotencyKey:
    """The stored form of a client's key. Two requests are the same if all of `request` is."""
    if key is None:
        # Only this gateway's own retries will use it. Keys in order of time keep the index's writes together.
        return rpc.IdempotencyKey(f"{local_ms():012x}{secrets.token_hex(10)}", "")
    name = _digest(player_id.encode(), key.encode(errors="surrogateescape"))
    # Salted, or whoever reads a stored fingerprint could try out guesses at the request.
    return rpc.IdempotencyKey(name[:32], _digest(name.encode(), *request)[:16])


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(len(part).to_bytes(4) + part for part in parts)).hexdigest()
