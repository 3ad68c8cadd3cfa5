"""Looking up what a player reports: that they can see it, what it says, and whose words they are."""

from typing import Any, TypeVar

from parlour_gateway.http.context import RequestContext
from parlour_protocol import moderation as m
from parlour_protocol import rpc
from parlour_protocol.boards.documents import BoardDocument
from parlour_protocol.boards.requests import ADMIN
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.holdings import SaidLines, SeatedPlayers
from parlour_protocol.moderation_calls import Evidence
from parlour_protocol.stats import Leaderboard
from parlour_protocol.wire import Wire

W = TypeVar("W", bound=Wire)

BOARDS = "boards"
_MINESWEEPER = "minesweeper"
_LONGEST_LEADERBOARD = 100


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
        case m.LeaderSubject():
            return await _leader(context, subject)
        case m.BoardSubject():
            return await _board(context, subject)


def board_text(document: BoardDocument) -> str:
    """Each different text on a board, with the most prominent first, up to a limit."""
    texts = (
        *(document.board.name, document.board.description),
        *(tile.title for tile in document.tiles),
        *(group.name for group in document.groups.values()),
        *(city.country for city in document.cities),
        *(card.text for cards in document.decks.values() for card in cards),
        *(tile.description for tile in document.tiles),
    )
    text = " | ".join(dict.fromkeys(filter(None, texts)))
    return text if len(text) <= m.MAX_REPORTED_TEXT else text[: m.MAX_REPORTED_TEXT - 1] + "…"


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


async def _leader(context: RequestContext, subject: m.LeaderSubject) -> Evidence:
    kind = context.gateway.game(_MINESWEEPER).kind
    for no_guess in (None, True, False):
        listed = await context.ask(
            kind, "leaderboard", level=subject.level, no_guess=no_guess, limit=_LONGEST_LEADERBOARD
        )
        for entry in Leaderboard.model_validate_json(listed, extra="ignore").entries:
            if entry.game_id == subject.game:
                return Evidence(subject=subject, player=entry.player_id, name=entry.name, text=entry.name)
    raise Refusal(Code.NOT_FOUND, f"That game is not on the {subject.level} leaderboard.")


async def _board(context: RequestContext, subject: m.BoardSubject) -> Evidence:
    kind = context.gateway.game(BOARDS).kind
    read = await context.ask(kind, "read_board", id=subject.board, version=subject.version)
    document = BoardDocument.model_validate_json(read, extra="ignore")
    owner = document.board.owner_id
    return Evidence(
        subject=subject.model_copy(update={"version": document.version}),
        player=None if owner == ADMIN else owner,
        name="",
        text=board_text(document),
    )
