"""The calls with which moderators find games and players, and end games, and a player's export."""

import msgspec
import pytest

from parlour_engine.runtime.queries import holdings
from parlour_engine.runtime.store import stream_index
from parlour_protocol import rpc
from parlour_protocol.errors import Code
from tests.harness.games.race import Race, begin
from tests.harness.replicas import new_key, outcomes, postgres_has_settled

SPOIL = "UPDATE events SET schema = 99 WHERE stream = $1 AND version = $2"
MODERATED = {"winners": [], "reason": "moderated"}


@pytest.fixture(autouse=True)
async def _new_features(replicas):
    await postgres_has_settled(replicas)


async def call(replica, name, stream="", **params):
    return await replica.json(rpc.Call(name, stream, params=params))


async def pages(replica, name, **params):
    found = [await call(replica, name, **params)]
    while cursor := found[-1]["nextCursor"]:
        found.append(await call(replica, name, cursor=cursor, **params))
    return found


async def catch_up(replica, game, who, after):
    return msgspec.msgpack.decode(await replica.ask(rpc.CatchUp(game, who, after)), type=list[rpc.Update])


async def row(replicas, game):
    query = (
        "SELECT status, deadline_at, players, stream IN (SELECT stream FROM set_aside) FROM streams"
        " WHERE stream = $1"
    )
    return tuple(await replicas.database.fetchrow(query, game))


async def test_a_game_that_cannot_be_read_ends_in_its_last_readable_state(replicas, one):
    game = await begin(one, moves=3, turnSeconds=600)
    said = (await one.act(game, "ann", "CHAT", text="rude"))["version"]
    spoilt = (await one.act(game, "bob", "ADD"))["version"]
    await call(one, "remove_chat", game, version=said)
    seen = (await one.act(game, "ann", "ADD"))["version"]
    await replicas.database.execute(SPOIL, game, spoilt)
    cold = await replicas.start(Race())
    assert await outcomes([cold.read(game, "ann")]) == [Code.INTERNAL_ERROR]

    for _ in range(2):
        await call(cold, "end_game", game)

    assert (await replicas.types(game))[seen:] == ["GameEndedByModerator"]
    assert await row(replicas, game) == ("finished", None, ["ann", "bob"], False)
    for replica in (cold, one):
        assert (await replica.read(game, "ann"))["result"] == MODERATED
        assert await outcomes([replica.act(game, "bob", "ADD")]) == [Code.GAME_OVER]
    assert (await cold.read(game, "ann"))["view"]["total"] == 3
    [update] = await catch_up(cold, game, "bob", seen)
    assert (update.after, update.version) == (seen, seen + 1)
    assert b'"reason":"moderated"' in update.players["bob"].snapshot
    assert b"rude" not in await cold.ask(rpc.ReadEvents(game, "bob", 0, 100))

    # As after an upgrade that discards checkpoints.
    await replicas.database.execute("DELETE FROM snapshots WHERE stream = $1", game)
    assert (await (await replicas.start(Race())).read(game, "ann"))["result"] == MODERATED


async def test_a_game_with_no_readable_command_ends_too(replicas, one):
    game = await begin(one, turnSeconds=600)
    await replicas.database.execute(SPOIL, game, 1)
    cold = await replicas.start(Race())

    await call(cold, "end_game", game)

    assert (await row(replicas, game))[:3] == ("finished", None, ["ann", "bob"])
    assert game not in str(await call(cold, "unfinished_games", player="ann"))
    assert await outcomes([cold.read(game, "ann"), catch_up(cold, game, "ann", 3)]) == [Code.GAME_OVER] * 2


async def test_a_finished_game_keeps_its_result_and_a_missing_thing_is_named(one):
    game = await begin(one, moves=1, goal=1)
    await call(one, "end_game", game)
    assert (await one.read(game, "ann"))["result"] == {"winners": [0], "reason": "goal"}

    missing = [call(one, name, "none", version=1) for name in ("end_game", "remove_chat", "read_chat")]
    assert await outcomes(missing) == [Code.GAME_NOT_FOUND] * 3
    assert await outcomes(call(one, "remove_chat", game, version=n) for n in (2, 99)) == [Code.NOT_FOUND] * 2


async def test_games_are_found_in_bounded_pages_and_by_a_player_who_has_left(one, monkeypatch):
    monkeypatch.setattr(stream_index, "_SEARCHED_AT_ONCE", 2)
    left = (await one.create("ivy"))["id"]
    await one.act(left, "bob", "JOIN")
    before = (await one.act(left, "ivy", "CHAT", text="bye"))["version"]
    await one.act(left, "ivy", "LEAVE")
    waiting = [(await one.create("ivy"))["id"] for _ in range(4)]

    async def ids(**params):
        return [game["id"] for page in await pages(one, "find_games", **params) for game in page["games"]]

    assert await ids(player="ivy", limit=2) == [*reversed(waiting), left]
    assert await ids(player="ivy", status="playing") == [left]
    assert (await ids(limit=1))[:5] == (await ids(limit=50))[:5] == [*reversed(waiting), left]
    assert (await call(one, "find_games", status="playing"))["games"] == []
    assert (await ids(status="playing"))[0] == left
    seats = [{"seat": 0, "playerId": "ivy", "name": "Ivy"}, {"seat": 1, "playerId": "bob", "name": "Bob"}]
    for version in (None, before):
        assert await call(one, "read_seats", left, version=version) == {"seats": seats}
    [line] = (await call(one, "read_chat", left))["lines"]
    assert line | {"at": ""} == {"version": before, "playerId": "ivy", "name": "Ivy", "text": "bye", "at": ""}


async def test_players_are_found_by_id_or_by_any_name_that_they_played_under(one):
    for who, name in (("e1", "Émile Zola"), ("e2", "100%_Zorro")):
        await one.ask(rpc.Create(rpc.Player(who, name), new_key(), b"{}"))
    await one.ask(rpc.Call("rename_player", "", player=rpc.Player("e1", "Quentin")))

    async def found(q, **page):
        return [tuple(it.values()) for it in (await call(one, "find_players", q=q, **page))["players"]]

    for q in ("e1", "émile", "ÉMILE Z", "zola"):
        assert await found(q) == [("e1", "Émile Zola")]
    assert await found("quent") == [("e1", "Quentin")]
    assert await found("%") == await found("zo", after="e1") == [("e2", "100%_Zorro")]
    assert await found("zo", limit=1) == [("e1", "Émile Zola")]
    assert await found("' OR true --") == []


async def test_an_export_has_each_of_a_players_own_words_once_however_it_is_paged(one, monkeypatch):
    games = [(await one.create("uma"))["id"] for _ in range(5)]
    for game in games:
        await one.act(game, "vic", "JOIN", entropy="his own")
        await one.act(game, "vic", "CHAT", text="his own")
        said = [(await one.act(game, "uma", "CHAT", text=f"{game} {n}"))["version"] for n in range(3)]
    await call(one, "remove_chat", games[-1], version=said[0])
    await one.act(games[0], "uma", "LEAVE")

    [whole] = await pages(one, "export_player", player="uma")
    assert [game["id"] for game in whole["games"]] == sorted(games)
    assert [name["name"] for name in whole["names"]] == ["Uma"] * 5
    assert [line["text"] for line in whole["chat"]] == [f"{id} {n}" for id in sorted(games) for n in range(3)]
    assert [line["text"] for line in whole["chat"] if line["removed"]] == [f"{games[-1]} 0"]
    seed = (await one.ask(rpc.ReadFeed(0, 1, stream=games[1]))).partition(b'"seed":"')[2][:64].decode()
    assert len(seed) == 64
    assert not [text for text in ("his own", "Vic", seed) if text in str(whole)]

    for most_games, most_events in ((2, 100), (100, 3), (2, 4), (1, 1)):
        monkeypatch.setattr(holdings, "_GAMES_IN_A_PAGE", most_games)
        monkeypatch.setattr(holdings, "_EVENTS_IN_A_PAGE", most_events)
        parts = await pages(one, "export_player", player="uma")
        assert len(parts) > 2
        for name in ("games", "names", "chat"):
            assert [item for part in parts for item in part[name]] == whole[name]
