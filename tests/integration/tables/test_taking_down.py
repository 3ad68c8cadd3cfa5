"""What players and spectators are shown once a service has carried out a moderator's call."""

import json
import secrets

import pytest

from parlour_client import Client
from parlour_process.clock import Clock, local_ms
from parlour_process.nats_connection import NatsConnection
from parlour_process.rpc_client import AnyReplica, RpcClient
from parlour_process.tasks import Tasks
from parlour_protocol import rpc
from parlour_replay import served
from tests.harness import room
from tests.harness.playing import caught_up, duel, sweep

MODERATED = {"winners": [], "reason": "moderated"}


@pytest.fixture
async def ask(stack):
    """Gives the body of a service's reply to an operation."""
    nats, tasks = NatsConnection(stack.nats_url, "test"), Tasks()
    await nats.connect()
    client = RpcClient(nats, AnyReplica(Clock()), tasks, max_pending=10)
    await client.start()

    async def ask(kind, operation):
        return (await client.call(kind, operation, timeouts=(30,))).body

    yield ask
    await tasks.finish()
    await nats.close()


@pytest.fixture
def call(ask):
    async def call(kind, name, stream="", **params):
        return json.loads(await ask(kind, rpc.Call(name, stream, params=params)))

    return call


async def test_a_removed_line_is_shown_to_nobody_before_or_after_the_game_is_ended(
    stack, ask, call, visitor, player, stranger, analyst
):
    game = await duel(player, stranger)
    id, spectator = game["id"], await visitor.guest()
    sockets = [
        await who.at(url).watch(game)
        for who, url in zip((player, spectator), stack.gateway_urls, strict=True)
    ]
    said = await stranger.act(game, {"type": "CHAT", "text": "something rude"})
    await player.act(game, {"type": "CHAT", "text": "something kind"})

    async def assert_it_is_gone():
        shown = [json.dumps(await who.events(game)).encode() for who in (player, stranger, visitor)]
        for who in (player.player_id, rpc.ANY_SPECTATOR):
            shown.append(await ask("jackaroo", rpc.CatchUp(id, who, game["version"])))
        shown.append(json.dumps(await call("jackaroo", "read_chat", id)).encode())
        assert [(b"something rude" in it, b"something kind" in it) for it in shown] == [(False, True)] * 6
        assert "something rude" not in str(await player.read(game, version=said["version"]))
        [line] = (await visitor.events(game, after=said["version"] - 1, limit=1))["events"]
        assert line["data"] == {"seat": 1, "name": "Grace", "text": "", "removed": True}

    for _ in range(2):
        author = await call("jackaroo", "remove_chat", id, version=said["version"])
        assert author == {"playerId": stranger.player_id}
    await assert_it_is_gone()
    await call("jackaroo", "end_game", id)
    await assert_it_is_gone()

    ended = await player.read(game)
    for socket in sockets:
        assert (await socket.reaches(ended))["result"] == MODERATED
        events = [event for update in socket.updates(game) for event in update["events"]]
        removals = [event["data"] for event in events if event["type"] == "ChatRemovedByModerator"]
        assert removals == [{"line": said["version"]}]
    assert "something rude" in str(await analyst.feed("jackaroo", stream=id))
    async with Client(stack.url, player.token) as client:
        assert (await served.verify(client, "jackaroo", id)).verified
    assert (await player.get("/api/v1/me/games")).ok()["games"] == []
    await caught_up(analyst, "jackaroo")
    assert (await player.get("/api/v1/players/me/record")).ok()["games"]["jackaroo"]["played"] == 0


async def test_a_room_and_a_minefield_end_for_good(call, visitor, player):
    sockets = await room.started(visitor, visitor)
    field = await player.create("minesweeper")

    await call("jackaroo", "end_game", sockets[0].code)
    await call("minesweeper", "end_game", field["id"])

    for socket in sockets:
        while socket.state["phase"] != "GAME_OVER":
            await socket.next()
        assert socket.state["winners"] == []
    ended = await player.read(field)
    assert (ended["result"], ended["legal"]) == (MODERATED, [])
    for command in ({"type": "RESTART"}, {"type": "REVEAL", "row": 0, "col": 0}):
        assert (await player.attempt(field, command)).refusal == (409, "GAME_OVER")


async def test_a_removed_board_is_gone_at_every_version_even_if_it_was_deleted_first(call, player, stranger):
    key, request = secrets.token_hex(), {"name": "Rude board", "template": "quick"}
    made = [
        (await player.post("/api/v1/boards", request, key=it)).ok(201)["board"]["id"] for it in (key, None)
    ]
    tile = (await player.post(f"/api/v1/boards/{made[0]}/tiles", {"title": "Rude"}, key=key * 2)).ok(201)
    own = (await stranger.post("/api/v1/boards", {"template": "quick"})).ok(201)["board"]["id"]
    assert (await player.request("DELETE", f"/api/v1/boards/{made[1]}")).status == 204
    (await stranger.get(f"/api/v1/boards/{made[1]}", version=1)).ok()

    for board in made * 2:
        assert await call("boards", "remove_board", id=board) == {"playerId": player.player_id}

    answers = [
        await player.post("/api/v1/boards", request, key=key),
        await player.post(f"/api/v1/boards/{made[0]}/tiles", {"title": "Rude"}, key=key * 2),
        await stranger.post(f"/api/v1/boards/{own}/tiles", {"copy_of": tile["id"]}),
    ]
    for board in made:
        at = f"/api/v1/boards/{board}"
        answers += [
            await stranger.get(at + part, **query)
            for part in ("", "/export")
            for query in ({}, {"version": 1})
        ]
        answers += [
            await player.post(f"{at}/restore", {"version": 1}),
            await stranger.post("/api/v1/boards", {"copy_of": board}),
            await stranger.post("/api/v1/games/boards", {"boardId": board}),
        ]
    assert {answer.refusal[0] for answer in answers} == {404}
    assert (await player.get("/api/v1/boards", mine="true")).ok()["boards"] == []
    held = (await call("boards", "export_player", player=player.player_id))["boards"]
    assert [(it["id"], it["removed"], it["board"]["name"]) for it in held] == [
        (board, True, "Rude board") for board in reversed(made)
    ]


async def test_hidden_scores_stay_off_through_a_rebuild_until_they_are_shown_or_the_ban_lapses(
    stack, call, player, analyst
):
    await sweep(player, analyst)

    async def is_ranked():
        await caught_up(analyst, "minesweeper")
        board = await analyst.get("/api/v1/leaderboards/minesweeper/beginner", limit=100)
        return player.player_id in str(board.ok())

    async def hide(hidden, until=None):
        await call("minesweeper", "hide_scores", player=player.player_id, hidden=hidden, until=until)
        return not await is_ranked()

    assert await is_ranked()
    assert await hide(True)
    (await analyst.holding(stack.admin_token).post("/api/v1/projections/minesweeper/rebuild", {})).ok(202)
    assert not await is_ranked()
    held = await call("minesweeper", "export_player", player=player.player_id)
    assert (held["record"], len(held["scores"])) == ({"played": 1, "won": 1}, 2)
    assert not await hide(False)
    assert await hide(True, until=local_ms() + 3_600_000)
    assert not await hide(True, until=local_ms() - 60_000)
