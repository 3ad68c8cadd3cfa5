"""What is said of one HTTP route."""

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
    """The tokens that will do. The empty name is no token at all."""

    # Not an empty tuple, which the Enum of Python 3.11.2 replaces with a bare object.
    OPEN = None
    READER = ("", "guest")
    PLAYER = ("guest",)
    EDITOR = ("guest", "admin")
    ANALYST = ("analyst", "admin")
    ADMIN = ("admin",)


@dataclass(frozen=True)
class Route:
    """`body` and `answer` are a type, for JSON, or else a map from media type to type."""

    name: str
    method: str
    path: str
    summary: str
    answer: Any = None
    status: int = 200
    access: Access = Access.OPEN
    body: Any = None
    example: Json | None = None
    query: type[Query] | None = None
    # The type of each part of the path.
    parts: Mapping[str, Any] = field(default_factory=dict)
    keyed: bool = False
    # Error statuses besides those that follow from the fields above.
    refusals: tuple[int, ...] = (429, 503)
    # Other statuses whose body is `answer`.
    also: tuple[int, ...] = ()
    note: str = ""

    @property
    def error_statuses(self) -> list[int]:
        statuses = {*self.refusals, 500}
        if self.query or self.body or self.keyed:
            statuses.add(400)
        if self.access is not Access.OPEN:
            statuses |= {401, 403, 429}
        if self.parts:
            statuses.add(404)
        if self.keyed:
            statuses.add(409)
        if self.body:
            statuses.add(413)
        return sorted(statuses)
