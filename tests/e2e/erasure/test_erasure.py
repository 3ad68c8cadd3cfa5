"""Erasure through the API, on a stack of its own: it kills processes, and leaves gaps in JetStream."""

import asyncio
import json
import re
import subprocess
from contextlib import asynccontextmanager

import asyncpg
import pytest

from parlour_cli.local.account import postgres_account
from parlour_cli.local.database_logins import DatabaseLogins
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.programs import postgres_programs
from parlour_engine.core.personal import ERASED
from parlour_replay import replay, verify_all
from tests.harness import BUILT_IN
from tests.harness.accounts import PASSWORD, judged, signed_up
from tests.harness.api import game_path
from tests.harness.faults import down
from tests.harness.logs import written
from tests.harness.nats import relayed
from tests.harness.playing import caught_up, next_turn, sweep
from tests.harness.waiting import until

# All that the erased player types has this in it.
MARK = "Zq7xWv"
BOARDS = "/api/v1/boards"


@pytest.fixture
def stack(breakable_stack):
    return breakable_stack


@pytest.fixture
def admin(stack, visitor):
    return visitor.holding(stack.admin_token)


@asynccontextmanager
async def database(url):
    connection = await asyncpg.connect(url)
    try:
        yield connection
    finally:
        await connection.close()


def dump(stack):
    """With each bytea, such as a checkpoint, spelled out as text."""
    program = postgres_programs(postgres_account(stack.data / "postgres"), None) / "pg_dump"
    dumped = subprocess.run([program, stack.database_url], capture_output=True, check=True).stdout
    return re.sub(rb"\\\\x([0-9a-f]+)", lambda found: bytes.fromhex(found[1].decode()), dumped)


def marked_lines(text):
    return [line[:300] for line in text.splitlines() if MARK.lower().encode() in line.lower()]


async def chat(player, game, text):
    return await player.act(game, {"type": "CHAT", "text": text})


async def move(game, players):
    mover, snapshot = await next_turn(game, players)
    return await mover.act(game, snapshot["legal"][0])


async def designed_board(owner):
    """Every text that a board can have is the owner's, and most of its squares draw a card."""
    board_id = (await owner.post(BOARDS, {"template": "quick"})).ok(201)["board"]["id"]
    file = json.loads((await owner.get(f"{BOARDS}/{board_id}/export", format="json")).text)
    file |= {"name": f"{MARK} town", "description": MARK, "theme": MARK}
    file["groups"] = {f"{MARK} {key}": group | {"name": MARK} for key, group in file["groups"].items()}
    for tile in file["tiles"]:
        tile |= {"title": f"{MARK} street", "description": MARK, "metadata": {MARK: [MARK, {"a": 1}]}}
    for city in file["cities"]:
        city |= {"country": MARK, "color_group": f"{MARK} {city['color_group']}"}
    nearest = {"type": "move_to_nearest", "group": file["cities"][0]["color_group"]}
    actions = [nearest, {"type": "collect", "amount": 50}, {"type": "move_to_nearest", "group": "station"}]
    file["decks"] = {
        name: [{"text": f"{MARK} says {n}", "action": action} for n, action in enumerate(actions)]
        for name in file["decks"]
    }
    for square in file["positions"]:
        if square["city_id"]:
            square["override_action"] = {"type": "draw_card", "deck": "chance"}
    return (await owner.post(f"{BOARDS}/import", file)).ok(201)["boards"][0]["board"]["id"]


async def trading(host, guest, **options):
    game = await host.create("boards", turnSeconds=0, startingCash=100_000, **options)
    await guest.act(game, {"type": "JOIN"})
    await guest.act(game, {"type": "READY"})
    return await host.act(game, {"type": "START"})


async def draw_a_card(game, players, analyst):
    """Play until one more is drawn. Gives its text."""
    after = game["version"]
    while True:
        await move(game, players)
        lines = await analyst.feed("boards", stream=game["id"], type="CardDrawn")
        if drawn := [line["data"]["text"] for line in lines if line["version"] > after]:
            return drawn[0]


async def finished(admin, player_id):
    async def has_finished():
        answer = await admin.get(f"/api/v1/admin/players/{player_id}/erasure")
        return answer.status == 200 and answer.json["status"] == "finished" and answer.json

    assert (await until(has_finished, timeout=90))["waitingFor"] == []


async def test_nothing_that_a_player_wrote_is_left_even_if_services_are_killed_meanwhile(
    stack, visitor, analyst, admin
):
    zoe, bob, cat = [await visitor.guest(name=name) for name in (f"{MARK} Zoe", "Bob", "Cat")]
    solo = await sweep(zoe, analyst, level="beginner", public=True, allowSpectators=True)
    await chat(zoe, solo, f"{MARK} alone")

    cards = await zoe.create("jackaroo", turnSeconds=0, public=True, ruleset="classic")
    cards = await bob.act(cards, {"type": "JOIN"})
    await chat(bob, cards, "Bob's own words")
    zoe = zoe.holding((await zoe.request("PATCH", "/api/v1/guests/me", json={"name": MARK})).ok()["token"])
    zoe = await signed_up(zoe, {"username": f"{MARK}_account", "password": PASSWORD})
    while cards["version"] <= 100:
        await chat(zoe, cards, f"{MARK} talks")
        cards = await move(cards, [zoe, bob])
    line = (await chat(zoe, cards, f"{MARK} is rude"))["version"]
    subject = {"type": "chat", "kind": "jackaroo", "game": cards["id"], "version": line}
    (await bob.post("/api/v1/reports", {"subject": subject, "reason": f"{MARK} was rude"})).ok(201)

    board_id = await designed_board(zoe)
    on_copy = await trading(bob, cat, boardId=board_id, public=True)
    assert MARK in await draw_a_card(on_copy, [bob, cat], analyst)
    named = await trading(zoe, bob, name=f"{MARK} party", public=True)
    await zoe.act(named, {"type": "RESIGN"})
    rematch = {"kind": "boards", "id": (await bob.act(named, {"type": "REMATCH"}))["next"]}

    exports = {kind: await analyst.feed(kind) for kind in BUILT_IN}
    for kind in BUILT_IN:
        messages = await relayed(stack.nats_url, kind, exports[kind][-1]["position"])
        assert any(marked_lines(message.data) for message in messages)
    await caught_up(analyst, "minesweeper")
    async with database(stack.database_url) as owner:
        checkpoint = "SELECT 1 FROM jackaroo.snapshots WHERE position($1 IN state) > 0"
        await until(lambda: owner.fetchval(checkpoint, MARK.encode()))

    # One service is down from the start. Another, and the players service, die with its text marked.
    async with (
        database(stack.database_url) as owner,
        database(stack.database_url) as holder,
        holder.transaction(),
    ):
        await holder.execute("SELECT FROM jackaroo.events WHERE type = 'ChatSaid' FOR UPDATE")
        with down(stack, "minesweeper"):
            begun = (await zoe.request("DELETE", "/api/v1/me")).ok(202)
            assert begun == {"playerId": zoe.player_id, "status": "running", "waitingFor": sorted(BUILT_IN)}
            await until(lambda: owner.fetchval("SELECT count(marks) FROM jackaroo.erased_events"), timeout=45)
            for name in ("jackaroo", "players"):
                stack.kill(name)
    await finished(admin, zoe.player_id)
    await asyncio.to_thread(stack.wait_ready)

    async def assert_gone():
        assert marked_lines(await asyncio.to_thread(dump, stack)) == []
        shown = [await bob.get("/api/v1/leaderboards/minesweeper/beginner"), await bob.get(BOARDS)]
        assert [entry["name"] for entry in shown[0].json["entries"]] == [ERASED]
        shown += [await bob.get(f"/api/v1/games/{kind}") for kind in BUILT_IN]
        shown += [await bob.get(game_path(game)) for game in (solo, cards, on_copy, named, rematch)]
        shown += [
            await bob.get(f"/api/games/{on_copy['id']}/board"),
            await admin.get("/api/v1/admin/reports"),
        ]
        assert [answer for answer in shown if answer.status != 200 or MARK in answer.text] == []

    await assert_gone()
    for game in (solo, cards, on_copy, named, rematch):
        for version in range(1, (await bob.read(game))["version"] + 1):
            assert MARK not in json.dumps(await bob.read(game, version=version))
    for query in ({}, {"version": 70}):
        assert (await bob.get(f"{BOARDS}/{board_id}", **query)).refusal == (404, "BOARD_NOT_FOUND")
    await judged(stack, zoe, "UNAUTHORIZED")

    # Then an earlier export, a rebuild and further moves.
    for kind in BUILT_IN:
        imported = await admin.post(f"/api/v1/events/{kind}", b"\n".join(written(exports[kind])))
        assert imported.ok()["imported"] == 0
        assert (await admin.post(f"/api/v1/projections/{kind}/rebuild", {})).status < 300
    await bob.create("minesweeper")
    await chat(bob, cards, "Bob is still here")
    await bob.act(cards, {"type": "RESIGN"})
    assert await draw_a_card(await bob.read(on_copy), [bob, cat], analyst) == ERASED
    for kind in BUILT_IN:
        await caught_up(analyst, kind)
    await assert_gone()

    for kind in BUILT_IN:
        log = await analyst.feed(kind)
        assert [line | {"data": 0} for line in log[: len(exports[kind])]] == [
            line | {"data": 0} for line in exports[kind]
        ]
        assert [verdict for verdict in verify_all(written(log)) if not verdict.verified] == []
        await assert_stream_kept(stack, kind, log)
    log = written(await analyst.feed("jackaroo"))
    assert replay(log, "jackaroo", cards["id"]).snapshot(1) == await bob.read(cards)
    assert b"Bob's own words" in b"".join(log)


async def assert_stream_kept(stack, kind, log):
    """It was not refilled, it has reached the log's end, and it has lost only overwritten events."""
    messages = await relayed(stack.nats_url, kind, log[-1]["position"])
    assert [each.data for each in messages if marked_lines(each.data)] == []
    held = {json.loads(each.data)["position"]: each for each in messages}
    for sequence, line in enumerate(log, 1):
        if message := held.get(line["position"]):
            assert (message.metadata.sequence.stream, json.loads(message.data)) == (sequence, line)
        else:
            assert "[erased" in json.dumps(line)


async def test_a_moderator_erases_a_guest_and_that_is_audited(stack, visitor, admin):
    guest, bystander = await visitor.guest(name="Yolanda"), await visitor.guest(name="Bob")
    game = await guest.create("jackaroo")
    path = f"/api/v1/admin/players/{guest.player_id}"
    assert (await admin.get(f"{path}/erasure")).refusal == (404, "NOT_FOUND")
    assert (await bystander.request("DELETE", path)).refusal == (403, "FORBIDDEN")
    assert (await admin.request("DELETE", "/api/v1/admin/players/classic")).refusal == (404, "NOT_FOUND")

    for _ in range(2):
        assert (await admin.request("DELETE", path)).ok(202)["playerId"] == guest.player_id
    await finished(admin, guest.player_id)

    assert [seat["name"] for seat in (await bystander.read(game))["seats"]] == [ERASED]
    await judged(stack, guest, "UNAUTHORIZED")
    audit = (await admin.get("/api/v1/admin/audit", player=guest.player_id)).ok()
    assert [(entry["actor"], entry["action"]) for entry in audit["entries"]] == [("admin", "erase")] * 2


@pytest.mark.parametrize("kind", BUILT_IN)
async def test_only_the_erasing_login_may_call_the_function_and_none_may_update_events(stack, kind):
    secrets = DataFolder.at(stack.data).secrets()
    logins = DatabaseLogins.chosen(stack.database_url, secrets, {}, [kind, "players"])
    call, update = f"SELECT {kind}.erase_marked_text('nobody')", f"UPDATE {kind}.events SET data = data"
    denied = {
        logins.service_url(kind): (call, update, f"DELETE FROM {kind}.events"),
        logins.analyst_url: (call,),
        logins.service_url("players"): (
            update,
            f"SELECT FROM {kind}.events",
            f"INSERT INTO {kind}.erased_events VALUES (1, 'nobody', '{{}}')",
            f"SELECT {kind}.append('[]', true, false)",
        ),
    }
    for url, statements in denied.items():
        async with database(url) as connection:
            for statement in statements:
                with pytest.raises(asyncpg.InsufficientPrivilegeError):
                    await connection.execute(statement)
    async with database(logins.service_url("players")) as erasing:
        assert await erasing.fetchval(call) == 0
