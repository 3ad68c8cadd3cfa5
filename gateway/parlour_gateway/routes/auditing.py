"""Auditing what a moderator does: it is recorded first, and is not done if it cannot be."""

import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from parlour_gateway.http.context import RequestContext
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.moderation import ADMIN, PLAYER_ID, Action, Outcome
from parlour_protocol.moderation_calls import Deed, DeedOutcome

_NUMBER = re.compile(r"[1-9][0-9]{0,14}")


@dataclass
class Audited:
    """A deed that is in the log. Set `player` on learning whom it concerns."""

    deed: Deed
    player: str | None = None


@asynccontextmanager
async def audited(
    context: RequestContext, action: Action, target: str, **details: Any
) -> AsyncIterator[Audited]:
    """Records a deed, lets the block carry it out, and records how that went. `details` are `Deed`'s."""
    actor = context.caller.player_id or ADMIN
    entry = Audited(Deed(key=secrets.token_hex(16), actor=actor, action=action, target=target, **details))
    await context.gateway.players.call(rpc.Call("record_deed", "", entry.deed.to_json()))
    try:
        yield entry
    except Refusal as refusal:
        if refusal.code.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            await _record_outcome(context, entry, "refused")
        raise
    await _record_outcome(context, entry, "done")


def path_number(context: RequestContext, param: str, code: Code, what: str) -> int:
    """A path's positive number. Anything else names nothing, and stays out of the log."""
    if not _NUMBER.fullmatch(context.path[param]):
        raise Refusal(code, f"There is no such {what}: that is not a positive number.")
    return int(context.path[param])


def path_player(context: RequestContext) -> str:
    if not re.fullmatch(PLAYER_ID, player := context.path["player_id"]):
        raise Refusal(Code.NOT_FOUND, "That is not a player's id.")
    return player


async def _record_outcome(context: RequestContext, entry: Audited, outcome: Outcome) -> None:
    """If the log is out of reach, the entry stays `unknown`, and the caller still gets their answer."""
    body = DeedOutcome(key=entry.deed.key, outcome=outcome, player=entry.player).to_json()
    with suppress(Refusal):
        await context.gateway.players.call(rpc.Call("record_outcome", "", body))
