"""When, and how often, to try again."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from parlour_client.errors import ParlourError

T = TypeVar("T")

# Subscriptions try for ever, and 2.0 ** 1024 is an error.
_MOST_DOUBLINGS = 64


@dataclass(frozen=True)
class Retries:
    """A retry policy with exponential backoff.

    Times are in seconds. The pause doubles each time, unless the server says how long to wait.
    """

    attempts: int = 8
    first_pause: float = 0.2
    # Longer than the gateway's default rate window, so that one pause outlasts it.
    longest_pause: float = 15
    timeout: float = 30

    def pause(self, attempt: int, retry_after: float | None = None) -> float:
        if retry_after is not None:
            return min(retry_after, self.longest_pause)
        doubled = self.first_pause * 2.0 ** min(attempt - 1, _MOST_DOUBLINGS)
        # Jitter keeps the callers that one outage hit from all coming back at once.
        return min(doubled, self.longest_pause) * random.uniform(0.5, 1)

    async def run(self, attempt: Callable[[], Awaitable[T]], key: str | None = None) -> T:
        """Calls `attempt` until it succeeds or may not be retried.

        The last failure is raised, and carries `key`.
        """
        made = 0
        while True:
            made += 1
            try:
                return await attempt()
            except ParlourError as failure:
                failure.key = key
                if made >= self.attempts or not failure.may_pass or self._outlasts_attempts(failure):
                    raise
                await asyncio.sleep(self.pause(made, failure.retry_after))

    def _outlasts_attempts(self, failure: ParlourError) -> bool:
        """Whether a quota will still be used up at the last attempt."""
        patience = self.attempts * self.longest_pause
        return failure.code == "RATE_LIMITED" and (failure.retry_after or 0) > patience
