"""All that a gateway serves: its own routes, sockets and pages, and those of the games that are deployed."""

import re
from collections.abc import Iterator, Mapping

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from parlour_engine.errors import PluginError
from parlour_engine.game import Game
from parlour_gateway.http import pages
from parlour_gateway.http.routing import Api, RouteTable
from parlour_gateway.routes import (
    accounts,
    admin_games,
    admin_players,
    erasure,
    feed,
    games,
    guests,
    health,
    imports,
    kinds,
    matches,
    reports,
    results,
    specs,
    stats,
)
from parlour_gateway.sockets import api

_PARAMETER = re.compile(r"\{(\w+)\}")
_PARLOUR = "Parlour itself"
# In the order of the specifications.
_MODULES = (
    *(guests, accounts, reports, erasure, kinds, games, api, stats),
    *(matches, results, admin_players, admin_games, feed, imports, health, specs),
)


class Site:
    """Raises PluginError if a game claims a path, or an operation's name, that is taken."""

    def __init__(self, deployed: Mapping[str, Game]) -> None:
        self.api = Api(deployed)
        self.pages = pages.own_pages(deployed)
        self._owners = dict.fromkeys((f"GET {path}" for path in self.pages), _PARLOUR)
        for module in _MODULES:
            self._add(module.routes, _PARLOUR)
        for game in deployed.values():
            owner = f"the game {game.kind}"
            if game.routes:
                self._add(game.resolve(game.routes), owner)
            for path, file in pages.pages_in(game.web).items():
                self._claim(f"GET {path}", owner)
                self.pages[path] = file

    def for_aiohttp(self) -> Iterator[web.AbstractRouteDef]:
        for route in self.api.routes:
            # Left to itself, aiohttp matches no parameter that holds a brace.
            path = _PARAMETER.sub(r"{\1:[^/]+}", route.path)
            head = {"allow_head": route.allow_head} if route.method == hdrs.METH_GET else {}
            yield web.route(route.method, path, route.handle, **head)
        sockets = {socket.path: socket.handle for socket in self.api.sockets}
        for path, file in self.pages.items():
            page = pages.serving(file)
            yield web.get(path, _by_upgrade(sockets.pop(path), page) if path in sockets else page)
        yield from (web.get(path, handle, allow_head=False) for path, handle in sockets.items())
        yield from (web.static(*each) for each in pages.static_folders(self.api.games.values()).items())

    def _add(self, table: RouteTable, owner: str) -> None:
        for route in table.routes:
            self._claim(f"{route.method} {_PARAMETER.sub('{}', route.path)}", owner)
            for name in {route.name.format(kind=kind) for kind in self.api.games}:
                self._claim(f"the operation {name}", owner)
        for socket in table.sockets:
            self._claim(f"the socket {socket.path}", owner)
            self._claim(f"the channel {socket.name}", owner)
        self.api.routes.extend(table.routes)
        self.api.sockets.extend(table.sockets)

    def _claim(self, what: str, owner: str) -> None:
        if what in self._owners:
            raise PluginError(f"There is a clash over {what}, between {self._owners[what]} and {owner}.")
        self._owners[what] = owner


def _by_upgrade(socket: Handler, page: Handler) -> Handler:
    """A socket may share its path with a page."""

    async def serve(request: web.Request) -> web.StreamResponse:
        return await (socket if request.headers.get(hdrs.UPGRADE, "").lower() == "websocket" else page)(
            request
        )

    return serve
