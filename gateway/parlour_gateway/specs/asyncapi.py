"""The AsyncAPI 3.0 document. Its actions are the server's: it receives what a client sends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from importlib.metadata import version
from operator import or_
from typing import Any, get_args

from pydantic import create_model

from parlour_gateway.http.routing import Api
from parlour_gateway.specs.kinds import GameTypes
from parlour_gateway.specs.schemas import (
    Draft7Generator,
    Json,
    public_name,
    request_schema,
    response_schema,
    with_schemas,
)
from parlour_protocol import sockets, subjects
from parlour_protocol.log import FeedLine
from parlour_protocol.wire import Wire

_DESCRIPTION = "Parlour's sockets and event streams. The HTTP routes are described at `/openapi.json`."
_SERVERS = {
    "gateway": {
        "host": "{host}",
        "protocol": "ws",
        "variables": {"host": {"default": "localhost:8080", "description": "Where this document came from."}},
    },
    "nats": {
        "host": "{host}",
        "protocol": "nats",
        "description": "For the deployment's owner, as events hold the secrets of running games.",
        "variables": {"host": {"description": "From `natsUrl` in `parlour status --json`."}},
    },
}
_STREAM_HEADERS = {
    "type": "object",
    "required": ["Nats-Msg-Id"],
    "properties": {"Nats-Msg-Id": {"type": "string", "description": "The event's position."}},
}


@dataclass(frozen=True)
class Channel:
    name: str
    title: str
    address: str
    description: str
    sent: list[type[Wire]]
    received: list[type[Wire]] = field(default_factory=list)
    server: str = "gateway"


def document(api: Api) -> Json:
    channels, operations = {}, {}
    messages: Json = {}
    for channel in (*_sockets(api), *_streams(api)):
        here = f"#/channels/{channel.name}"
        for action, models, schema_of in (
            ("receive", channel.received, request_schema),
            ("send", channel.sent, response_schema),
        ):
            messages |= {_name(model): _message(model) | {"payload": schema_of(model)} for model in models}
            if models:
                operations[f"{action}On{channel.name[0].upper()}{channel.name[1:]}"] = {
                    "action": action,
                    "channel": {"$ref": here},
                    "messages": [{"$ref": f"{here}/messages/{_name(model)}"} for model in models],
                }
        channels[channel.name] = _channel(channel)
    return with_schemas(
        {
            "asyncapi": "3.0.0",
            "info": {"title": "Parlour", "version": version("parlour"), "description": _DESCRIPTION},
            "defaultContentType": "application/json",
            "servers": _SERVERS,
            "channels": channels,
            "operations": operations,
            "components": {"messages": messages},
        },
        Draft7Generator,
    )


def _channel(channel: Channel) -> Json:
    names = [_name(model) for model in (*channel.received, *channel.sent)]
    described = {
        "title": channel.title,
        "address": channel.address,
        "description": channel.description,
        "servers": [{"$ref": f"#/servers/{channel.server}"}],
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
    }
    event_type = {"parameters": {"type": {"description": "The event's type."}}}
    return described | event_type if channel.server == "nats" else described


def _message(model: type[Wire]) -> Json:
    if model is FeedLine:
        return {"title": "An event", "summary": "A line of the event feed", "headers": _STREAM_HEADERS}
    types, kinds = (
        get_args(getattr(model.model_fields.get(it), "annotation", None)) for it in ("type", "kind")
    )
    title = ", ".join(types) or model.__name__
    return {"title": title, "summary": f"For {kinds[0]}"} if kinds else {"title": title}


def _name(model: type[Wire]) -> str:
    return public_name(model.__module__, model.__name__)


def _sockets(api: Api) -> Iterator[Channel]:
    games = [*map(GameTypes, api.games.values())]
    for socket in api.sockets:
        sent, received = (
            [each for model in models for each in _typed(model, games)]
            for models in (socket.sent, socket.received)
        )
        yield Channel(socket.name, socket.title, socket.path, socket.description, sent, received)


def _typed(model: Any, games: Sequence[GameTypes]) -> list[type[Wire]]:
    """A message that carries options, a command or a snapshot is given the games' own types for it."""
    if model is sockets.CreateGame:
        return [game.narrowed(model, options=(game.options, {})) for game in games]
    if model is sockets.SendCommand:
        return [game.narrowed(model, command=game.command) for game in games]
    if model in (sockets.ResultFrame, sockets.UpdateFrame):
        snapshot = reduce(or_, (game.snapshot for game in games))
        return [create_model(model.__name__, __base__=model[snapshot], __doc__=model.__doc__)]
    return [model]


def _streams(api: Api) -> Iterator[Channel]:
    for service in api.games:
        yield Channel(
            f"{service}Events",
            f"JetStream: {service}",
            subjects.events(service, "{type}"),
            f"The stream `{subjects.event_stream(service)}` holds every event of the service, in order.",
            sent=[FeedLine],
            server="nats",
        )
