"""Guests, each kind's games, and Minesweeper's classic routes."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from pydantic import Field

from parlour_gateway.specs.kinds import Kind
from parlour_gateway.specs.route import Access, Route
from parlour_protocol.boards.game import GameBoard
from parlour_protocol.games import GameEvents, GameList, Guest, GuestRequest
from parlour_protocol.ids import GAME_IDS
from parlour_protocol.minesweeper import ClassicAnswer, ClassicClick, ClassicNew
from parlour_protocol.queries import CommandQuery, GameEventsQuery, ListQuery, SnapshotQuery


def guests() -> Iterator[Route]:
    guest_route = partial(
        Route, response=Guest, body=GuestRequest, example={"name": "Ada"}, extra_errors=(429,)
    )
    yield guest_route(
        "create_guest",
        "POST",
        "/api/v1/guests",
        "Become a guest",
        status=201,
        description="The token never expires, and is the only way back to this player's games.",
    )
    yield guest_route(
        "rename_guest",
        "PATCH",
        "/api/v1/guests/me",
        "Take another name",
        access=Access.PLAYER,
        description="The new token is the same player's. Games joined from now on show the name.",
    )


def games(kind: Kind) -> Iterator[Route]:
    name, path, shape = kind.name, f"/api/v1/games/{kind.name}", GAME_IDS[kind.name]
    letters = {*shape.alphabet, *(shape.alphabet.swapcase() if shape.typed_by_people else "")}
    game_id = Annotated[str, Field(pattern=f"^[{''.join(sorted(letters))}]{{{shape.length}}}$")]
    player_route = partial(Route, response=kind.snapshot, access=Access.PLAYER, idempotent=True)
    # The options may name a board that does not exist.
    create_route = partial(
        player_route, body=kind.options, example=kind.example_options, extra_errors=(404, 503)
    )
    read_route = partial(Route, access=Access.READER, path_params={"id": game_id})

    yield create_route(f"create_{name}_game", "POST", path, "Create a game, with you in seat 0", status=201)
    yield create_route(
        f"match_{name}_game",
        "POST",
        f"{path}/match",
        "Quick match",
        description="Joins the longest-waiting public game with these options, or opens one.",
    )
    yield Route(
        f"list_{name}_games",
        "GET",
        path,
        "List public games, or your own",
        GameList,
        access=Access.READER,
        query=ListQuery,
    )
    yield read_route(
        f"read_{name}_game",
        "GET",
        path + "/{id}",
        "Read a game",
        kind.snapshot,
        query=SnapshotQuery,
        description="With `version`, the game as you saw it then. "
        "No token is needed where spectators are allowed.",
    )
    yield player_route(
        f"send_{name}_command",
        "POST",
        path + "/{id}/commands",
        "Carry out a command",
        body=kind.command,
        example=kind.example_command,
        query=CommandQuery,
        path_params={"id": game_id},
        description="With `expectedVersion`, it gets `VERSION_CONFLICT` if the game has moved on.",
    )
    yield read_route(
        f"read_{name}_events",
        "GET",
        path + "/{id}/events",
        "Read its events",
        GameEvents,
        query=GameEventsQuery,
    )
    if name == "boards":
        yield read_route(
            "read_game_board",
            "GET",
            "/api/games/{public_id}/board",
            "Read the board that a game is played on",
            GameBoard,
            path_params={"public_id": game_id},
        )


def classic() -> Iterator[Route]:
    session = {"sessionId": "a-secret-of-your-own"}
    route = partial(
        Route, response=ClassicAnswer, idempotent=True, description="The session's id is its password."
    )
    for prefix, suffix in (("", ""), ("/api", "_under_api")):
        path = f"{prefix}/games/minesweeper"
        yield route(
            f"classic_new{suffix}", "POST", f"{path}/new", "Start a round", body=ClassicNew, example=session
        )
        yield route(
            f"classic_click{suffix}",
            "POST",
            f"{path}/click",
            "Open a cell",
            body=ClassicClick,
            example=session | {"row": 4, "col": 4},
            extra_errors=(404, 429, 503),
        )
