"""Idempotency keys, as they are stored."""

import hashlib
import secrets

from parlour_process.clock import local_ms
from parlour_protocol.rpc import Claim


def claim(player_id: str, key: str | None, *request: bytes) -> Claim:
    """`request` is all that makes this request the same as another."""
    if key is None:
        # Only this gateway's own retries will use it. Keys in order of time keep the index's writes together.
        return Claim(f"{local_ms():012x}{secrets.token_hex(10)}", "")
    name = _digest(player_id.encode(), key.encode(errors="surrogateescape"))
    # Salted, or whoever reads a stored fingerprint could try out guesses at the request.
    return Claim(name[:32], _digest(name.encode(), *request)[:16])


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(len(part).to_bytes(4) + part for part in parts)).hexdigest()
