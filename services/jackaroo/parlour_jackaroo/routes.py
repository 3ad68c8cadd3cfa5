"""The room protocol's two sockets."""

from dataclasses import replace
from typing import get_args

from parlour_gateway.http.routing import RouteTable, SocketRoute
from parlour_jackaroo.rooms.session import MatchingSession, RoomSession
from parlour_protocol import rooms, sockets

_ROOMS = SocketRoute(
    path="/games/jackaroo/ws",
    handler=RoomSession.serve,
    name="rooms",
    title="Jackaroo rooms",
    description="One socket is one player, and needs no token. `RECONNECT` takes a seat back after a drop.",
    received=get_args(get_args(rooms.ClientFrame)[0]),
    sent=(*get_args(rooms.ServerFrame), sockets.Pong),
)
_MATCHED_ROOMS = replace(
    _ROOMS,
    path="/",
    handler=MatchingSession.serve,
    name="matchedRooms",
    title="Jackaroo quick match",
    description="The room protocol, but `CREATE_ROOM` is a quick match, "
    "and giving up a game of two loses it.",
)

routes = RouteTable(sockets=[_ROOMS, _MATCHED_ROOMS])
