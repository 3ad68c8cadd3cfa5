"""The one exception that the client raises for a request that failed."""

# No server sends these codes.
UNREACHABLE = "UNREACHABLE"
BAD_ANSWER = "BAD_ANSWER"
REWOUND = "REWOUND"

# A proxy reports a lost connection as 502 or 504.
_RETRYABLE_STATUSES = (429, 502, 503, 504)
_RETRYABLE_CODES = (UNREACHABLE, "UNAVAILABLE", "RATE_LIMITED")


class ParlourError(Exception):
    """A failed request. `code` is text, as a newer server may have codes that this client lacks.

    `status` is None with no HTTP answer. After `UNAVAILABLE` or `UNREACHABLE` a change may or may not have
    been made: send it again with this `key`.
    """

    def __init__(self, code: str, message: str, status: int | None = None, key: str | None = None) -> None:
        super().__init__(code, message, status, key)
        self.code = code
        self.message = message
        self.status = status
        self.key = key
        self.retry_after: float | None = None

    @property
    def may_pass(self) -> bool:
        """Whether the same request is worth sending again."""
        return self.code in _RETRYABLE_CODES or self.status in _RETRYABLE_STATUSES

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
