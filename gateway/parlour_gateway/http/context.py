"""Reading an HTTP request, and writing its answer."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import cache, cached_property
from typing import Any, Self, TypeVar, get_origin

from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError
from pydantic import ValidationError

from parlour_gateway.access.identity import NOBODY, Caller
from parlour_gateway.access.limits import client_address
from parlour_gateway.gateway import GATEWAY
from parlour_gateway.http import strict_json
from parlour_process.caller import charged_address
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal, malformed
from parlour_protocol.queries import Query
from parlour_protocol.wire import MAX_KEY_LENGTH, Wire

WireT = TypeVar("WireT", bound=Wire)
QueryT = TypeVar("QueryT", bound=Query)


class RequestContext:
    """One HTTP request, with its caller, query and body checked as they are read."""

    def __init__(self, request: web.Request) -> None:
        self.request = request
        self.path = request.match_info
        self.gateway = request.app[GATEWAY]

    @classmethod
    def counted(cls, request: web.Request) -> Self:
        """The context of a request that counts against the rate limit of its address."""
        context = cls(request)
        context.gateway.address_limit.count(context.address)
        charged_address.set(context.address if context.gateway.settings.rate_limit == "on" else None)
        return context

    def kind(self, param: str = "kind") -> str:
        """The kind of game that a path parameter names."""
        return self.gateway.game(self.path[param]).kind

    @cached_property
    def address(self) -> str:
        forwarded = self.request.headers.getall(hdrs.X_FORWARDED_FOR, ())
        proxies = self.gateway.settings.trusted_proxies + self.gateway.settings.edge_proxies
        return client_address(self.request.remote or "", forwarded, proxies)

    @property
    def token(self) -> str | None:
        header = self.request.headers.get(hdrs.AUTHORIZATION)
        if header is None:
            return None
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal(Code.UNAUTHORIZED, "The Authorization header must be `Bearer TOKEN`.")
        return token.strip()

    @cached_property
    def caller(self) -> Caller:
        if (token := self.token) is None:
            return NOBODY
        caller = self.gateway.tokens.caller(token)
        if caller.player:
            self.gateway.player_limit.count(caller.player.id)
        elif caller.role == "admin":
            charged_address.set(None)
        return caller

    @property
    def key(self) -> str | None:
        key = self.request.headers.get("Idempotency-Key")
        if key is not None and not 1 <= len(key) <= MAX_KEY_LENGTH:
            raise Refusal(Code.VALIDATION_ERROR, f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
        return key

    def query(self, model: type[QueryT]) -> QueryT:
        """The query string as `model`. A field that is a list takes a parameter's every value."""
        given = self.request.query
        if not all(value.isprintable() for value in given.values()):
            raise Refusal(Code.VALIDATION_ERROR, "The query string holds a control character.")
        values: dict[str, str | list[str]] = dict(given)
        values |= {name: given.getall(name) for name in _repeatable(model) if name in given}
        return validated(model, values, "query")

    async def ask(self, service: str, name: str, **params: Any) -> bytes:
        """The answer to a service's call of this name, for one that needs no idempotency key."""
        call = rpc.Call(name, "", params=params)
        return (await self.gateway.rpc_client.call(service, call, self.address)).body

    async def ask_players(self, name: str, **params: Any) -> bytes:
        """As `ask`, of the players service. The call's `player` is the caller, if that is a player."""
        return await self.gateway.players.call(rpc.Call(name, "", player=self.caller.player, params=params))

    async def ask_every_service(
        self, model: type[WireT], name: str, **params: Any
    ) -> tuple[dict[str, WireT], list[str]]:
        """Each service's answer to a call, and the names of those that are down. At least one must be up."""
        answers: dict[str, WireT] = {}

        async def ask(service: str) -> None:
            try:
                # A newer replica may answer.
                answers[service] = model.model_validate_json(
                    await self.ask(service, name, **params), extra="ignore"
                )
            except Refusal as refusal:
                if refusal.code is not Code.UNAVAILABLE:
                    raise

        kinds = self.gateway.games
        await asyncio.gather(*map(ask, kinds))
        if not answers:
            raise Refusal(Code.UNAVAILABLE, "No service answers.", retry_after=1)
        return {kind: answers[kind] for kind in kinds if kind in answers}, sorted(
            kinds.keys() - answers.keys()
        )

    async def body(self, limit: int) -> bytes:
        if (self.request.content_length or 0) > limit:
            raise strict_json.too_large(limit)
        body = bytearray()
        async with aclosing(self.chunks()) as chunks:
            async for chunk in chunks:
                body += chunk
                if len(body) > limit:
                    raise strict_json.too_large(limit)
        return bytes(body)

    async def chunks(self) -> AsyncGenerator[bytes, None]:
        try:
            while chunk := await self.request.content.readany():
                yield chunk
        except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
            raise Refusal(Code.VALIDATION_ERROR, "The body is cut short, or wrongly encoded.") from None

    async def file(self, limit: int) -> bytes:
        if self.request.content_type == "multipart/form-data":
            raise Refusal(
                Code.VALIDATION_ERROR, "Send the file itself as the body, not a form that holds it."
            )
        return await self.body(limit)

    async def json(self) -> dict[str, Any]:
        """The body as a JSON object. An empty body reads as an empty object."""
        settings = self.gateway.settings
        return strict_json.read_object(
            await self.body(settings.max_body_bytes) or b"{}", settings.max_json_depth
        )

    async def model(self, model: type[WireT]) -> WireT:
        return validated(model, await self.json())


@cache
def _repeatable(model: type[Query]) -> list[str]:
    fields = model.model_fields.items()
    return [field.alias or name for name, field in fields if get_origin(field.annotation) is list]


def validated(model: type[WireT], values: object, what: str = "request") -> WireT:
    try:
        return model.model_validate(values, by_name=False)
    except ValidationError as error:
        raise malformed(error, what) from None


def answer(body: bytes, status: int = 200) -> web.Response:
    return web.Response(body=body, status=status, content_type="application/json")
