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
from parlour_protocol.moderation import ADMIN, Action, Outcome
from parlour_protocol.moderation_calls import Deed, DeedOutcome

_NUMBER = re.compile(r"[1-9][0-9]{0,14}")
# The deed is done by then, so its answer does not wait long for the log.
_OUTCOME_SECONDS = (2.0,)


@dataclass
class Audited:
    """A deed that is in the log. Set `player` on learning whom it concerns."""

    deed: Deed
    player: str | None = None


def deed(context: RequestContext, action: Action, target: str, **details: Any) -> Deed:
    actor = context.caller.player_id or ADMIN
    return Deed(key=secrets.token_hex(16), actor=actor, action=action, target=target, **details)


@asynccontextmanager
async def audited(
    context: RequestContext, action: Action, target: str, **details: Any
) -> AsyncIterator[Audited]:
    """Records a deed, lets the block carry it out, and records how that went. `details` are `Deed`'s."""
    entry = Audited(deed(context, action, target, **details))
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


async def _record_outcome(context: RequestContext, entry: Audited, outcome: Outcome) -> None:
    body = DeedOutcome(key=entry.deed.key, outcome=outcome, player=entry.player).to_json()
    with suppress(Refusal):
        await context.gateway.players.call(rpc.Call("record_outcome", "", body), _OUTCOME_SECONDS)
