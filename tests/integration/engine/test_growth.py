"""Reads and checkpoints must not grow with the tables."""

import json

from sqlalchemy import event

from benchmarks.filled_tables import FILL
from parlour_minesweeper.classic import RULES
from parlour_minesweeper.handlers import extend
from parlour_protocol import rpc
from tests.harness.games.race import Race, begin
from tests.harness.waiting import until

ROWS = 30_000
# Reading any of the filled tables whole takes over three times as many.
MOST_BLOCKS = 120


async def test_old_checkpoints_are_thinned_out_and_every_version_still_loads(replicas):
    replica = await replicas.start(Race(), snapshot_every=2)
    game = await begin(replica, moves=65)
    kept = (
        "SELECT array_agg(version ORDER BY version) FROM snapshots WHERE stream = $1 HAVING max(version) = 70"
    )

    assert len(await until(lambda: replicas.database.fetchval(kept, game))) <= 7
    for version in (5, 19, 38, 59, 70):
        assert (await replica.read(game, "ann", version))["view"]["total"] == version - 5


async def test_no_public_read_scans_a_large_table(replicas):
    await replicas.database.execute(
        "TRUNCATE events, streams, snapshots; UPDATE generations SET position = 0"
    )
    warm = await replicas.start(RULES, extend)
    game = (await warm.create("ann"))["id"]
    await warm.act(game, "ann", "FLAG", row=0, col=0)
    await replicas.stop_replicas()
    await replicas.database.execute(FILL.format(rows=ROWS))
    cold, statements = await replicas.start(RULES, extend, jobs=False), []
    engine = cold.replica.database._engine.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *about: statements.append(about[2:4]))

    for request in (
        rpc.Read(game, "ann"),
        rpc.Read(game, "ann", 2),
        rpc.ReadEvents(game, "ann", 0, 10_000),
        rpc.CatchUp(game, "ann", 3),
        rpc.ReadVersions([game]),
        *(
            rpc.ListGames(player, status, before, 10)
            for player in (None, "ann")
            for status in (None, "waiting", "finished")
            for before in (None, ROWS // 2)
        ),
        rpc.Call("leaderboard", "", params={"level": "beginner", "no_guess": None, "limit": 10}),
        rpc.Call("record", "", params={"player": "p7"}),
        rpc.Call("win_rates", ""),
    ):
        statements.clear()
        await cold.ask(request)
        assert statements, request
        for sql, values in statements:
            [plan] = json.loads(
                await replicas.database.fetchval(f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {sql}", *values)
            )
            assert plan["Plan"]["Shared Hit Blocks"] + plan["Plan"]["Shared Read Blocks"] < MOST_BLOCKS, sql
