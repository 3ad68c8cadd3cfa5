"""Whom the request that is being served is charged to."""

from contextvars import ContextVar

# Set by a gateway, and carried to the service. With None, as for an admin, the request has no quota.
charged_address: ContextVar[str | None] = ContextVar("charged_address", default=None)
