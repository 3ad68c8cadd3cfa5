"""The OpenAPI 3.1 document."""

from collections.abc import Iterator
from dataclasses import replace
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, Literal

from pydantic.alias_generators import to_camel

from parlour_gateway.access.identity import Access
from parlour_gateway.http.routing import JSON, Api, OfGame, Route
from parlour_gateway.specs.kinds import GameTypes
from parlour_gateway.specs.schemas import Json, request_schema, response_schema, with_schemas
from parlour_protocol.errors import Code
from parlour_protocol.games import ErrorBody
from parlour_protocol.queries import Query
from parlour_protocol.wire import Key

_DESCRIPTION = (
    "One API serves every game. JSON is camelCase, apart from board definitions, which are snake_case. "
    "A 4xx stores nothing. After a 503 the outcome is unknown: send the same request with the same "
    "`Idempotency-Key`. Sockets and streams are described at `/asyncapi.json`."
)
_TOKENS = {
    "backend": "The token of a backend that has its own users: `parlour token backend`.",
    "moderator": "The session of an account that the admin has made a moderator.",
    "guest": "A player's token, from `POST /api/v1/guests`, or a session from `POST /api/v1/sessions`.",
    "analyst": "Reads every event. `parlour token analyst` prints it.",
    "admin": "Also imports logs and edits any board. `parlour token admin` prints it.",
}
_SOCKETS_ONLY = {Code.ROOM_NOT_FOUND, Code.NOT_IN_ROOM, Code.SESSION_EXPIRED, Code.TOO_MANY_SUBSCRIPTIONS}
_HEADERS = {"X-Request-Id": {"$ref": "#/components/headers/RequestId"}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def document(api: Api) -> Json:
    routes = [*_described(api)]
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route)
    statuses = sorted({code.status for code in Code} - {HTTPStatus.METHOD_NOT_ALLOWED})
    return with_schemas(
        {
            "openapi": "3.1.0",
            "info": {"title": "Parlour", "version": version("parlour"), "description": _DESCRIPTION},
            "servers": [{"url": "/"}],
            "tags": [{"name": tag} for tag in dict.fromkeys(route.tag for route in routes)],
            "paths": paths,
            "components": {
                "securitySchemes": {
                    name: {"type": "http", "scheme": "bearer", "description": description}
                    for name, description in _TOKENS.items()
                },
                "headers": {
                    "RequestId": {
                        "description": "Names the request in the logs. Yours is kept, if fit to log.",
                        "required": True,
                        "schema": {"type": "string"},
                    }
                },
                "responses": {HTTPStatus(status).name: _error_response(status) for status in statuses},
            },
        }
    )


def _described(api: Api) -> Iterator[Route]:
    """The routes with a type in place of each `OfGame`, repeated for each game where they need that."""
    games, kinds = [*map(GameTypes, api.games.values())], Literal[tuple(api.games)]
    for route in api.routes:
        if "{kind}" in route.name:
            yield from (_of_game(route, types) for types in games)
        else:
            params = {name: kinds if it is OfGame.KIND else it for name, it in route.path_params.items()}
            yield replace(route, path_params=params)


def _of_game(route: Route, types: GameTypes) -> Route:
    def own(type_: Any) -> Any:
        return getattr(types, type_.name.lower()) if isinstance(type_, OfGame) else type_

    game = types.game
    examples = {OfGame.OPTIONS: game.example_options, OfGame.COMMAND: game.example_command}
    return replace(
        route,
        name=route.name.format(kind=game.kind),
        path=route.path.replace("{kind}", game.kind),
        tag=game.api_tag or game.title,
        response=own(route.response),
        body=own(route.body),
        example=examples.get(route.body),
        path_params={name: own(type_) for name, type_ in route.path_params.items()},
    )


def _error_statuses(route: Route) -> set[int]:
    implied = {
        400: route.query or route.body or route.idempotent,
        401: route.access is not Access.OPEN,
        403: route.access is not Access.OPEN,
        404: route.path_params,
        409: route.idempotent,
        413: route.body,
        429: route.rate_limited,
        # A session cannot be checked by a gateway that has never heard the players service.
        503: route.access is not Access.OPEN,
    }
    return {500, *route.extra_errors, *(status for status, applies in implied.items() if applies)}


def _operation(route: Route) -> Json:
    content = {"content": _content(route.response, response_schema)} if route.response else {}
    responses = {
        status: {"description": HTTPStatus(status).phrase, "headers": _HEADERS, **content}
        for status in (route.status, *route.extra_statuses)
    } | {
        status: {"$ref": f"#/components/responses/{HTTPStatus(status).name}"}
        for status in _error_statuses(route)
    }
    operation: Json = {
        "operationId": to_camel(route.name),
        "tags": [route.tag],
        "summary": route.summary,
        "security": [{token: []} if token else {} for token in route.access.value or ()],
        "parameters": [*_parameters(route)],
        "responses": {str(status): responses[status] for status in sorted(responses)},
    }
    if route.description:
        operation["description"] = route.description
    if route.body:
        operation["requestBody"] = {"required": True, "content": _content(route.body, request_schema)}
    if route.example:
        operation["requestBody"]["content"][JSON]["example"] = dict(route.example)
    return operation


def _content(types: Any, schema_of: Any) -> Json:
    by_media = types if isinstance(types, dict) else {JSON: types}
    return {media: {"schema": schema_of(type_)} for media, type_ in by_media.items()}


def _parameters(route: Route) -> Iterator[Json]:
    for name, type_ in route.path_params.items():
        yield {"name": name, "in": "path", "required": True, "schema": request_schema(type_)}
    if route.query:
        yield from _query_parameters(route.query)
    if route.idempotent:
        description = "A repeat with the same key changes nothing, and gets the first answer."
        yield {
            "name": "Idempotency-Key",
            "in": "header",
            "description": description,
            "schema": request_schema(Key),
        }


def _query_parameters(query: type[Query]) -> Iterator[Json]:
    for name, schema in query.model_json_schema()["properties"].items():
        del schema["title"]
        # A query string has no null: a parameter with no value is left out.
        yield {"name": name, "in": "query", "schema": schema["anyOf"][0] if "anyOf" in schema else schema}


def _error_response(status: int) -> Json:
    codes = [code.value for code in Code if code.status == status and code not in _SOCKETS_ONLY]
    schema = {
        "allOf": [response_schema(ErrorBody), {"properties": {"code": {"type": "string", "enum": codes}}}]
    }
    return {
        "description": ", ".join(f"`{code}`" for code in codes),
        "headers": _HEADERS | (_RETRY_AFTER if status in (429, 503) else {}),
        "content": {JSON: {"schema": schema}},
    }
