"""The AsyncAPI 3.0 document. Its actions are the server's: it receives what a client sends."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from importlib.metadata import version
from operator import or_
from typing import Any, get_args

from pydantic import create_model

from parlour_gateway.specs.kinds import KINDS
from parlour_gateway.specs.schemas import Draft7Generator, Json, request_schema, response_schema, with_schemas
from parlour_protocol import rooms, sockets, subjects
from parlour_protocol.log import FeedLine
from parlour_protocol.services import SERVICES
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


def document() -> Json:
    channels, operations = {}, {}
    messages: Json = {}
    for channel in (_api_socket(), *_room_sockets(), *_streams()):
        here = f"#/channels/{channel.name}"
        for action, models, schema_of in (
            ("receive", channel.received, request_schema),
            ("send", channel.sent, response_schema),
        ):
            messages |= {model.__name__: _message(model) | {"payload": schema_of(model)} for model in models}
            if models:
                operations[f"{action}On{channel.name[0].upper()}{channel.name[1:]}"] = {
                    "action": action,
                    "channel": {"$ref": here},
                    "messages": [{"$ref": f"{here}/messages/{model.__name__}"} for model in models],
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
    names = [model.__name__ for model in (*channel.received, *channel.sent)]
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
    title = ", ".join(get_args(model.model_fields["type"].annotation))
    kinds = get_args(model.model_fields["kind"].annotation) if "kind" in model.model_fields else ()
    return {"title": title, "summary": f"For {kinds[0]}"} if kinds else {"title": title}


def _api_socket() -> Channel:
    snapshot = reduce(or_, (kind.snapshot for kind in KINDS))

    def of_any_game(frame: Any) -> type[Wire]:
        model: type[Wire] = create_model(frame.__name__, __base__=frame[snapshot], __doc__=frame.__doc__)
        return model

    return Channel(
        "api",
        "Game socket",
        "/api/v1/ws",
        "Send `HELLO` with a guest's token within 30 s. Messages are answered in order, each with its `ref`. "
        "`key` is an idempotency key. Close code 1012 means reconnect and subscribe again.",
        received=[
            sockets.Hello,
            *(kind.narrowed(sockets.CreateGame, options=(kind.options, {})) for kind in KINDS),
            *(kind.narrowed(sockets.SendCommand, command=kind.command) for kind in KINDS),
            sockets.Subscribe,
            sockets.Unsubscribe,
            sockets.Ping,
        ],
        sent=[
            sockets.Welcome,
            of_any_game(sockets.ResultFrame),
            of_any_game(sockets.UpdateFrame),
            sockets.ErrorFrame,
            sockets.Pong,
        ],
    )


def _room_sockets() -> Iterator[Channel]:
    received = [*get_args(get_args(rooms.ClientFrame)[0])]
    sent = [*get_args(rooms.ServerFrame), sockets.Pong]
    description = "One socket is one player, and needs no token. `RECONNECT` takes a seat back after a drop."
    yield Channel("rooms", "Jackaroo rooms", "/games/jackaroo/ws", description, sent, received)
    description = (
        "The room protocol, but `CREATE_ROOM` is a quick match, and giving up a game of two loses it."
    )
    yield Channel("matchedRooms", "Jackaroo quick match", "/", description, sent, received)


def _streams() -> Iterator[Channel]:
    for service in SERVICES:
        yield Channel(
            f"{service}Events",
            f"JetStream: {service}",
            subjects.events(service, "{type}"),
            f"The stream `{subjects.event_stream(service)}` holds every event of the service, in order.",
            sent=[FeedLine],
            server="nats",
        )
