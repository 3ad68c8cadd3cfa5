"""Accounts on a stack with limits, whose processes are frozen, killed and left out."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import jwt
import pytest

from tests.harness import room
from tests.harness.accounts import (
    ACCOUNTS,
    ME,
    SESSIONS,
    claims_of,
    judged,
    new_login,
    signed_in,
    signed_up,
    turned_away,
    verdict,
)
from tests.harness.faults import hung
from tests.harness.moves import KIND, flag
from tests.harness.stack import Stack
from tests.harness.waiting import until

FIRST_SECRET, SECOND_SECRET = "first " * 8 + "secret", "second " * 8 + "secret"
UNAVAILABLE = (503, "UNAVAILABLE")


@pytest.fixture(scope="module")
def own_stack(tmp_path_factory):
    env = {
        "PARLOUR_SECRET": FIRST_SECRET,
        "PARLOUR_TRUSTED_PROXIES": "127.0.0.1",
        "PARLOUR_PLAYER_REQUESTS": "100000",
        "PARLOUR_ACCOUNT_FAILURES": "4",
        "PARLOUR_ADDRESS_FAILURES": "3",
        "PARLOUR_THROTTLE_SECONDS": "600",
    }
    data = tmp_path_factory.mktemp("accounts") / "data"
    with Stack(data, games=[KIND, room.KIND], scale={"gateway": 2}, env=env) as stack:
        yield stack


@pytest.fixture
def visitor(own_stack, connect):
    own_stack.wait_ready()
    return connect(own_stack.url)


async def ban(admin, player_id, **more):
    path = f"/api/v1/admin/players/{player_id}/ban"
    (await admin.request("PUT", path, json={"reason": "Spam", **more})).ok()


async def try_from(client, address, login):
    return (await client.post(SESSIONS, login, headers={"X-Forwarded-For": f"192.0.2.{address}"})).status


async def test_guesses_are_counted_by_account_and_by_address_across_gateways(own_stack, visitor):
    login = new_login()
    await signed_up(visitor, login)
    guess, gateways = login | {"password": "guess"}, [visitor.at(url) for url in own_stack.gateway_urls] * 2
    assert [await try_from(each, 1, guess) for each in gateways] == [401, 401, 429, 429]
    # One address cannot keep the owner out, and the owner's own sign-ins use nothing up.
    assert [await try_from(each, 2, login) for each in gateways] == [201] * 4
    assert [await try_from(visitor, address, guess) for address in (3, 4, 5)] == [401, 401, 429]
    assert [await try_from(each, 6, new_login()) for each in gateways] == [401, 401, 401, 429]


async def test_a_signed_token_needs_a_player_a_name_and_time_left(visitor):
    secret, whole = FIRST_SECRET, {"aud": "api", "sub": "p_1", "name": "Ada"}
    assert await verdict(visitor.holding(jwt.encode(whole, secret))) == "OK"
    lacking = [{name: value for name, value in whole.items() if name != left} for left in whole]
    faults = ({"name": ""}, {"name": 7}, {"named_at": "x"}, {"exp": 1}, {"exp": None}, {"aud": "session"})
    for claims in (*lacking, *(whole | fault for fault in faults)):
        assert await verdict(visitor.holding(jwt.encode(claims, secret))) == "UNAUTHORIZED", claims


async def test_a_moderators_rights_come_and_go_and_a_ban_lapses(own_stack, visitor):
    admin, account = visitor.holding(own_stack.admin_token), await signed_up(visitor)
    for method, status in (("PUT", 200), ("DELETE", 403)):
        assert (
            await admin.request(method, f"/api/v1/admin/players/{account.player_id}/moderator")
        ).status < 300
        for url in own_stack.gateway_urls:

            async def has_followed(url=url, status=status):
                return (await account.at(url).get("/api/v1/admin/audit")).status == status

            await until(has_followed)

    socket = await account.socket()
    await ban(admin, account.player_id, until=(datetime.now(UTC) + timedelta(seconds=5)).isoformat())
    assert await turned_away(socket) == "BANNED"
    await judged(own_stack, account, "OK")


async def test_while_the_players_service_is_frozen_people_play_on(own_stack, visitor):
    first, second = own_stack.gateway_urls
    account, ended = await signed_up(visitor.at(second)), await visitor.guest()
    await signed_up(ended)
    await judged(own_stack, ended, "UNAUTHORIZED")
    game, socket = await account.create(KIND), await account.socket()

    with hung(own_stack, "players"):
        signing_in = asyncio.create_task(visitor.at(second).post(SESSIONS, new_login()))
        killed = await asyncio.to_thread(own_stack.kill, "gateway")
        assert (await signing_in).refusal == UNAVAILABLE
        await account.act(game, flag(0))
        await socket.act(game, flag(1))
        guest = await visitor.at(second).guest()
        await guest.create(KIND)
        assert await verdict(ended.at(second)) == "UNAUTHORIZED"

        await until(lambda: len({*own_stack.pids("gateway")} - {killed}) == 2)
        await until(lambda: asyncio.to_thread(own_stack.is_serving_games), timeout=60)
        assert await verdict(guest.at(first)) == "OK"
        assert await verdict(account.at(first)) == "UNAVAILABLE"
        assert "admitting guests with no revocations" in own_stack.logs("gateway")
    await judged(own_stack, account, "OK")
    await judged(own_stack, ended, "UNAUTHORIZED")


async def test_revocations_close_sockets_and_outlive_every_process_and_the_signing_secret(own_stack, visitor):
    here, there = map(visitor.at, own_stack.gateway_urls)
    admin, login, banned_login = here.holding(own_stack.admin_token), new_login(), new_login()
    signed_out, banned = await signed_up(here, login), await signed_up(here, banned_login)
    guest, innocent = await here.guest(), await here.guest()
    sockets = [await each.at(there.url).socket() for each in (signed_out, banned, guest)]
    in_room, opponent = await room.started(there, there)

    await signed_out.request("DELETE", SESSIONS)
    for player_id in (banned.player_id, guest.player_id, claims_of(in_room.token)["sub"]):
        await ban(admin, player_id)
    assert [await turned_away(each) for each in sockets] == ["UNAUTHORIZED", "BANNED", "BANNED"]
    await until(lambda: in_room.connection.close_code == 1008)
    assert "banned: Spam" in in_room.all_of("ERROR")[-1]["message"]
    await opponent.skip_to("PLAYER_LEFT")
    kept = await signed_in(here, login)

    own_stack.kill_everything()
    own_stack.env |= {
        "PARLOUR_SECRET": SECOND_SECRET,
        "PARLOUR_OLD_SECRETS": f"{'unused ' * 8}secret,{FIRST_SECRET}",
        "PARLOUR_THROTTLE_SECONDS": "3",
        "PARLOUR_PASSWORD_PASSES": "2",
    }
    await asyncio.to_thread(own_stack.start)
    expected = {signed_out: "UNAUTHORIZED", banned: "BANNED", guest: "BANNED", innocent: "OK", kept: "OK"}
    for url in own_stack.gateway_urls:
        assert {client: await verdict(client.at(url)) for client in expected} == expected
        socket = await room.RoomSocket.open(visitor.at(url))
        refusal = await socket.ask("RECONNECT", sessionToken=in_room.token)
        assert (refusal["code"], "banned" in refusal["message"]) == ("SESSION_EXPIRED", True)
    visitor = visitor.at(own_stack.gateway_urls[0])
    assert (await visitor.post(SESSIONS, banned_login)).refusal == (403, "BANNED")
    assert (await guest.at(visitor.url).post(ACCOUNTS, new_login())).refusal == (403, "BANNED")
    assert jwt.decode((await signed_in(visitor, login)).token, SECOND_SECRET, ["HS256"], audience="session")

    async def gets(status, attempt):
        await until(lambda: _is(try_from(visitor, 9, attempt), status))

    await gets(429, login | {"password": "guess"})
    await gets(201, login)


async def _is(answer, expected):
    return await answer == expected


async def test_an_older_data_folder_runs_without_the_players_service(own_stack, visitor):
    """It comes last, as it leaves the stack smaller."""
    guest = await visitor.guest()
    await asyncio.to_thread(own_stack.stop)
    file = own_stack.data / "secrets.json"
    older = {name: value for name, value in json.loads(file.read_text()).items() if name != "backendToken"}
    file.write_text(json.dumps(older))
    own_stack.scale, own_stack.env["PARLOUR_GAMES"] = {"players": 0}, KIND
    await asyncio.to_thread(own_stack.start)

    assert json.loads(file.read_text()) == older | {"backendToken": own_stack.backend_token}
    assert (await visitor.get("/readyz")).ok() == {"ready": True, "missing": [], "replicas": {KIND: 1}}
    assert (await visitor.get("/api/v1/kinds")).ok()["accounts"] is False
    await guest.act(await guest.create(KIND), flag(0))
    (await guest.request("PATCH", "/api/v1/guests/me", json={"name": "Ada"})).ok()
    for answer in (await guest.post(ACCOUNTS, new_login()), await guest.get(ME)):
        assert (answer.refusal, "absent" in answer.json["error"]) == (UNAVAILABLE, True)
