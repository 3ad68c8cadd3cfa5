"""The OpenAPI 3.1 document."""

from collections.abc import Iterable, Iterator
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic.alias_generators import to_camel

from parlour_gateway.specs import board_routes, game_routes, log_routes
from parlour_gateway.specs.kinds import KINDS
from parlour_gateway.specs.route import JSON, Route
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
    "guest": "A player's token, from `POST /api/v1/guests`.",
    "analyst": "Reads every event. `parlour token analyst` prints it.",
    "admin": "Also imports logs and edits any board. `parlour token admin` prints it.",
}
_SOCKETS_ONLY = {Code.ROOM_NOT_FOUND, Code.NOT_IN_ROOM, Code.SESSION_EXPIRED, Code.TOO_MANY_SUBSCRIPTIONS}
_HEADERS = {"X-Request-Id": {"$ref": "#/components/headers/RequestId"}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def document() -> Json:
    sections = _sections()
    paths: dict[str, Json] = {}
    for tag, routes in sections.items():
        for route in routes:
            paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, tag)
    statuses = sorted({code.status for code in Code} - {HTTPStatus.METHOD_NOT_ALLOWED})
    return with_schemas(
        {
            "openapi": "3.1.0",
            "info": {"title": "Parlour", "version": version("parlour"), "description": _DESCRIPTION},
            "servers": [{"url": "/"}],
            "tags": [{"name": tag} for tag in sections],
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


def _sections() -> dict[str, Iterable[Route]]:
    return {
        "Guests": game_routes.guests(),
        **{kind.title: game_routes.games(kind) for kind in KINDS},
        "Board design": board_routes.boards(),
        "Classic Minesweeper": game_routes.classic(),
        "Stats": log_routes.stats(),
        "Event log": log_routes.log(),
        "Gateway": log_routes.gateway(),
    }


def _operation(route: Route, tag: str) -> Json:
    content = {"content": _content(route.response, response_schema)} if route.response else {}
    responses = {
        status: {"description": HTTPStatus(status).phrase, "headers": _HEADERS, **content}
        for status in (route.status, *route.extra_statuses)
    } | {
        status: {"$ref": f"#/components/responses/{HTTPStatus(status).name}"}
        for status in route.error_statuses
    }
    operation: Json = {
        "operationId": to_camel(route.name),
        "tags": [tag],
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
        operation["requestBody"]["content"][JSON]["example"] = route.example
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
