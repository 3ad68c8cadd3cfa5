"""The list of the games that are deployed."""

from contextlib import suppress

from aiohttp import web
from pydantic import ValidationError

from parlour_engine.core import commands
from parlour_engine.game import Game
from parlour_gateway.http.context import RequestContext
from parlour_gateway.http.documents import built_once
from parlour_gateway.http.routing import RouteTable
from parlour_protocol.kinds import KindList, KindSeats, ListedKind

routes = RouteTable("Kinds")


@routes.get("/api/v1/kinds", "List the kinds of game", KindList, extra_errors=())
async def list_kinds(context: RequestContext) -> web.Response:
    games, accounts = context.gateway.games.values(), not context.gateway.players.is_absent
    return await built_once(
        context, lambda: KindList(kinds=[*map(_listed, games)], accounts=accounts), f"?{accounts}"
    )


def _listed(game: Game) -> ListedKind:
    rules, seats = game.rules, None
    files = sorted(file.name for file in game.web.iterdir() if file.is_file()) if game.web else []
    with suppress(ValidationError):
        seating = rules.seating(rules.options_type())
        seats = KindSeats(least=seating.least, most=seating.most, starts=seating.starts)
    return ListedKind(
        name=game.kind,
        title=game.title,
        description=game.description,
        seats=seats,
        options=rules.options_type.model_json_schema(),
        commands=commands.accepted(rules).json_schema(),
        page=f"/{game.kind}" if f"{game.kind}.html" in files else f"/play/{game.kind}",
        files=files,
    )
