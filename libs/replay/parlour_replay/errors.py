"""The errors that replaying raises."""

from parlour_engine.core.events import UnreadableEvent
from parlour_protocol.errors import Refusal

# Games do not validate their own events, so an altered one can raise any of these.
BAD_EVENT_ERRORS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    Refusal,
    StopIteration,
    TypeError,
    UnreadableEvent,
    ValueError,
)


class ReplayError(Exception):
    """The lines cannot be read, or do not hold what was asked for. The message names the cause."""


class Broken(ReplayError):
    """A stream is invalid at one event. `position` and `type` are None if that event cannot be read."""

    def __init__(self, stream: str, version: int, position: int | None, type: str | None, reason: str):
        where = "" if type is None else f" ({type}, position {position})"
        super().__init__(f"{stream}, version {version}{where}: {reason}.")
        self.version = version
        self.position = position
        self.type = type
        self.reason = reason


def describe_bad_event(error: Exception) -> str:
    if isinstance(error, UnreadableEvent | Refusal):
        return str(error).rstrip(".")
    return f"it does not fit the events before it ({type(error).__name__}: {str(error)[:200]})"
