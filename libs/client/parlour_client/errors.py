"""The one exception that the client raises for a request that failed."""

# No server sends these codes.
UNREACHABLE = "UNREACHABLE"
BAD_ANSWER = "BAD_ANSWER"


class ParlourError(Exception):
    """`code` is text, as a newer server may have codes that this client lacks.

    `status` is None if no answer came. After `UNAVAILABLE` or `UNREACHABLE` a change may or may not have been
    made: send it again with this `key`.
    """

    def __init__(self, code: str, message: str, status: int | None = None, key: str | None = None) -> None:
        super().__init__(code, message, status, key)
        self.code = code
        self.message = message
        self.status = status
        self.key = key

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
