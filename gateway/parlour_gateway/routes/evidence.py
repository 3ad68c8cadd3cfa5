"""Looking up what a player reports: that they can see it, what it says, and whose words they are."""

from typing import Any, TypeVar

from parlour_gateway.http.context import RequestContext
from parlour_protocol import moderation as m
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.holdings import SaidLines, SeatedPlayers
from parlour_protocol.moderation_calls import Evidence
from parlour_protocol.wire import Wire

W = TypeVar("W", bound=Wire)


async def ask_about_game(
    context: RequestContext, model: type[W], kind: str, game: str, name: str, **params: Any
) -> W:
    reply = await context.gateway.rpc_client.call(kind, rpc.Call(name, game, params=params), game)
    return model.model_validate_json(reply.body, extra="ignore")


async def gather(context: RequestContext, subject: m.Subject) -> Evidence:
    match subject:
        case m.ChatSubject():
            return await _line(context, subject)
        case m.NameSubject():
            return await _name(context, subject)
        case _:
            # It is not in a game, so the service that holds it knows best.
            found = await context.ask(context.gateway.game(subject.service).kind, "evidence", **dict(subject))
            return Evidence.model_validate_json(found, extra="ignore")


async def _visible_game(context: RequestContext, kind: str, typed: str) -> str:
    """The game's id, if the caller may read the game."""
    game = context.gateway.game(kind).ids.read(typed)
    await context.gateway.rpc_client.call(kind, rpc.Read(game, context.caller.player_id), game)
    return game


async def _line(context: RequestContext, subject: m.ChatSubject) -> Evidence:
    game = await _visible_game(context, subject.kind, subject.game)
    page = {"after": subject.version - 1, "limit": 1}
    for line in (await ask_about_game(context, SaidLines, subject.kind, game, "read_chat", **page)).lines:
        if line.version == subject.version:
            checked = subject.model_copy(update={"game": game})
            return Evidence(subject=checked, player=line.player_id, name=line.name, text=line.text)
    raise Refusal(Code.NOT_FOUND, f"That game has no line of chat at version {subject.version}.")


async def _name(context: RequestContext, subject: m.NameSubject) -> Evidence:
    game = await _visible_game(context, subject.kind, subject.game)
    seated = await ask_about_game(
        context, SeatedPlayers, subject.kind, game, "read_seats", version=subject.version
    )
    for seat in seated.seats:
        if seat.seat == subject.seat:
            checked = subject.model_copy(update={"game": game})
            return Evidence(subject=checked, player=seat.player_id, name=seat.name, text=seat.name)
    raise Refusal(Code.NOT_FOUND, f"No person sits in seat {subject.seat} of that game.")
