"""Who may call each route. A route that is not in the table fails the first test."""

import re

from tests.harness import accounts, moderating
from tests.harness.documents import built_in_site

PLAYERS = {"guest", "account", "moderator"}
ROLES = {"backend", "analyst", "admin"}
# `ended` holds the token of a guest who has since signed up.
EVERYONE = {"none", "banned", "ended", *PLAYERS, *ROLES}
IN_GOOD_STANDING = EVERYONE - {"banned", "ended"}
BOARD, GAME, ADMIN = "/api/v1/boards/{id}", "/api/v1/games/{kind}", "/api/v1/admin"

TABLE = [
    (
        EVERYONE,
        f"""
        GET /healthz, GET /readyz, GET /openapi.json, GET /asyncapi.json, GET /api/v1/kinds
        POST /api/v1/guests, POST /api/v1/sessions, POST /api/v1/accounts/password
        GET /api/v1/stats/{{kind}}/wins, GET /api/v1/leaderboards/minesweeper/{{level}}
        GET /api/v1/stats/boards/{{board}}/squares, GET /api/v1/stats/boards/templates/{{template}}/squares
        GET /api/v1/players/{{player_id}}/record, GET /api/v1/boards/catalogue, GET {BOARD}
        POST /games/minesweeper/new, POST /games/minesweeper/click
        POST /api/games/minesweeper/new, POST /api/games/minesweeper/click
        WS /, WS /games/jackaroo/ws
        """,
    ),
    (
        IN_GOOD_STANDING,
        f"""
        GET {GAME}, GET {GAME}/{{id}}, GET {GAME}/{{id}}/events, GET /api/games/{{public_id}}/board
        GET /api/v1/boards, GET {BOARD}/validation, GET {BOARD}/analysis, GET {BOARD}/export
        GET {BOARD}/playtest
        """,
    ),
    ({"none", "guest"}, "POST /api/v1/accounts"),
    ({"account", "moderator"}, "DELETE /api/v1/sessions, DELETE /api/v1/sessions/current"),
    (
        PLAYERS,
        f"""
        PATCH /api/v1/guests/me, GET /api/v1/me, GET /api/v1/me/games, GET /api/v1/me/export
        DELETE /api/v1/me, POST /api/v1/reports, WS /api/v1/ws
        POST {GAME}, POST {GAME}/match, POST {GAME}/{{id}}/commands, GET {GAME}/{{id}}/exits
        """,
    ),
    (
        {*PLAYERS, "admin"},
        f"""
        POST /api/v1/boards, POST /api/v1/boards/import, POST /api/v1/boards/import/preview
        PATCH {BOARD}, DELETE {BOARD}, POST {BOARD}/initialize, POST {BOARD}/swap, POST {BOARD}/restore
        POST {BOARD}/tiles, PATCH {BOARD}/tiles/{{tile_id}}, DELETE {BOARD}/tiles/{{tile_id}}
        POST {BOARD}/cities, PATCH {BOARD}/cities/{{city_id}}, DELETE {BOARD}/cities/{{city_id}}
        POST {BOARD}/positions, PUT {BOARD}/positions/{{position}}, DELETE {BOARD}/positions/{{position}}
        PUT {BOARD}/groups/{{name}}, DELETE {BOARD}/groups/{{name}}
        PUT {BOARD}/decks/{{name}}, DELETE {BOARD}/decks/{{name}}
        """,
    ),
    ({"backend"}, "POST /api/v1/matches"),
    ({"backend", "admin"}, "GET /api/v1/results/{kind}"),
    ({"analyst", "admin"}, "GET /api/v1/events/{service}, GET /api/v1/projections/{service}"),
    (
        {"moderator", "admin"},
        f"""
        GET {ADMIN}/players, DELETE {ADMIN}/players/{{player_id}}, GET {ADMIN}/players/{{player_id}}/erasure
        PUT {ADMIN}/players/{{player_id}}/ban, DELETE {ADMIN}/players/{{player_id}}/ban
        GET {ADMIN}/reports, POST {ADMIN}/reports/{{report_id}}/close, GET {ADMIN}/audit
        GET {ADMIN}/games/{{kind}}, GET {ADMIN}/games/{{kind}}/{{id}}/chat
        POST {ADMIN}/games/{{kind}}/{{id}}/end
        DELETE {ADMIN}/games/{{kind}}/{{id}}/chat/{{version}}, DELETE {ADMIN}/boards/{{id}}
        """,
    ),
    (
        {"admin"},
        f"""
        PUT {ADMIN}/players/{{player_id}}/moderator, DELETE {ADMIN}/players/{{player_id}}/moderator
        POST /api/v1/events/{{service}}, POST /api/v1/projections/{{service}}/rebuild
        """,
    ),
]
ADMITTED = {route: callers for callers, routes in TABLE for route in re.findall(r"[A-Z]+ /[^\s,]*", routes)}
REFUSALS = {"none": "UNAUTHORIZED", "ended": "UNAUTHORIZED", "banned": "BANNED"}
# These end the caller's own token, so each caller is made afresh for them.
FINAL = (
    "POST /api/v1/accounts",
    "DELETE /api/v1/me",
    "DELETE /api/v1/sessions",
    "DELETE /api/v1/sessions/current",
)
# The room protocol knows no tokens of ours: a socket is a new player, or resumes a seat.
ROOM_SOCKETS = ("WS /", "WS /games/jackaroo/ws")


def test_the_table_has_every_route_once():
    api = built_in_site().api
    served = [f"{route.method} {route.path}" for route in api.routes] + [
        f"WS {each.path}" for each in api.sockets
    ]
    assert sorted(served) == sorted(
        route for _, text in TABLE for route in re.findall(r"[A-Z]+ /[^\s,]*", text)
    )


async def players(admin):
    nobody = admin.holding(None)
    return {
        "guest": await nobody.guest(),
        "account": await accounts.signed_up(nobody),
        "moderator": await moderating.new_moderator(admin),
    }


async def outcome(caller, route, game):
    """A refusal's code, or None for a caller who got past the door. Nothing that it aims at can be harmed."""
    method, path = route.split()
    if method == "WS":
        answer = await (await caller.socket(hello=False)).exchange(
            {"type": "HELLO", "token": caller.token or "x"}
        )
        return answer.get("code")
    is_read = method == "GET" and ("/games/" in path or "/record" in path)
    parts = {"kind": "boards", "service": "nothing", "level": "beginner", "template": "quick"}
    parts |= dict.fromkeys(("id", "public_id"), game["id"]) if is_read else {}
    parts |= {"player_id": "p_" + "0" * 24} if is_read else {"player_id": "nobody"}
    path = re.sub(r"\{(\w+)\}", lambda part: parts.get(part[1], "999999999"), path)
    body = accounts.new_login() if route == "POST /api/v1/accounts" else []
    answer = await caller.request(method, path + "?limit=1", json=None if method == "GET" else body)
    assert answer.status < 500, (route, answer)
    code = answer.refusal[1] if answer.status in (401, 403) else None
    return None if code == "NOT_SEATED" else code


async def test_each_route_admits_the_callers_in_the_table_and_no_others(stack, visitor, player):
    # One gateway, so that it has heard of every ban and appointment.
    visitor = visitor.at(stack.gateway_urls[0])
    callers = {role: visitor.holding(getattr(stack, f"{role}_token")) for role in ROLES}
    callers |= {"none": visitor, "banned": await visitor.guest(), "ended": await visitor.guest()}
    admin, game = callers["admin"], await player.create("boards")
    (await moderating.ban(admin, callers["banned"])).ok()
    await accounts.signed_up(callers["ended"])
    for name in ("banned", "ended"):
        await accounts.judged(stack, callers[name], REFUSALS[name])
    callers |= await players(admin)

    wrong = []
    for route, admitted in ADMITTED.items():
        for name, caller in (callers | (await players(admin) if route in FINAL else {})).items():
            expected = None if name in admitted else REFUSALS.get(name, "FORBIDDEN")
            if route not in ROOM_SOCKETS and (found := await outcome(caller, route, game)) != expected:
                wrong.append(f"{route} for {name}: {found}, not {expected}")
    assert not wrong, "\n".join(wrong)
