"""Starting and stopping a service's process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

from parlour_engine import plugins
from parlour_engine.core.rules import Rules
from parlour_engine.game import Game
from parlour_engine.runtime.service import Extend
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.store.database import StatementFailed
from parlour_engine.runtime.store.startup import await_database
from parlour_engine.runtime.wiring import ServiceProcess, wire
from parlour_process import lifecycle
from parlour_process.settings import load
from parlour_process.tasks import Tasks
from parlour_protocol.errors import Refusal
from parlour_protocol.ids import check_kind

# The longest that a gateway waits for one attempt, after which finishing it serves no one.
_FINISH_SECONDS = 3.5


def serve_game(game: Game, extend: Extend | None = None) -> None:
    """Run a game's service until it is told to stop. `extend` takes the place of the game's `handlers`."""
    extend = extend or (game.resolve(game.handlers) if game.handlers else None)
    settings = load(ServiceSettings)
    lifecycle.run(
        game.kind, settings, lambda nats: running(wire(game, settings, nats, extend), game.schema_revision)
    )


def serve(rules: Rules[Any, Any], schema_revision: str = "0001", extend: Extend | None = None) -> None:
    """As `serve_game`, from a game's own program. All else comes from its entry point, if it has one."""
    game = plugins.load(rules.kind) if rules.kind in plugins.installed_kinds() else Game(rules)
    check_kind(game.kind)
    serve_game(replace(game, rules=rules, schema_revision=schema_revision), extend)


@asynccontextmanager
async def running(process: ServiceProcess, schema_revision: str) -> AsyncIterator[None]:
    replica, background = process.replica, Tasks()
    try:
        await await_database(replica, schema_revision)
        await replica.nats.connect()
        process.relay.nats.start()
        for seconds, job in process.jobs:
            background.repeat(seconds, job)
        await process.rpc_server.start()
        yield
    finally:
        with suppress(TimeoutError):
            await asyncio.wait_for(process.rpc_server.stop(), 1)
        await background.finish()
        await replica.work.finish(_FINISH_SECONDS)
        if replica.database.is_up:
            with suppress(Refusal, StatementFailed, TimeoutError):
                await asyncio.wait_for(process.relay.lease.release(), 1)
        await process.relay.nats.close()
        replica.workers.close()
        await replica.database.close()
