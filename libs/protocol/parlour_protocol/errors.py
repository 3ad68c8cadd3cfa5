"""Stable error codes, and the one exception that carries them."""

from enum import StrEnum
from typing import Self

from pydantic import ValidationError


class Code(StrEnum):
    """An error's name on the wire, with the HTTP status that goes with it."""

    status: int
    # A code added after format 1 names one of that format's, which older gateways give in its place.
    fallback: str | None

    def __new__(cls, name: str, status: int = 500, fallback: str | None = None) -> Self:
        code = str.__new__(cls, name)
        code._value_ = name
        code.status = status
        code.fallback = fallback
        return code

    INVALID_JSON = "INVALID_JSON", 400
    VALIDATION_ERROR = "VALIDATION_ERROR", 400
    UNREADABLE_FILE = "UNREADABLE_FILE", 400
    UNAUTHORIZED = "UNAUTHORIZED", 401
    FORBIDDEN = "FORBIDDEN", 403
    BANNED = "BANNED", 403, "FORBIDDEN"
    NOT_SEATED = "NOT_SEATED", 403
    NOT_FOUND = "NOT_FOUND", 404
    GAME_NOT_FOUND = "GAME_NOT_FOUND", 404
    BOARD_NOT_FOUND = "BOARD_NOT_FOUND", 404
    VERSION_NOT_FOUND = "VERSION_NOT_FOUND", 404
    METHOD_NOT_ALLOWED = "METHOD_NOT_ALLOWED", 405
    VERSION_CONFLICT = "VERSION_CONFLICT", 409
    KEY_REUSED = "KEY_REUSED", 409
    USERNAME_TAKEN = "USERNAME_TAKEN", 409, "VALIDATION_ERROR"
    POSITION_UNKNOWN = "POSITION_UNKNOWN", 409
    IMPORT_CONFLICT = "IMPORT_CONFLICT", 409
    ROOM_FULL = "ROOM_FULL", 409
    GAME_NOT_STARTED = "GAME_NOT_STARTED", 409
    GAME_OVER = "GAME_OVER", 409
    NOT_YOUR_TURN = "NOT_YOUR_TURN", 409
    INVALID_MOVE = "INVALID_MOVE", 409
    INVALID_CARD = "INVALID_CARD", 409
    INVALID_MARBLE = "INVALID_MARBLE", 409
    TOO_DENSE = "TOO_DENSE", 409
    BOARD_CONFLICT = "BOARD_CONFLICT", 409
    BOARD_UNPLAYABLE = "BOARD_UNPLAYABLE", 409
    TOO_LARGE = "TOO_LARGE", 413
    RATE_LIMITED = "RATE_LIMITED", 429
    TOO_MANY_SUBSCRIPTIONS = "TOO_MANY_SUBSCRIPTIONS", 429
    INTERNAL_ERROR = "INTERNAL_ERROR", 500
    UNAVAILABLE = "UNAVAILABLE", 503
    # Jackaroo's room protocol alone has these.
    ROOM_NOT_FOUND = "ROOM_NOT_FOUND", 404
    NOT_IN_ROOM = "NOT_IN_ROOM", 409
    SESSION_EXPIRED = "SESSION_EXPIRED", 401


class Refusal(Exception):
    """An error to send to the caller. The caller sees its message, so that must hold no secret."""

    def __init__(self, code: Code, message: str, retry_after: int | None = None) -> None:
        super().__init__(code, message, retry_after)
        self.code = code
        self.message = message
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def internal_error() -> Refusal:
    return Refusal(Code.INTERNAL_ERROR, "Something went wrong on the server, and has been logged.")


def malformed(error: ValidationError, what: str) -> Refusal:
    """Name the first few fields at fault, without repeating the values sent."""
    faults = []
    for fault in error.errors(include_url=False, include_input=False)[:3]:
        field = ".".join(str(step) for step in fault["loc"])[:80]
        text = fault["msg"].removeprefix("Value error, ")[:400]
        if fault.get("ctx", {}).get("pattern") == r"\S":
            text = "must not be blank"
        faults.append(f"{field}: {text}" if field else text)
    return Refusal(Code.VALIDATION_ERROR, f"Invalid {what}: {'; '.join(faults)}.")
