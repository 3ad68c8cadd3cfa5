"""The table of results, on replicas in this process."""

import asyncio
import json

import pytest
from msgspec import msgpack

from parlour_engine import plugins
from parlour_engine.runtime.results import follower, table
from parlour_engine.runtime.results.replayer import Replayer
from parlour_migrations import upgrade
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal
from parlour_protocol.matches import Arrangement, Entrant
from tests.harness import BUILT_IN
from tests.harness.games.race import Race, begin
from tests.harness.replicas import Replicas, new_key, postgres_has_settled
from tests.harness.waiting import until
from tests.integration.results.reading import page, results
from tests.releases import RELEASES

BREAK = "UPDATE events SET schema = 99 WHERE stream = $1 AND version = $2"


def seats(line):
    """Each seat's player, and which of its flags are set."""
    return [(it["playerId"], *(flag for flag in ("bot", "won", "left") if it[flag])) for it in line["seats"]]


async def test_each_way_of_ending_is_one_result_whichever_replica_follows(replicas, monkeypatch):
    monkeypatch.setattr(table, "_PAGE_LINES", 2)
    one, other = await replicas.start(Race()), await replicas.start(Race())
    await postgres_has_settled(replicas)
    running = await begin(one, moves=2)
    won = await begin(one, moves=3, goal=3)
    await other.act(won, "bob", "CHAT", text="well played")
    left = await begin(other, goal=1, botDelayMs=0)
    await other.act(left, "ann", "LEAVE")

    async def has_ended():
        return (await one.read(left, "bob"))["result"]

    await until(has_ended)
    deserted = (await one.create("cat"))["id"]
    await one.act(deserted, "cat", "LEAVE")
    moderated = (await one.create("dan"))["id"]
    await one.act(moderated, "dan", "ADD_BOT")
    await one.ask(rpc.Call("end_game", moderated))

    lines = await results(one)
    assert [(line["id"], line["reason"], seats(line)) for line in lines] == [
        (won, "goal", [("ann", "won"), ("bob",)]),
        (left, "goal", [("ann", "left"), ("bob",)]),
        (deserted, "abandoned", []),
        (moderated, "moderated", [("dan",), (None, "bot")]),
    ]
    assert running not in [line["id"] for line in lines]
    *_, last_move, _chat = await replicas.log(won)
    assert lines[0]["position"] == last_move["position"]
    assert lines[0]["finishedAt"] == last_move["at"].isoformat(timespec="milliseconds")[:-6] + "Z"
    assert await results(other, after=lines[0]["position"]) == lines[1:]
    assert "Ann" not in await replicas.database.fetchval("SELECT string_agg(r::text, '') FROM results r")


async def test_an_unreadable_game_stops_no_other_and_has_a_result_once_moderated(replicas):
    writer = await replicas.start(Race(), jobs=False)
    await postgres_has_settled(replicas)
    lost, bad_move = await begin(writer, 2, goal=2), await begin(writer, 2, botDelayMs=600_000)
    await writer.act(bad_move, "bob", "LEAVE")
    arranged = Arrangement(b"{}", [Entrant("cat", "Cat"), Entrant("dan", "Dan")], {"round": 1})
    bad_start = (await writer.json(rpc.Call("arrange_match", "", msgpack.encode(arranged), key=new_key())))[
        "id"
    ]
    sound = await begin(writer, 1, goal=1)
    for game, version in ((lost, 6), (bad_move, 6), (bad_start, 2)):
        await replicas.database.execute(BREAK, game, version)
    cold = await replicas.start(Race())
    assert [line["id"] for line in await results(cold)] == [sound]

    for game in (bad_move, bad_start):
        await cold.ask(rpc.Call("end_game", game))
    assert [(it["id"], it["reason"], seats(it), it["metadata"]) for it in (await results(cold))[1:]] == [
        (bad_move, "moderated", [("ann",), ("bob", "left")], None),
        (bad_start, "moderated", [("cat",), ("dan",)], {"round": 1}),
    ]


async def test_every_round_is_a_result_however_the_log_is_cut_into_steps(replicas, monkeypatch):
    rules = plugins.load("minesweeper").rules
    writer = await replicas.start(rules, jobs=False)
    game = (await writer.create("ann", rows=3, cols=3, mines=1, firstClick="any"))["id"]
    for outcome in ("mine", "cleared", None, "mine"):
        [mine] = json.loads((await replicas.log(game))[-1]["data"])["mines"]
        for cell in {"mine": [mine], "cleared": {*range(9)} - {mine}, None: []}[outcome]:
            await writer.act(game, "ann", "REVEAL", row=cell // 3, col=cell % 3)
        await writer.act(game, "ann", "RESTART")

    reader = await replicas.start(rules)
    lines = await results(reader)
    assert [(line["reason"], seats(line)) for line in lines] == [
        ("mine", [("ann",)]),
        ("cleared", [("ann", "won")]),
        ("mine", [("ann",)]),
    ]
    for step in (1, 3):
        monkeypatch.setattr(follower, "_STEP_POSITIONS", step)
        await replicas.database.execute("DELETE FROM results; UPDATE followers SET position = 0")
        assert await results(reader) == lines

    await replicas.database.execute("INSERT INTO importing VALUES ('another')")
    with pytest.raises(Refusal, match="An import is under way"):
        await page(reader, after=lines[-1]["position"])


async def test_the_rounds_that_a_replica_stored_itself_have_the_results_that_a_replay_gives(
    replicas, monkeypatch
):
    rules = plugins.load("minesweeper").rules
    follows, elsewhere = await replicas.start(rules), await replicas.start(rules, jobs=False)
    replayed, commands = set(), Replayer.commands
    monkeypatch.setattr(
        Replayer, "commands", lambda self, game, events: replayed.add(game) or commands(self, game, events)
    )

    async def lose_twice(*writers):
        game = (await follows.create("ann", rows=3, cols=3, mines=1, firstClick="any"))["id"]
        for writer in writers:
            [mine] = json.loads((await replicas.log(game))[-1]["data"])["mines"]
            await writer.act(game, "ann", "REVEAL", row=mine // 3, col=mine % 3)
            await follows.act(game, "ann", "RESTART")
        return game

    own, shared = await lose_twice(follows, follows), await lose_twice(follows, elsewhere)
    lines = await results(follows)
    assert [(line["id"], line["reason"]) for line in lines] == [(own, "mine")] * 2 + [(shared, "mine")] * 2
    assert shared in replayed

    await replicas.database.execute("DELETE FROM results; UPDATE followers SET position = 0")
    assert (await results(follows), own in replayed) == (lines, True)


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_the_games_that_a_release_stored_have_results(release, servers):
    url = release.restore(servers.new_database())
    for kind in BUILT_IN:
        await asyncio.to_thread(upgrade, url, kind)
        async with Replicas(kind, url, servers.nats_url) as replicas:
            finished = "SELECT array_agg(id) FROM games WHERE status = 'finished'"
            games = await replicas.database.fetchval(finished)
            replica = await replicas.start(plugins.load(kind).rules, hold_seconds=3600)
            latest = {line["id"]: line for line in await results(replica)}
            assert games
            for game in games:
                ending = (await replica.replica.repositories[0].read(game)).ending
                winners = [seat["seat"] for seat in latest[game]["seats"] if seat["won"] or seat["left"]]
                assert latest[game]["reason"] == ending.reason
                assert set(ending.winners) <= set(winners)
