"""The query strings of the HTTP routes."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from parlour_protocol.games import Status
from parlour_protocol.wire import Version, Wire

Word = Annotated[str, StringConstraints(min_length=1, max_length=200)]
# A time with no zone is UTC.
AwareTime = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]
Moment = AwareTime


class Query(Wire):
    """Values arrive as text. Other parameters, such as cache busters, are ignored."""

    model_config = ConfigDict(strict=False, extra="ignore")


class SnapshotQuery(Query):
    version: Annotated[Version, Field(ge=1)] | None = None


class CommandQuery(Query):
    expected_version: Version | None = None


class GameEventsQuery(Query):
    after: Version = 0
    limit: Annotated[int, Field(ge=1, le=10_000)] = 10_000


class PageQuery(Query):
    mine: bool = False
    cursor: Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")] | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class ListQuery(PageQuery):
    status: Status | None = None


class FeedQuery(Query):
    """`since` is inclusive and `until` exclusive. `type` may list several, with commas."""

    after: Annotated[int, Field(ge=0, lt=2**62)] = 0
    limit: Annotated[int, Field(ge=0, lt=2**62)] | None = None
    stream: Word | None = None
    type: Word | None = None
    since: AwareTime | None = None
    until: AwareTime | None = None
    follow: bool = False
