"""Deployments of some games, and of games that have nothing but rules."""

import json

import pytest

from parlour_client import Client, ParlourError
from tests.harness import BUILT_IN
from tests.harness.cli import parlour
from tests.harness.documents import served
from tests.harness.plugins import installed
from tests.harness.servers import query
from tests.harness.waiting import until


@pytest.mark.parametrize("kind", BUILT_IN)
async def test_each_of_our_games_runs_with_the_others_left_out(new_stack, connect, kind):
    stack = new_stack(games=[kind], env={"PARLOUR_RATE_LIMIT": "off"})
    player, others = await connect(stack.url).guest(), set(BUILT_IN) - {kind}

    played = parlour("bench", "--data", stack.data, "--players=2", "--seconds=1", "--json")

    outcome = json.loads(played.stdout)
    assert ([*outcome["games"]], outcome["total"]["moves"] > 0, outcome["total"]["errors"]) == (
        [kind],
        True,
        {},
    )
    assert (
        [each["name"] for each in (await player.get("/api/v1/kinds")).ok()["kinds"]] == stack.kinds == [kind]
    )
    assert (await player.get("/readyz")).ok()["missing"] == []
    assert [*(await player.get("/api/v1/players/me/record")).ok()["games"]] == [kind]
    assert (await player.get(f"/{kind}")).status == 200
    assert others.isdisjoint(query(stack.database_url, "SELECT array_agg(nspname) FROM pg_namespace"))
    assert not [path for path in served(stack.url, "openapi")["paths"] if others & {*path.split("/")}]
    for other in others:
        assert (await player.post(f"/api/v1/games/{other}", {})).refusal == (404, "NOT_FOUND")
        for path in (f"/{other}", f"/play/{other}", f"/api/v1/stats/{other}/wins"):
            assert (await player.get(path)).status == 404


async def test_a_bare_game_gets_the_client_statistics_and_specifications(plugin_stack):
    async with Client(plugin_stack.url) as ann, Client(plugin_stack.url) as bob:
        winner, _ = await ann.guest(), await bob.guest()
        [listed] = (kind for kind in await ann.kinds() if kind.name == "race")
        assert (listed.seats.least, listed.options["properties"]["goal"]["default"]) == (2, 1000)

        game = await ann.games.create("race", {"goal": 5})
        async with bob.socket() as socket, socket.watch("race", game.id.lower()) as updates:
            await socket.send("race", game.id, {"type": "JOIN"})
            await ann.games.send("race", game.id, {"type": "ADD", "amount": 3})
            with pytest.raises(ParlourError, match="NOT_YOUR_TURN"):
                await ann.games.send("race", game.id, {"type": "ADD"})
            await bob.games.send("race", game.id, (await bob.games.get("race", game.id)).legal[0])
            await ann.games.send("race", game.id, {"type": "ADD"})
            async for update in updates:
                if update.snapshot.result:
                    break
        assert (update.snapshot.view, update.snapshot.result.winners) == ({"total": 5, "turn": 1}, [0])

        async def record():
            found = (await ann.stats.record(winner.player_id)).games["race"]
            return found.played and (found.played, found.won)

        assert await until(record) == (1, 1)
        [table] = (await ann.stats.win_rates("race")).tables
        assert (table.ruleset, table.players, table.wins[0] > 0) == ("default", 2, True)
    assert "/api/v1/games/race/{id}/commands" in served(plugin_stack.url, "openapi")["paths"]
    assert "RaceSnapshot" in served(plugin_stack.url, "asyncapi")["components"]["schemas"]


async def test_a_kind_that_is_a_word_of_sql_is_exported_imported_and_played_on(new_stack, connect, tmp_path):
    env = installed(tmp_path, order="order_game:Order") | {
        "PARLOUR_GAMES": "order",
        "PARLOUR_SECRET": "s" * 32,
    }
    (tmp_path / "order_game.py").write_text(
        "from tests.harness.games.race import Race\n\nclass Order(Race):\n    kind = 'order'"
    )
    source, target, file = new_stack(env=env), new_stack(env=env), tmp_path / "log.csv"
    ann, bob = await connect(source.url).guest(), await connect(source.url).guest()
    game = await bob.act(await ann.create("order"), {"type": "JOIN"})
    await ann.act(game, {"type": "ADD", "amount": 3})

    for stack, arguments in ((source, ("export", "order", "-o", file)), (target, ("import", file))):
        done = parlour("events", *arguments, "--data", stack.data, env=env)
        assert (done.returncode, done.stderr) == (0, "")

    assert (await bob.at(target.url).act(game, {"type": "ADD"}))["view"]["total"] == 4
    assert query(target.database_url, 'SELECT count(*) FROM "order".events') == game["version"] + 2


def test_a_game_that_cannot_load_stops_up_with_its_name_and_the_cause(tmp_path):
    env = installed(tmp_path, chess="chess_game:Chess") | {"PARLOUR_GAMES": ""}
    (tmp_path / "chess_game.py").write_text("1 / 0")

    failed = parlour("up", "--data", tmp_path / "data", "--port", 0, env=env)

    assert (failed.returncode, "Traceback" in failed.stderr) == (1, False)
    assert "The game chess" in failed.stderr
    assert "ZeroDivisionError" in failed.stderr
    assert not (tmp_path / "data/postgres").exists()
