"""The parts of one gateway, wired together."""

from functools import partial

from aiohttp import web

from parlour_gateway import metrics
from parlour_gateway.bus import Bus
from parlour_gateway.games import Games
from parlour_gateway.hub import CHECK_SECONDS, Hub
from parlour_gateway.identity import Tokens
from parlour_gateway.limits import RateLimit
from parlour_gateway.roster import BEAT_SECONDS, Roster
from parlour_gateway.settings import GatewaySettings
from parlour_gateway.sockets.peer import Peers
from parlour_process.link import Link
from parlour_process.tasks import Tasks
from parlour_protocol.services import SERVICES


class Gateway:
    def __init__(self, settings: GatewaySettings, link: Link) -> None:
        self.settings = settings
        self.link = link
        self.is_stopping = False
        # On shutdown the loops in `background` are cancelled, and `work` is given time to finish.
        self.background = Tasks()
        self.work = Tasks()
        self.tokens = Tokens(settings)
        self.player_limit = RateLimit(settings.player_requests, "a player", settings)
        self.address_limit = RateLimit(settings.address_requests, "an address", settings)
        self.room_limit = RateLimit(settings.room_requests, "a room socket", settings)
        self.roster = Roster(link)
        self.bus = Bus(link, self.roster, self.work, settings.max_pending)
        self.games = Games(self.bus)
        self.hub = Hub(link, self.bus, self.work)
        self.peers = Peers(settings, self.work)
        metrics.SOCKETS.set_function(lambda: len(self.peers))
        metrics.WATCHED_GAMES.set_function(lambda: len(self.hub))

    async def connect(self) -> None:
        self.background.repeat(1, self.peers.sweep)
        await self.link.connect()
        await self.bus.start()
        await self.roster.start()
        self.background.repeat(BEAT_SECONDS, self.roster.beat)
        for kind in SERVICES:
            self.background.repeat(CHECK_SECONDS, partial(self.hub.name_games, kind))
            self.background.repeat(CHECK_SECONDS, partial(self.hub.check_versions, kind))


GATEWAY = web.AppKey("gateway", Gateway)
