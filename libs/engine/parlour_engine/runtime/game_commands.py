"""Carrying out what players ask of games."""

# Or the annotations of the inner functions would be evaluated for every command.
from __future__ import annotations

import hashlib
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace
from pydantic import TypeAdapter

from parlour_engine.core import commands, lobby, presence
from parlour_engine.core.events import Event
from parlour_engine.core.game_model import GameModel, match_key
from parlour_engine.core.rules import Job, WorkNeeded
from parlour_engine.core.table import Table
from parlour_engine.core.table_events import RematchOpened
from parlour_engine.runtime.moments import moment, unkeyed
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.repository import Order, Outcome, Repository, Taken
from parlour_engine.runtime.turns import Turns
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Chat, Command, Join, Options, Rematch
from parlour_protocol.ids import IdFormat, no_such_game
from parlour_protocol.wire import parse

# Gives the events that put what a new game needs of the outside world into its own stream,
# from its options, its creator's id and the time at which the request expires.
Setup = Callable[[Any, str, int], Awaitable[Sequence[Event]]]
Decided = Sequence[Event] | Awaitable[Sequence[Event]]
GameOutcome = Outcome[Table[Any]]


class GameCommands:
    def __init__(
        self, model: GameModel[Any], games: Repository[Table[Any]], replica: Replica, ids: IdFormat
    ) -> None:
        self.setup: Setup | None = None
        self._model = model
        self._rules = model.rules
        self._games = games
        self._replica = replica
        self._ids = ids
        self._options: TypeAdapter[Options] = TypeAdapter(model.rules.options_type)
        self._matching = Turns()

    async def create(self, asked: rpc.Create, expires: int) -> GameOutcome:
        options = parse(self._options, asked.options, "options")
        order = Order(asked.claim, asked.player.id, expires)
        if asked.match:
            return await self._match(options.model_copy(update={"public": True}), asked.player, order)
        return await self._open(options, asked.player, order)

    async def act(self, asked: rpc.Act, expires: int) -> GameOutcome:
        command = parse(self._rules.commands, asked.command, "command")
        order = Order(asked.claim, asked.player.id, expires)
        if type(command) is Chat and len(command.text) > (limit := self._replica.settings.max_chat_length):
            raise Refusal(Code.VALIDATION_ERROR, f"A line of chat has at most {limit} characters.")
        # Inner functions that called each other would leave a cycle, which is dear to collect.
        return await self._games.execute(
            asked.game, order, partial(self._decide, asked, command, expires, {})
        )

    def _decide(
        self,
        asked: rpc.Act,
        command: Command,
        expires: int,
        results: dict[Job, Any],
        table: Table[Any] | None,
        now: int,
    ) -> Decided:
        """`results` gathers what the workers have worked out, for every later attempt at this command."""
        if table is None:
            raise no_such_game()
        if type(command) is Rematch:
            return self._rematch(table, asked, expires)
        present = replace(moment(now), results=results)
        try:
            return commands.decide(self._rules, table, asked.player, command, present, asked.expected_version)
        except WorkNeeded as need:
            again = partial(self._decide, asked, command, expires, results, table, now)
            return self._after_work(need.job, asked.player.id, expires, results, again)

    async def _after_work(
        self, job: Job, player: str, expires: int, results: dict[Job, Any], decide: Callable[[], Decided]
    ) -> Sequence[Event]:
        results[job] = await self._replica.workers.share(job, player, expires, job.function, *job.arguments)
        decided = decide()
        return await decided if isinstance(decided, Awaitable) else decided

    async def watch(self, asked: rpc.Watch, expires: int) -> GameOutcome:
        def decide(table: Table[Any] | None, _now: int) -> Sequence[Event]:
            if table is None:
                raise no_such_game()
            if asked.present:
                return presence.connect(table, asked.player, asked.gateway, asked.announce)
            return presence.drop(table, asked.player, asked.gateway)

        # A gateway's first beat may be slower than its first player.
        self._replica.contact.heard(asked.gateway)
        order = unkeyed(self._replica.database.clock.now(), asked.player, expires)
        return await self._games.execute(asked.game, order, decide)

    async def _open(
        self, options: Options, creator: rpc.Player, order: Order, rematch_of: str | None = None
    ) -> GameOutcome:
        while True:
            # Ids are short enough to collide now and then.
            with suppress(Taken):
                return await self._try_to_open(options, creator, order, rematch_of=rematch_of)

    async def _try_to_open(
        self,
        options: Options,
        creator: rpc.Player,
        order: Order,
        *,
        rematch_of: str | None = None,
        sole_match: bool = False,
    ) -> GameOutcome:
        game = self._ids.spell(secrets.randbits(128))

        async def decide(_: object, now: int) -> Sequence[Event]:
            setup = await self.setup(options, creator.id, order.expires) if self.setup else ()
            return lobby.create(
                self._rules, game, options, creator, moment(now), setup=setup, rematch_of=rematch_of
            )

        return await self._games.create(game, order, decide, sole_match)

    async def _match(self, options: Options, player: rpc.Player, order: Order) -> GameOutcome:
        key = match_key(options.model_dump(mode="json"))

        def join(table: Table[Any] | None, now: int) -> Sequence[Event]:
            if table is None or self._model.entry(table).match_key != key:
                raise Refusal(Code.ROOM_FULL, "The game is no longer open.")
            return commands.decide(self._rules, table, player, Join(), moment(now))

        # Taking turns spares a crowd from racing for one seat. Across replicas, the store settles races.
        async with self._matching.of(key):
            while True:
                game = await self._replica.directory.open_match(key)
                try:
                    if game is None:
                        return await self._try_to_open(options, player, order, sole_match=True)
                    return await self._games.execute(game, order, join)
                except Taken:
                    continue
                except Refusal as refusal:
                    if refusal.code is not Code.ROOM_FULL:
                        raise

    async def _rematch(self, table: Table[Any], asked: rpc.Act, expires: int) -> Sequence[Event]:
        seat = commands.rematch_seat(table, asked.player.id, asked.expected_version)
        if table.next is not None:
            return ()
        # The new game is stored first, so `next` never names nothing. Its key is the same whoever asks and
        # however often, so a race or a crash between the two commits still leaves exactly one.
        claim = rpc.Claim(hashlib.sha256(f"rematch of {table.id}".encode()).hexdigest()[:32], "")
        options = parse(self._options, msgspec.json.encode(table.terms.options), "options")
        opened = await self._open(options, asked.player, Order(claim, asked.player.id, expires), table.id)
        return [RematchOpened(seat, opened.stream)]
