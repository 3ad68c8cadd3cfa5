"""The one function that builds a service's parts and connects them. It starts nothing."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from parlour_engine.core.events import FEATURE_LEVEL
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_engine.game import Game
from parlour_engine.runtime import erasure, results
from parlour_engine.runtime.background import gauges, projector
from parlour_engine.runtime.background.relay import Relay
from parlour_engine.runtime.background.workers import Workers
from parlour_engine.runtime.commands.check_ins import CheckIns
from parlour_engine.runtime.commands.creation import MatchCreator
from parlour_engine.runtime.commands.deadlines import SWEEP_SECONDS, Deadlines
from parlour_engine.runtime.commands.executor import CommandExecutor
from parlour_engine.runtime.commands.handlers import CommandHandlers
from parlour_engine.runtime.commands.pacing import BotPacer
from parlour_engine.runtime.commands.quick_match import QuickMatcher
from parlour_engine.runtime.commands.rematches import Rematches
from parlour_engine.runtime.commands.renaming import Renamer
from parlour_engine.runtime.commands.takedowns import Takedowns
from parlour_engine.runtime.commands.timers import WakeTimers
from parlour_engine.runtime.messaging.connectivity import Connectivity
from parlour_engine.runtime.messaging.rpc_server import Handler, RpcServer
from parlour_engine.runtime.messaging.updates import UpdatePublisher
from parlour_engine.runtime.messaging.watched_games import WatchedGames
from parlour_engine.runtime.queries.holdings import HoldingsExport
from parlour_engine.runtime.queries.listings import Listings
from parlour_engine.runtime.queries.matches import MatchQueries
from parlour_engine.runtime.queries.people import People
from parlour_engine.runtime.queries.standings import Standings
from parlour_engine.runtime.quotas import GameQuota, StorageQuota
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.service import Extend, GameService, RepeatedJob
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.store.appender import Appender
from parlour_engine.runtime.store.database import Database
from parlour_engine.runtime.store.features import FeatureGate
from parlour_engine.runtime.store.feed import Feed
from parlour_engine.runtime.store.importer import Importer
from parlour_engine.runtime.store.set_aside import SetAside
from parlour_engine.runtime.store.stream_index import StreamIndex
from parlour_process.nats_connection import NatsConnection
from parlour_process.tasks import Tasks
from parlour_protocol.wire import Wire


@dataclass(frozen=True)
class ServiceProcess:
    replica: Replica
    rpc_server: RpcServer
    jobs: Sequence[RepeatedJob]
    relay: Relay


def wire(
    game: Game, settings: ServiceSettings, nats: NatsConnection, extend: Extend | None
) -> ServiceProcess:
    name, rules = game.kind, game.rules
    work, aggregate = Tasks(), MatchAggregate(rules)
    level = max(FEATURE_LEVEL, *(event.feature_level for event in aggregate.codec.types.values()))
    database = Database(settings.database_url.get_secret_value(), name, settings.database_connections, level)
    index = StreamIndex(database)
    connectivity = Connectivity(database, index)
    replica = Replica(
        service=name,
        settings=settings,
        nats=nats,
        database=database,
        appender=Appender(database, work),
        features=FeatureGate(database),
        index=index,
        feed=Feed(database),
        set_aside=SetAside(database),
        storage_quota=StorageQuota(settings),
        connectivity=connectivity,
        watched_games=WatchedGames(connectivity),
        workers=Workers(settings.workers, database.clock),
        work=work,
    )

    timers = WakeTimers(database.clock)
    pacer = BotPacer(rules, settings, database.clock, timers, replica.watched_games)
    matches = replica.repository(aggregate, settings.cached_games, pacer.wake_at)
    executor = CommandExecutor(rules, matches, timers, UpdatePublisher(name, nats, replica.watched_games))
    queries = MatchQueries(rules, matches, replica, pacer, CheckIns(rules, executor, replica))
    listings, standings = Listings(rules, matches, index, game.ids), Standings(database)
    service = GameService(rules, replica, executor, queries, standings, game.projection)
    if extend:
        extend(service)

    creator = MatchCreator(rules, game.ids, service.setup, executor, GameQuota(settings, index))
    quick_matcher = QuickMatcher(rules, matches, executor, creator, replica)
    renamer = Renamer(executor, replica)
    commands = CommandHandlers(service, creator, quick_matcher, Rematches(service, matches, creator), renamer)
    takedowns, people = Takedowns(service), People(queries, replica)
    importer = Importer(replica)
    counter = projector.Projector(service.projection, matches.history, replica, rules.plays_on)
    handlers: dict[str, Handler] = {
        "Act": commands.act,
        "Create": commands.create,
        "Watch": commands.watch,
        "Read": queries.snapshot,
        "ReadEvents": queries.events,
        "ListGames": listings.page,
        "CatchUp": _encoded(queries.catch_up),
        "ReadVersions": _encoded(lambda request: replica.index.versions(request.games)),
        "ReadFeed": _encoded(replica.feed.page),
        "ImportLines": importer.store,
        "FinishImport": _encoded(lambda _: importer.index_pending()),
        "arrange_match": commands.arrange,
        "seat_exits": _encoded(queries.exits),
        "unfinished_games": _encoded(listings.unfinished),
        "rename_player": renamer.rename_everywhere,
        "find_games": _encoded(listings.search),
        "find_players": _encoded(people.find),
        "read_seats": _encoded(people.seats),
        "read_chat": _encoded(people.chat),
        "end_game": takedowns.end_game,
        "remove_chat": takedowns.remove_chat,
        "hide_scores": standings.hide_scores,
        "export_player": _encoded(HoldingsExport(database, standings, service.own_documents).page),
        "record": _encoded(lambda call: standings.record(call.params["player"])),
        "win_rates": _encoded(lambda _: standings.win_rates()),
        "projection_status": _encoded(lambda _: counter.status()),
        "rebuild_projections": _encoded(lambda _: counter.rebuild()),
    }

    deadlines = Deadlines(rules, executor, timers, replica)
    relay = Relay(replica, NatsConnection(settings.nats_url.get_secret_value(), name))
    results.install(service, matches)
    erasure.install(service, game, relay)
    jobs: list[RepeatedJob] = [
        *service.jobs,
        (1, connectivity.probe),
        (0, deadlines.follow_timers),
        (SWEEP_SECONDS, deadlines.sweep),
        (settings.gateway_lost_seconds / 5, deadlines.drop_lost_gateways),
        (0.5, relay.run),
        (gauges.POLL_SECONDS, lambda: gauges.look_up(replica, deadlines, relay)),
        (projector.POLL_SECONDS, counter.run),
        (gauges.POLL_SECONDS, counter.measure_lag),
        (settings.set_aside_seconds / 2, partial(matches.retry_set_aside, deadlines.rehearse)),
        *((settings.set_aside_seconds / 2, other.retry_set_aside) for other in replica.repositories[1:]),
    ]
    return ServiceProcess(replica, RpcServer(replica, handlers | service.calls), jobs, relay)


def _encoded(query: Callable[[Any], Awaitable[object]]) -> Handler:
    """A handler that answers a wire model as JSON, for the client, and anything else as MessagePack."""

    async def handle(operation: object, _expires: int) -> bytes:
        answer = await query(operation)
        return answer.to_json() if isinstance(answer, Wire) else msgspec.msgpack.encode(answer)

    return handle
