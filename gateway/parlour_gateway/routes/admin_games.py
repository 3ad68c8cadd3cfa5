"""What moderators do about games. None of it reads a game's secrets."""

from typing import Annotated, Any

from aiohttp import web
from pydantic import Field

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import OfGame, RouteTable
from parlour_gateway.routes.auditing import audited, path_number
from parlour_gateway.routes.evidence import ask_about_game
from parlour_protocol import moderation as m
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import GameList
from parlour_protocol.holdings import Author, SaidLines, SeatedPlayers
from parlour_protocol.queries import Word
from parlour_protocol.wire import MAX_VERSION

routes = RouteTable("Moderation")

_GAMES = "/api/v1/admin/games/{kind}"
_GAME = _GAMES + "/{id}"
_OF_GAME: dict[str, Any] = {"kind": OfGame.KIND, "id": Word}
_CHANGING: dict[str, Any] = {"access": Access.MODERATOR, "status": 204}


@routes.get(
    _GAMES,
    "Find games, private ones too",
    GameList,
    access=Access.MODERATOR,
    path_params={"kind": OfGame.KIND},
)
async def find_games(context: RequestContext, query: m.GameSearch) -> web.Response:
    kind = context.kind()
    async with audited(context, "find_games", f"games/{kind}", player=query.player):
        return answer(await context.ask(kind, "find_games", **query.model_dump()))


@routes.get(
    _GAME + "/chat",
    "Read a game's people and chat",
    m.GameChat,
    access=Access.MODERATOR,
    path_params=_OF_GAME,
)
async def read_chat(context: RequestContext, query: m.ChatQuery) -> web.Response:
    """Lines that were removed are left out. A game whose events cannot be read shows no seats."""
    kind, game = _game(context)
    page = {"after": int(query.cursor or 0), "limit": query.limit + 1}
    async with audited(context, "read_chat", f"games/{kind}/{game}"):
        lines = (await ask_about_game(context, SaidLines, kind, game, "read_chat", **page)).lines
        seats = await _seats(context, kind, game)
    cursor = str(lines[query.limit - 1].version) if len(lines) > query.limit else None
    return answer(m.GameChat(seats=seats, lines=lines[: query.limit], next_cursor=cursor).to_json())


@routes.post(_GAME + "/end", "End a game", None, path_params=_OF_GAME, **_CHANGING)
async def end_game(context: RequestContext) -> web.Response:
    """With the reason `moderated` and no winner. A game that is over stays as it is."""
    kind, game = _game(context)
    async with audited(context, "end_game", f"games/{kind}/{game}"):
        await context.gateway.rpc_client.call(kind, rpc.Call("end_game", game), game)
    return web.Response(status=204)


@routes.route(
    "DELETE",
    _GAME + "/chat/{version}",
    "Remove a line of chat",
    path_params=_OF_GAME | {"version": Annotated[int, Field(ge=1, le=MAX_VERSION)]},
    **_CHANGING,
)
async def remove_chat(context: RequestContext) -> web.Response:
    """It is taken from every player and spectator, at every version."""
    (kind, game), version = _game(context), path_number(context, "version", Code.NOT_FOUND, "line of chat")
    if version > MAX_VERSION:
        raise Refusal(Code.NOT_FOUND, "No game has so high a version.")
    async with audited(context, "remove_chat", f"games/{kind}/{game}/chat/{version}") as entry:
        author = await ask_about_game(context, Author, kind, game, "remove_chat", version=version)
        entry.player = author.player_id
    return web.Response(status=204)


async def _seats(context: RequestContext, kind: str, game: str) -> list[m.SeatedPlayer]:
    try:
        return (await ask_about_game(context, SeatedPlayers, kind, game, "read_seats")).seats
    except Refusal as refusal:
        # What a game that cannot be read answers, before and after a moderator has ended it.
        if refusal.code not in (Code.INTERNAL_ERROR, Code.GAME_OVER):
            raise
        return []


def _game(context: RequestContext) -> tuple[str, str]:
    game = context.gateway.game(context.path["kind"])
    return game.kind, game.ids.read(context.path["id"])
