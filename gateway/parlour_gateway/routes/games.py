"""The game routes that all kinds share."""

from typing import Any

from aiohttp import web

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import OfGame, RouteTable
from parlour_gateway.messaging import operations
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Exits, GameEvents, GameList, MyGames
from parlour_protocol.matches import BACKEND
from parlour_protocol.queries import CommandQuery, GameEventsQuery, ListQuery, SnapshotQuery

routes = RouteTable()

_GAMES = "/api/v1/games/{kind}"
_GAME = _GAMES + "/{id}"
_READING: dict[str, Any] = {
    "access": Access.READER,
    "path_params": {"id": OfGame.ID},
    "extra_errors": (409, 503),
}
_PLAYING: dict[str, Any] = {"response": OfGame.SNAPSHOT, "access": Access.PLAYER, "idempotent": True}
# The options may name something that does not exist, such as a board.
_CREATING = _PLAYING | {"body": OfGame.OPTIONS, "extra_errors": (404, 503)}


@routes.post(_GAMES, "Create a game, with you in seat 0", name="create_{kind}_game", status=201, **_CREATING)
async def create_game(context: RequestContext) -> web.Response:
    return answer(await _create(context, quick_match=False), 201)


@routes.post(_GAMES + "/match", "Quick match", name="match_{kind}_game", **_CREATING)
async def quick_match(context: RequestContext) -> web.Response:
    """Joins the longest-waiting public game with these options, or opens one."""
    return answer(await _create(context, quick_match=True))


@routes.get(
    _GAMES, "List public games, or your own", GameList, name="list_{kind}_games", access=Access.READER
)
async def list_games(context: RequestContext, query: ListQuery) -> web.Response:
    kind, caller = context.kind(), context.caller
    player = caller.as_player().id if query.mine else None
    operation = rpc.ListGames(player, query.status, int(query.cursor) if query.cursor else None, query.limit)
    return answer((await context.gateway.rpc_client.call(kind, operation, context.address)).body)


@routes.get("/api/v1/me/games", "List your unfinished games", MyGames, access=Access.PLAYER, tag="Guests")
async def list_my_games(context: RequestContext) -> web.Response:
    """Of every kind, up to the 200 most recently active of each."""
    answers, missing = await context.ask_every_service(
        MyGames, "unfinished_games", player=context.caller.as_player().id
    )
    games = [game for listed in answers.values() for game in listed.games]
    games.sort(key=lambda game: (game.your_turn, not game.untouched, game.last_activity_at), reverse=True)
    return answer(MyGames(games=games, missing=missing or None).to_json())


@routes.get(_GAME, "Read a game", OfGame.SNAPSHOT, name="read_{kind}_game", **_READING)
async def read_game(context: RequestContext, query: SnapshotQuery) -> web.Response:
    """With `version`, the game as you saw it then. No token is needed where spectators are allowed."""
    kind, game = _game(context)
    return await read_as_viewer(context, kind, game, rpc.Read(game, viewer_of(context), query.version))


@routes.post(
    _GAME + "/commands",
    "Carry out a command",
    name="send_{kind}_command",
    body=OfGame.COMMAND,
    path_params={"id": OfGame.ID},
    **_PLAYING,
)
async def send_command(context: RequestContext, query: CommandQuery) -> web.Response:
    """With `expectedVersion`, it gets `VERSION_CONFLICT` if the game has moved on."""
    player, (kind, game) = context.caller.as_player(), _game(context)
    operation = operations.act(game, player, await context.json(), context.key, query.expected_version)
    return answer((await context.gateway.rpc_client.call(kind, operation)).body)


@routes.get(_GAME + "/events", "Read its events", GameEvents, name="read_{kind}_events", **_READING)
async def read_game_events(context: RequestContext, query: GameEventsQuery) -> web.Response:
    kind, game = _game(context)
    return await read_as_viewer(
        context, kind, game, rpc.ReadEvents(game, viewer_of(context), query.after, query.limit)
    )


@routes.get(
    _GAME + "/exits",
    "See what leaving or resigning would do",
    Exits,
    name="read_{kind}_exits",
    access=Access.PLAYER,
    path_params={"id": OfGame.ID},
)
async def read_exits(context: RequestContext) -> web.Response:
    kind, game = _game(context)
    call = rpc.Call("seat_exits", game, player=context.caller.as_player())
    return answer((await context.gateway.rpc_client.call(kind, call, game)).body)


def viewer_of(context: RequestContext) -> str | None:
    """Who reads a game, as its service is told."""
    return BACKEND if context.caller.role == "backend" else context.caller.player_id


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
    player, kind = context.caller.as_player(), context.kind()
    operation = operations.create(player, await context.json(), context.key, quick_match)
    return (await context.gateway.rpc_client.call(kind, operation)).body


def _game(context: RequestContext) -> tuple[str, str]:
    kind = context.path["kind"]
    return kind, context.gateway.game(kind).ids.read(context.path["id"])
