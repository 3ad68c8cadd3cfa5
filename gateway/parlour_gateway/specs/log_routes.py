"""The routes over the whole log, and those about the gateway itself."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from parlour_gateway.routes.stats import BOARD, PLAYER
from parlour_gateway.specs.route import NDJSON, Access, Route
from parlour_gateway.specs.schemas import Json
from parlour_protocol.health import Liveness, Readiness
from parlour_protocol.log import FeedLine, ImportReport, ProjectionStatus
from parlour_protocol.minesweeper import Level
from parlour_protocol.queries import FeedQuery
from parlour_protocol.services import SERVICES
from parlour_protocol.stats import BoardTotals, Leaderboard, LeaderboardQuery, PlayerRecord, WinRates

_SERVICE: Any = Literal[SERVICES]


def stats() -> Iterator[Route]:
    yield Route(
        "read_leaderboard",
        "GET",
        "/api/v1/leaderboards/minesweeper/{level}",
        "Read the fastest wins",
        Leaderboard,
        query=LeaderboardQuery,
        path_params={"level": Level},
    )
    yield Route(
        "read_record",
        "GET",
        "/api/v1/players/{player_id}/record",
        "Read a player's record",
        PlayerRecord,
        access=Access.READER,
        path_params={"player_id": Annotated[str, Field(pattern=f"^(me|{PLAYER.pattern})$", examples=["me"])]},
    )
    yield Route(
        "read_win_rates",
        "GET",
        "/api/v1/stats/{kind}/wins",
        "Read win rates by seat",
        WinRates,
        path_params={"kind": _SERVICE},
    )
    yield Route(
        "read_board_totals",
        "GET",
        "/api/v1/stats/boards/{board}/squares",
        "Read landings and rents",
        BoardTotals,
        path_params={"board": Annotated[str, Field(pattern=f"^({BOARD.pattern})$", examples=["classic"])]},
    )


def log() -> Iterator[Route]:
    route = partial(Route, path_params={"service": _SERVICE}, access=Access.ANALYST, extra_errors=(409, 503))
    feed, projections = "/api/v1/events/{service}", "/api/v1/projections/{service}"
    yield route(
        "read_feed",
        "GET",
        feed,
        "Stream a service's events",
        {NDJSON: FeedLine},
        query=FeedQuery,
        description="The schema is one line's. Positions have gaps, and an `after` that is not in the log "
        "gets `POSITION_UNKNOWN`. A feed that breaks off aborts the connection.",
    )
    yield route(
        "import_events",
        "POST",
        feed,
        "Import an exported log",
        ImportReport,
        access=Access.ADMIN,
        body={NDJSON: FeedLine},
        description="The schema is one line's. Until an import finishes, the service stores nothing else: "
        "send the file again, or an empty body to keep what has arrived.",
    )
    yield route(
        "read_projection_status", "GET", projections, "See how far projections have read", ProjectionStatus
    )
    yield route(
        "rebuild_projections",
        "POST",
        f"{projections}/rebuild",
        "Remake projections from the log",
        ProjectionStatus,
        202,
        access=Access.ADMIN,
    )


def gateway() -> Iterator[Route]:
    yield Route("read_liveness", "GET", "/healthz", "See that the gateway lives", Liveness, extra_errors=())
    yield Route(
        "read_readiness",
        "GET",
        "/readyz",
        "See that all behind it answers",
        Readiness,
        extra_errors=(),
        extra_statuses=(503,),
    )
    yield Route("read_openapi", "GET", "/openapi.json", "Describe the HTTP routes", Json, extra_errors=(429,))
    yield Route(
        "read_asyncapi", "GET", "/asyncapi.json", "Describe sockets and streams", Json, extra_errors=(429,)
    )
