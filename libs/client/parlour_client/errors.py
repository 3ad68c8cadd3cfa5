"""The one exception that the client raises for a request that failed."""

# No server sends these codes.
UNREACHABLE = "UNREACHABLE"
BAD_ANSWER = "BAD_ANSWER"
REWOUND = "REWOUND"

# 502 and 504 are how a proxy tells of a lost connection.
_PASSING_STATUSES = (429, 502, 503, 504)
_PASSING_CODES = (UNREACHABLE, "UNAVAILABLE", "RATE_LIMITED")


class ParlourError(Exception):
    """`code` is text, as a newer server may have codes that this client lacks.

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
        return self.code in _PASSING_CODES or self.status in _PASSING_STATUSES

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
