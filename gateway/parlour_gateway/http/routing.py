"""Declaring a route once, for routing, authorising and the API's specifications."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar, get_type_hints

from aiohttp import web

from parlour_engine.game import Game
from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext
from parlour_protocol.queries import Query
from parlour_protocol.wire import Wire

JSON = "application/json"
NDJSON = "application/x-ndjson"
CSV = "text/csv"

Handler = Callable[..., Awaitable[web.StreamResponse]]
HandlerT = TypeVar("HandlerT", bound=Handler)


class OfGame(Enum):
    """Stands for a type that depends on which games are deployed, or on the one that a route is about."""

    KIND = auto()
    ID = auto()
    OPTIONS = auto()
    COMMAND = auto()
    SNAPSHOT = auto()


@dataclass(frozen=True, kw_only=True)
class Route:
    """An HTTP operation. `body` and `response` are a type, for JSON, or else a map from media type to type.

    If its `name` holds `{kind}`, it is described once for each game, with that game's types.
    """

    method: str
    path: str
    summary: str
    response: Any
    handler: Handler
    name: str
    tag: str
    description: str = ""
    status: int = 200
    access: Access = Access.OPEN
    query: type[Query] | None = None
    body: Any = None
    # Whether `body` is parsed and passed to the handler, which otherwise reads it.
    takes_body: bool = False
    example: Mapping[str, Any] | None = None
    # The type of each path parameter.
    path_params: Mapping[str, Any] = field(default_factory=dict)
    idempotent: bool = False
    rate_limited: bool = True
    allow_head: bool = True
    # Error statuses besides those that follow from the fields above.
    extra_errors: tuple[int, ...] = (503,)
    # Other statuses whose body is `response`.
    extra_statuses: tuple[int, ...] = ()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        context = RequestContext.counted(request) if self.rate_limited else RequestContext(request)
        if self.access.needs_token:
            context.caller.require(self.access)
        arguments: dict[str, Any] = {"query": context.query(self.query)} if self.query else {}
        if self.takes_body:
            arguments["body"] = await context.model(self.body)
        return await self.handler(context, **arguments)


@dataclass(frozen=True, kw_only=True)
class SocketRoute:
    """A WebSocket, with the models of the messages that the server receives and sends on it."""

    path: str
    handler: Callable[[RequestContext], Awaitable[web.StreamResponse]]
    name: str
    title: str
    description: str
    received: Sequence[type[Wire]]
    sent: Sequence[type[Wire]]

    async def handle(self, request: web.Request) -> web.StreamResponse:
        return await self.handler(RequestContext.counted(request))


class RouteTable:
    """The routes of one module. `tag` groups them in the OpenAPI document."""

    def __init__(self, tag: str = "", sockets: Sequence[SocketRoute] = ()) -> None:
        self.routes: list[Route] = []
        self.sockets = sockets
        self._tag = tag

    def route(
        self, method: str, path: str, summary: str, response: Any = None, **details: Any
    ) -> Callable[[HandlerT], HandlerT]:
        """A decorator. `details` are `Route`'s other fields.

        The handler gives the operation its name and description. It takes a `RequestContext`, and may take
        a `query` and a `body`, which are parsed as their annotations say.
        """

        def declare(handler: HandlerT) -> HandlerT:
            hints = get_type_hints(handler)
            implied: dict[str, Any] = {
                "name": handler.__name__,
                "tag": self._tag,
                "description": " ".join((handler.__doc__ or "").split()),
                "query": hints.get("query"),
                "body": hints.get("body"),
                "takes_body": "body" in hints,
            }
            given = {"method": method, "path": path, "summary": summary, "response": response}
            self.routes.append(Route(handler=handler, **(implied | given | details)))
            return handler

        return declare

    def get(self, path: str, summary: str, response: Any, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self.route("GET", path, summary, response, **details)

    def post(self, path: str, summary: str, response: Any, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self.route("POST", path, summary, response, **details)


@dataclass(frozen=True)
class Api:
    """What the specifications describe."""

    games: Mapping[str, Game]
    routes: list[Route] = field(default_factory=list)
    sockets: list[SocketRoute] = field(default_factory=list)


API = web.AppKey("api", Api)
