"""Accounts and their sessions. The players service keeps them, and the gateway signs their tokens."""

import base64
import math
import secrets
import time
from typing import Any

import msgspec
from aiohttp import web

from parlour_gateway.access.identity import Access, Caller, new_player_id
from parlour_gateway.http.context import RequestContext, answer, validated
from parlour_gateway.http.routing import RouteTable
from parlour_gateway.messaging.operations import idempotency_key
from parlour_gateway.messaging.rpc_client import SLOW
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.players import (
    BackendSessionRequest,
    Me,
    NewAccount,
    PasswordChanged,
    PasswordChangeRequest,
    PlayerSession,
    SignInRequest,
    SignUpRequest,
)
from parlour_protocol.standings import MAX_SESSION_SECONDS, OpenedSession

routes = RouteTable("Accounts")

_LOGIN = {"username": "ada", "password": "correct horse battery staple"}
_REFUSALS = (401, 403, 503)
_SIGNING_OUT = {"status": 204, "access": Access.PLAYER}


@routes.post(
    "/api/v1/accounts",
    "Create an account",
    NewAccount,
    status=201,
    access=Access.READER,
    idempotent=True,
    example=_LOGIN,
)
async def create_account(context: RequestContext, body: SignUpRequest) -> web.Response:
    """With a guest's token it keeps their id and name, and ends every token that they had.

    A repeat with the same key gets another session, and a recovery code that replaces the first.
    """
    guest, code = _guest_signing_up(context), _new_recovery_code()
    player = guest or rpc.Player(new_player_id(), context.gateway.tokens.checked_name(body.username))
    params = {"username": body.username, "password": body.password, "is_guest": guest is not None}
    key = idempotency_key("sign_up", context.key)
    session = await _open(context, "sign_up", params | {"new_code": code}, player=player, key=key)
    return answer(NewAccount(**session, recovery_code=code).to_json(), 201)


@routes.post(
    "/api/v1/sessions",
    "Sign in",
    PlayerSession,
    status=201,
    access=Access.ANYONE_OR_BACKEND,
    body=SignInRequest | BackendSessionRequest,
    example=_LOGIN,
)
async def create_session(context: RequestContext) -> web.Response:
    """With a username and password, or with the backend's token and the `externalId` of one of its users.

    A wrong username and a wrong password get the same 401.
    """
    body = await context.json()
    if "externalId" in body:
        context.caller.require(Access.BACKEND)
        user = validated(BackendSessionRequest, body)
        params = {"external_id": user.external_id, "name": context.gateway.tokens.checked_name(user.name)}
        session = await _open(context, "sign_in_external", params, seconds=user.expires_in)
    else:
        session = await _open(context, "sign_in", dict(validated(SignInRequest, body)))
    return answer(PlayerSession(**session).to_json(), 201)


@routes.route("DELETE", "/api/v1/sessions/current", "Sign out here", **_SIGNING_OUT)
async def end_session(context: RequestContext) -> web.Response:
    """A guest has no session, and gets 403."""
    return await _sign_out(context, everywhere=False)


@routes.route("DELETE", "/api/v1/sessions", "Sign out everywhere", **_SIGNING_OUT)
async def end_every_session(context: RequestContext) -> web.Response:
    """A guest has no session, and gets 403."""
    return await _sign_out(context, everywhere=True)


@routes.post(
    "/api/v1/accounts/password",
    "Change a password",
    PasswordChanged,
    idempotent=True,
    extra_errors=_REFUSALS,
    example=_LOGIN | {"newPassword": _LOGIN["password"]},
)
async def change_password(context: RequestContext, body: PasswordChangeRequest) -> web.Response:
    """Ends every other session. A recovery code works once, and the answer then has the next."""
    code = None if body.recovery_code is None else _new_recovery_code()
    # Kept apart, or whoever knew the password could get a recovery code by feigning a retry.
    key = idempotency_key("recover" if code else "change_password", context.key)
    session = await _open(context, "change_password", dict(body) | {"new_code": code}, key=key)
    return answer(PasswordChanged(**session, recovery_code=code).to_json())


@routes.get("/api/v1/me", "See who I am", Me, access=Access.PLAYER)
async def read_me(context: RequestContext) -> web.Response:
    return answer(await context.ask_players("me"))


def _guest_signing_up(context: RequestContext) -> rpc.Player | None:
    """A guest's token that has ended is passed on, since this may be a retry of what ended it."""
    if context.token is None:
        return None
    claimed = context.gateway.tokens.signed_for(context.token)
    if claimed.session is None and claimed.expires is None:
        return claimed.as_player()
    if context.caller.session is not None:
        raise Refusal(
            Code.FORBIDDEN, "You are signed in already. Only a guest's token can become an account."
        )
    return context.caller.as_player()


def _new_recovery_code() -> str:
    """120 random bits, in six groups of four characters."""
    letters = base64.b32encode(secrets.token_bytes(15)).decode()
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


async def _open(
    context: RequestContext,
    name: str,
    params: dict[str, Any],
    *,
    player: rpc.Player | None = None,
    key: rpc.IdempotencyKey | None = None,
    seconds: int = MAX_SESSION_SECONDS,
) -> dict[str, Any]:
    """Make a call that opens a session. Gives the fields of a `PlayerSession`."""
    call = rpc.Call(name, "", player=player, key=key, params=params | {"address": context.address})
    opened = msgspec.msgpack.decode(await context.gateway.players.call(call, SLOW), type=OpenedSession)
    caller = Caller(opened.player, session=opened.session, expires=math.ceil(time.time()) + seconds)
    return dict(context.gateway.tokens.issue(caller))


async def _sign_out(context: RequestContext, everywhere: bool) -> web.Response:
    if context.caller.session is None:
        context.gateway.players.require_present()
        raise Refusal(
            Code.FORBIDDEN, "A guest cannot sign out, as their token is the only way to their games."
        )
    await context.ask_players("sign_out", session=context.caller.session, everywhere=everywhere)
    return web.Response(status=204)
