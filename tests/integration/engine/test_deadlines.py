import pytest

from parlour_process.clock import local_ms
from parlour_protocol import rpc
from tests.harness.games.race import Race, begin
from tests.harness.replicas import first_at, outcomes
from tests.harness.servers import query
from tests.harness.waiting import until


@pytest.fixture
def set_open(servers, database_url):
    """Shuts the replicas out of this module's own database, or lets them in again."""
    name = database_url.rpartition("/")[2]

    def change(is_open):
        query(servers.database_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS {is_open}")
        if not is_open:
            theirs = f"datname = '{name}' AND application_name LIKE 'parlour-%'"
            query(
                servers.database_url,
                f"SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE {theirs}",
            )

    yield change
    change(True)


async def test_a_deadline_fires_once_with_two_replicas(replicas):
    pair = [await replicas.start(Race(), hold_seconds=0) for _ in range(2)]
    replicas.send_heartbeats()
    for game in [await begin(pair[n % 2], turnSeconds=1, goal=1) for n in range(10)]:
        assert await first_at(replicas, game, "Added") >= await first_at(replicas, game, "RaceBegan") + 1_000
        assert (await replicas.types(game))[5:] == ["BotSteppedIn", "Added"]


async def test_with_no_gateway_bots_play_on_and_deadlines_are_held(replicas):
    replica = await replicas.start(Race(), hold_seconds=1)
    game = await begin(replica, turnSeconds=1, goal=1)
    against_bot = (await replica.create("cat", botDelayMs=1_600))["id"]
    await replica.act(against_bot, "cat", "ADD_BOT")
    await replica.act(against_bot, "cat", "ADD")

    async def bot_has_moved():
        return (await replicas.types(against_bot)).count("Added") == 2

    await until(bot_has_moved)
    back = local_ms()
    replicas.send_heartbeats()
    assert await first_at(replicas, game, "BotSteppedIn") >= back + 1_000


async def test_an_outage_of_postgres_is_named_and_costs_no_turn(replicas, set_open):
    replica = await replicas.start(Race(), hold_seconds=1)
    connectivity = replica.replica.connectivity
    replicas.send_heartbeats()
    await until(lambda: connectivity.seconds_unbroken() > 1)
    game = await begin(replica, turnSeconds=2, goal=1)
    due = local_ms() + 2_000
    set_open(False)
    assert await outcomes([replica.act(game, "ann", "ADD"), replica.read(game, "ann")]) == ["UNAVAILABLE"] * 2
    await until(lambda: local_ms() > due)
    # By now the broken connections are gone, and it is new ones that are refused.
    assert await outcomes([replica.act(game, "ann", "ADD"), replica.read(game, "ann")]) == ["UNAVAILABLE"] * 2
    back = local_ms()
    set_open(True)
    assert await first_at(replicas, game, "BotSteppedIn") >= back + 1_000
    assert (await replica.act(game, "ann", "CHAT", text="back"))["status"] == "finished"


async def test_players_on_a_silent_gateway_are_dropped(replicas):
    replica = await replicas.start(Race(), gateway_lost_seconds=1)
    replicas.send_heartbeats()
    game = await begin(replica)
    await replica.ask(rpc.Watch(game, "ann", replicas.nats.id))
    await replica.ask(rpc.Watch(game, "bob", "silent"))
    await first_at(replicas, game, "PlayerDropped")
    assert [seat["connected"] for seat in (await replica.read(game, "ann"))["seats"]] == [True, False]


async def test_a_deadline_that_an_older_version_indexed_too_early_is_put_right_and_fires_nothing(replicas):
    replica = await replicas.start(Race(), hold_seconds=0)
    replicas.send_heartbeats()
    game = await begin(replica, turnSeconds=86_400)
    indexed, types = "SELECT deadline_at FROM streams WHERE stream = $1", await replicas.types(game)
    right = await replicas.database.fetchval(indexed, game)

    await replicas.database.execute("UPDATE streams SET deadline_at = 1 WHERE stream = $1", game)

    corrected = await until(lambda: replicas.database.fetchval(f"{indexed} AND deadline_at > 1", game))
    assert (abs(corrected - right) < 1_000, await replicas.types(game)) == (True, types)


async def test_the_index_has_each_moves_own_deadline(replicas):
    """After a forward step of the clock, an earlier time there would cut the turn short."""
    replica = await replicas.start(Race(), hold_seconds=0)
    game = await begin(replica, turnSeconds=60, goal=5)
    began_at = await first_at(replicas, game, "RaceBegan")
    await until(lambda: local_ms() > began_at + 100)

    await replica.act(game, "ann", "ADD")

    indexed = await replicas.database.fetchval("SELECT deadline_at FROM streams WHERE stream = $1", game)
    assert indexed == await first_at(replicas, game, "Added") + 60_000
