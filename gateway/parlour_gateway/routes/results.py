"""The feed of finished games."""

from aiohttp import web

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext
from parlour_gateway.http.routing import NDJSON, OfGame, RouteTable
from parlour_gateway.routes.feed import NO_LIMIT, stream_feed
from parlour_protocol import rpc
from parlour_protocol.results import READ_RESULTS, ResultLine, ResultsQuery

routes = RouteTable("Backends")


@routes.get(
    "/api/v1/results/{kind}",
    "Stream the results of finished games",
    {NDJSON: ResultLine},
    access=Access.BACKEND_OR_ADMIN,
    allow_head=False,
    path_params={"kind": OfGame.KIND},
    extra_errors=(409, 503),
)
async def read_results(context: RequestContext, query: ResultsQuery) -> web.StreamResponse:
    """The schema is one line's. Without `follow`, it has every game that ended before the request.
    An `after` that is not in the log gets `POSITION_UNKNOWN`. A feed that breaks off aborts the connection.
    """
    wanted = rpc.ReadFeed(after=query.after, limit=NO_LIMIT)
    return await stream_feed(context, context.kind(), wanted, query.follow, _call)


def _call(wanted: rpc.ReadFeed) -> rpc.Call:
    through = NO_LIMIT if wanted.through is None else wanted.through
    return rpc.Call(READ_RESULTS, "", params={"after": wanted.after, "through": through})
