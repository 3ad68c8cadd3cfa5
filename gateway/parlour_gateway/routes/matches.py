"""Games that a backend arranges for its users."""

import msgspec
from aiohttp import web

from parlour_gateway.access.identity import Access, guest_name
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_gateway.http.strict_json import canonical
from parlour_gateway.messaging.operations import idempotency_key
from parlour_protocol import rpc
from parlour_protocol.matches import BACKEND, BOT, ArrangedGame, Arrangement, Entrant, MatchRequest
from parlour_protocol.subjects import PLAYERS

routes = RouteTable("Backends")

_GUEST_PREFIX = "p_"


class _Described(msgspec.Struct, rename="camel"):
    player_id: str
    name: str | None
    banned: bool
    erased: bool


class _Descriptions(msgspec.Struct):
    players: list[_Described]


@routes.post(
    "/api/v1/matches",
    "Arrange a game",
    ArrangedGame,
    status=201,
    access=Access.BACKEND,
    idempotent=True,
    example={
        "kind": "jackaroo",
        "options": {"playerCount": 2},
        "seats": ["p_5d41402abc4b2a76b9719d91", BOT],
        "metadata": {"round": "final"},
    },
    extra_errors=(404, 503),
)
async def arrange_match(context: RequestContext, body: MatchRequest) -> web.Response:
    """Play begins at once, and nobody else can sit. A banned or erased player is refused."""
    kind = context.gateway.game(body.kind).kind
    key = idempotency_key(BACKEND, context.key, b"arrange", canonical(body.model_dump()))
    known = await _describe(context, [seat for seat in body.seats if seat != BOT])
    seats = [None if seat == BOT else _entrant(seat, known.get(seat)) for seat in body.seats]
    objections = (
        f"{each.player_id} cannot be seated: that player is {'erased' if each.erased else 'banned'}."
        for each in known.values()
        if each.banned or each.erased
    )
    arrangement = Arrangement(canonical(body.options), seats, body.metadata, next(objections, None))
    call = rpc.Call("arrange_match", "", msgspec.msgpack.encode(arrangement), key=key)
    return answer((await context.gateway.rpc_client.call(kind, call, key.value)).body, 201)


async def _describe(context: RequestContext, ids: list[str]) -> dict[str, _Described]:
    """A deployment with no players service has guests alone."""
    may_be_guests = all(player.startswith(_GUEST_PREFIX) for player in ids)
    if not ids or (may_be_guests and context.gateway.replicas.is_absent(PLAYERS)):
        return {}
    body = await context.ask_players("describe_players", ids=ids)
    return {each.player_id: each for each in msgspec.json.decode(body, type=_Descriptions).players}


def _entrant(player: str, described: _Described | None) -> Entrant:
    if described and described.name:
        return Entrant(player, described.name)
    return Entrant(player, guest_name(player), is_name_known=False)
