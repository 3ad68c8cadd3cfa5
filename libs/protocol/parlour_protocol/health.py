"""What `/healthz` and `/readyz` answer."""

from typing import Literal, Self

from parlour_protocol.wire import Omittable, Wire


class Liveness(Wire):
    status: Literal["ok"] = "ok"


class Readiness(Wire):
    """When it is not ready, it is also an ordinary error body."""

    ready: bool
    missing: list[str]
    replicas: dict[str, int]
    error: Omittable[str] = None
    code: Omittable[str] = None

    @classmethod
    def of(cls, missing: list[str], replicas: dict[str, int]) -> Self:
        if not missing:
            return cls(ready=True, missing=[], replicas=replicas)
        error = f"No answer from: {', '.join(missing)}."
        return cls(ready=False, missing=missing, replicas=replicas, error=error, code="UNAVAILABLE")
