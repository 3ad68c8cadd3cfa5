"""The description of one HTTP route."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from parlour_gateway.specs.schemas import Json
from parlour_protocol.queries import Query

JSON = "application/json"
NDJSON = "application/x-ndjson"
CSV = "text/csv"


class Access(Enum):
    """The tokens that a route accepts. The empty name means that it needs none."""

    # Not an empty tuple, which the Enum of Python 3.11.2 replaces with a bare object.
    OPEN = None
    READER = ("", "guest")
    PLAYER = ("guest",)
    EDITOR = ("guest", "admin")
    ANALYST = ("analyst", "admin")
    ADMIN = ("admin",)


@dataclass(frozen=True)
class Route:
    """An OpenAPI operation.

    `body` and `response` are a type, for JSON, or else a map from media type to type.
    """

    name: str
    method: str
    path: str
    summary: str
    response: Any = None
    status: int = 200
    access: Access = Access.OPEN
    body: Any = None
    example: Json | None = None
    query: type[Query] | None = None
    # The type of each path parameter.
    path_params: Mapping[str, Any] = field(default_factory=dict)
    idempotent: bool = False
    # Error statuses besides those that follow from the fields above.
    extra_errors: tuple[int, ...] = (429, 503)
    # Other statuses whose body is `response`.
    extra_statuses: tuple[int, ...] = ()
    description: str = ""

    @property
    def error_statuses(self) -> list[int]:
        statuses = {*self.extra_errors, 500}
        if self.query or self.body or self.idempotent:
            statuses.add(400)
        if self.access is not Access.OPEN:
            statuses |= {401, 403, 429}
        if self.path_params:
            statuses.add(404)
        if self.idempotent:
            statuses.add(409)
        if self.body:
            statuses.add(413)
        return sorted(statuses)
