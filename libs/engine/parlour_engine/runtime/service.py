"""One game's service: where its parts are wired together, and each operation finds its handler."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
import structlog

from parlour_engine.core import sights
from parlour_engine.core.game_model import GameModel
from parlour_engine.core.model import Entry
from parlour_engine.core.projection import Projection
from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table
from parlour_engine.runtime.deadlines import Deadlines
from parlour_engine.runtime.game_commands import GameCommands, GameOutcome
from parlour_engine.runtime.game_reads import GameReads
from parlour_engine.runtime.importer import Importer
from parlour_engine.runtime.projector import Projector
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.standings import Standings
from parlour_engine.runtime.updates import Viewers
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.ids import IdFormat
from parlour_protocol.wire import Wire

log = structlog.get_logger()

# Answers an operation that one service alone has, given the time at which the request expires.
CallHandler = Callable[[rpc.Call, int], Awaitable[bytes]]


class GameService:
    def __init__(self, rules: Rules[Any, Any], ids: IdFormat, replica: Replica) -> None:
        model = GameModel(rules)
        self.rules = rules
        self.replica = replica
        self.games = replica.repository(model)
        self.games.on_attempt, self.games.on_commit = self._prepare, self._committed
        self._viewers = Viewers(rules)
        self.commands = GameCommands(model, self.games, replica, ids)
        self.reads = GameReads(model, self.games, self._viewers, replica)
        self.deadlines = Deadlines(rules, self.games, replica)
        self.standings = Standings(replica.database)
        self.projector: Projector | None = None
        self._importer = Importer(replica)
        self.calls: dict[str, CallHandler] = {}

    def project(self, projection: Projection) -> None:
        """Keep this projection up with the log, and answer the calls that all projections share."""
        projector = Projector(projection, self.games.model.codec, self.games.history, self.replica)
        self.projector = projector
        self.calls |= {
            "record": lambda call, _: _as_json(self.standings.record(call.about["player"])),
            "win_rates": lambda *_: _as_json(self.standings.win_rates()),
            "projection_status": lambda *_: _as_json(projector.status()),
            "rebuild_projections": lambda *_: _as_json(projector.rebuild()),
        }

    async def answer(self, operation: rpc.AnyOperation, expires: int) -> tuple[bytes, int]:
        """A reply's body, and the version of the snapshot in it, if any."""
        pack = msgspec.msgpack.encode
        match operation:
            case rpc.Act():
                return await self._shown(await self.commands.act(operation, expires), operation.player)
            case rpc.Create():
                return await self._shown(await self.commands.create(operation, expires), operation.player)
            case rpc.Read():
                return await self.reads.snapshot(operation)
            case rpc.Watch():
                self.replica.audience.heard(operation.game)
                table = (await self.commands.watch(operation, expires)).state
                seat = sights.admit(table, operation.player)
                return pack(self._viewers.for_one(table, (), operation.player, seat)), table.version
            case rpc.CatchUp():
                return pack(await self.reads.catch_up(operation)), 0
            case rpc.ReadVersions():
                return pack(await self.replica.directory.versions(operation.games)), 0
            case rpc.ReadEvents():
                return await self.reads.events(operation), 0
            case rpc.ListGames():
                return await self.reads.listing(operation), 0
            case rpc.ReadFeed():
                return pack(await self.replica.feed.page(operation)), 0
            case rpc.ImportLines():
                return b"%d" % await self._importer.store(operation), 0
            case rpc.FinishImport():
                return pack(await self._importer.enlist()), 0
            case rpc.Call():
                if operation.name not in self.calls:
                    raise Refusal(Code.UNAVAILABLE, f"This replica does not know {operation.name} yet.")
                return await self.calls[operation.name](operation, expires), 0

    async def _shown(self, outcome: GameOutcome, player: rpc.Player) -> tuple[bytes, int]:
        table = outcome.state
        seat = table.seat_of(player.id)
        if outcome.repeated and (await self.reads.table(table.id)).seat_of(player.id) is None:
            seat = None  # An old key does not show a hand to someone who has left it.
        return self._viewers.snapshot(table, seat), table.version

    def _prepare(self, table: Table[Any], actor: str | None) -> None:
        """Makes the mover's snapshot, which the viewers keep for the reply."""
        if (seat := table.seat_of(actor)) is not None:
            # The reply will meet the same error. The event loop would log it with the table's secrets.
            with suppress(Exception):
                self._viewers.snapshot(table, seat)

    async def _committed(self, outcome: GameOutcome, entry: Entry) -> None:
        self.deadlines.expect(outcome.stream, entry)
        if not self.replica.audience.may_watch(outcome.stream):
            return
        try:
            update = msgspec.msgpack.encode(self._viewers.for_all(outcome.state, outcome.records))
        except Exception:
            log.exception("an update could not be made", game=outcome.stream)
            return
        # If this is lost, the gateways' check of versions finds out.
        await self.replica.link.send(subjects.updates(self.replica.service, outcome.stream), update)


async def _as_json(answer: Awaitable[Wire]) -> bytes:
    return (await answer).to_json()
