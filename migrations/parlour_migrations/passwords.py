"""Passwords in the form that Postgres stores, so that the password itself is in no statement or log."""

import base64
import hashlib
import hmac
import secrets

# Postgres's own default.
_ITERATIONS = 4096


def is_plain(password: str) -> bool:
    """Clients normalise any other text before hashing it, and they do not all agree on how."""
    return password.isascii() and password.isprintable()


def verifier(password: str) -> str:
    """SCRAM-SHA-256, with a new salt."""
    salt = secrets.token_bytes(16)
    salted = hashlib.pbkdf2_hmac("sha256", password.encode("ascii"), salt, _ITERATIONS)
    stored_key = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    server_key = hmac.digest(salted, b"Server Key", "sha256")
    return f"SCRAM-SHA-256${_ITERATIONS}:{_base64(salt)}${_base64(stored_key)}:{_base64(server_key)}"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
