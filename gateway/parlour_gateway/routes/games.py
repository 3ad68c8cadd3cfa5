"""Guests, and the game routes that all kinds share."""

from aiohttp import web

from parlour_gateway.exchange import Exchange, answer, limited
from parlour_gateway.identity import new_player_id
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import GuestRequest
from parlour_protocol.ids import read_game_id, read_kind
from parlour_protocol.queries import CommandQuery, GameEventsQuery, ListQuery, SnapshotQuery

routes = web.RouteTableDef()


@routes.post("/api/v1/guests")
@limited
async def create_guest(exchange: Exchange) -> web.Response:
    asked = await exchange.model(GuestRequest)
    return answer(exchange.gateway.tokens.guest(new_player_id(), asked.name).to_json(), 201)


@routes.patch("/api/v1/guests/me")
@limited
async def rename_guest(exchange: Exchange) -> web.Response:
    player, asked = exchange.caller.as_player(), await exchange.model(GuestRequest)
    return answer(exchange.gateway.tokens.guest(player.id, asked.name).to_json())


@routes.post("/api/v1/games/{kind}")
@limited
async def create_game(exchange: Exchange) -> web.Response:
    return answer(await _create(exchange, match=False), 201)


@routes.post("/api/v1/games/{kind}/match")
@limited
async def quick_match(exchange: Exchange) -> web.Response:
    return answer(await _create(exchange, match=True))


@routes.get("/api/v1/games/{kind}")
@limited
async def list_games(exchange: Exchange) -> web.Response:
    kind, caller, query = read_kind(exchange.path["kind"]), exchange.caller, exchange.query(ListQuery)
    player = caller.as_player().id if query.mine else None
    wanted = rpc.ListGames(player, query.status, int(query.cursor) if query.cursor else None, query.limit)
    return answer((await exchange.gateway.bus.ask(kind, wanted, exchange.address)).body)


@routes.get("/api/v1/games/{kind}/{id}")
@limited
async def read_game(exchange: Exchange) -> web.Response:
    kind, game = _game(exchange)
    wanted = rpc.Read(game, exchange.caller.player_id, exchange.query(SnapshotQuery).version)
    return await look(exchange, kind, game, wanted)


@routes.get("/api/v1/games/{kind}/{id}/events")
@limited
async def read_game_events(exchange: Exchange) -> web.Response:
    (kind, game), query = _game(exchange), exchange.query(GameEventsQuery)
    return await look(
        exchange, kind, game, rpc.ReadEvents(game, exchange.caller.player_id, query.after, query.limit)
    )


@routes.post("/api/v1/games/{kind}/{id}/commands")
@limited
async def send_command(exchange: Exchange) -> web.Response:
    player, (kind, game) = exchange.caller.as_player(), _game(exchange)
    expected = exchange.query(CommandQuery).expected_version
    reply = await exchange.gateway.games.act(
        kind, game, player, await exchange.json(), exchange.key, expected
    )
    return answer(reply.body)


async def look(exchange: Exchange, kind: str, game: str, wanted: rpc.AnyOperation) -> web.Response:
    """Reading needs no token where spectators are allowed."""
    try:
        return answer((await exchange.gateway.bus.ask(kind, wanted, game)).body)
    except Refusal as refusal:
        if refusal.code is Code.FORBIDDEN and not (exchange.caller.player or exchange.caller.role):
            raise Refusal(Code.UNAUTHORIZED, "This game has no spectators; send a player's token.") from None
        raise


async def _create(exchange: Exchange, match: bool) -> bytes:
    player, kind = exchange.caller.as_player(), read_kind(exchange.path["kind"])
    return (
        await exchange.gateway.games.create(kind, player, await exchange.json(), exchange.key, match=match)
    ).body


def _game(exchange: Exchange) -> tuple[str, str]:
    kind = exchange.path["kind"]
    return kind, read_game_id(kind, exchange.path["id"])
