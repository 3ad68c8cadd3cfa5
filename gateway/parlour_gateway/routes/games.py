"""Guests, and the game routes that all kinds share."""

from aiohttp import web

from parlour_gateway.access.identity import new_player_id
from parlour_gateway.http.context import RequestContext, answer, limited
from parlour_gateway.messaging import operations
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import GuestRequest
from parlour_protocol.ids import read_game_id, read_kind
from parlour_protocol.queries import CommandQuery, GameEventsQuery, ListQuery, SnapshotQuery

routes = web.RouteTableDef()


@routes.post("/api/v1/guests")
@limited
async def create_guest(context: RequestContext) -> web.Response:
    request = await context.model(GuestRequest)
    return answer(context.gateway.tokens.guest(new_player_id(), request.name).to_json(), 201)


@routes.patch("/api/v1/guests/me")
@limited
async def rename_guest(context: RequestContext) -> web.Response:
    player, request = context.caller.as_player(), await context.model(GuestRequest)
    return answer(context.gateway.tokens.guest(player.id, request.name).to_json())


@routes.post("/api/v1/games/{kind}")
@limited
async def create_game(context: RequestContext) -> web.Response:
    return answer(await _create(context, quick_match=False), 201)


@routes.post("/api/v1/games/{kind}/match")
@limited
async def quick_match(context: RequestContext) -> web.Response:
    return answer(await _create(context, quick_match=True))


@routes.get("/api/v1/games/{kind}")
@limited
async def list_games(context: RequestContext) -> web.Response:
    kind, caller, query = read_kind(context.path["kind"]), context.caller, context.query(ListQuery)
    player = caller.as_player().id if query.mine else None
    operation = rpc.ListGames(player, query.status, int(query.cursor) if query.cursor else None, query.limit)
    return answer((await context.gateway.rpc_client.call(kind, operation, context.address)).body)


@routes.get("/api/v1/games/{kind}/{id}")
@limited
async def read_game(context: RequestContext) -> web.Response:
    kind, game = _game(context)
    operation = rpc.Read(game, context.caller.player_id, context.query(SnapshotQuery).version)
    return await read_as_viewer(context, kind, game, operation)


@routes.get("/api/v1/games/{kind}/{id}/events")
@limited
async def read_game_events(context: RequestContext) -> web.Response:
    (kind, game), query = _game(context), context.query(GameEventsQuery)
    return await read_as_viewer(
        context, kind, game, rpc.ReadEvents(game, context.caller.player_id, query.after, query.limit)
    )


@routes.post("/api/v1/games/{kind}/{id}/commands")
@limited
async def send_command(context: RequestContext) -> web.Response:
    player, (kind, game) = context.caller.as_player(), _game(context)
    expected = context.query(CommandQuery).expected_version
    operation = operations.act(game, player, await context.json(), context.key, expected)
    return answer((await context.gateway.rpc_client.call(kind, operation)).body)


async def read_as_viewer(
    context: RequestContext, kind: str, game: str, operation: rpc.AnyOperation
) -> web.Response:
    """Answer a read of a game. It needs no token where spectators are allowed."""
    try:
        return answer((await context.gateway.rpc_client.call(kind, operation, game)).body)
    except Refusal as refusal:
        if refusal.code is Code.FORBIDDEN and not (context.caller.player or context.caller.role):
            raise Refusal(Code.UNAUTHORIZED, "This game has no spectators; send a player's token.") from None
        raise


async def _create(context: RequestContext, quick_match: bool) -> bytes:
    player, kind = context.caller.as_player(), read_kind(context.path["kind"])
    operation = operations.create(player, await context.json(), context.key, quick_match)
    return (await context.gateway.rpc_client.call(kind, operation)).body


def _game(context: RequestContext) -> tuple[str, str]:
    kind = context.path["kind"]
    return kind, read_game_id(kind, context.path["id"])
