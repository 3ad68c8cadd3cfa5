import asyncio
from collections import Counter

import pytest

from parlour_client import Client, ParlourError
from parlour_players.sessions import MOST_SESSIONS
from tests.harness.accounts import (
    ACCOUNTS,
    ME,
    PASSWORD,
    SESSIONS,
    acting_as,
    claims_of,
    judged,
    new_login,
    signed_in,
    signed_up,
    turned_away,
    verdict,
)
from tests.harness.moves import KIND, flag, reveal
from tests.harness.waiting import until

CHANGE = f"{ACCOUNTS}/password"
UNAUTHORIZED = (401, "UNAUTHORIZED")


async def renamed(client, name):
    return acting_as(client, (await client.request("PATCH", "/api/v1/guests/me", json={"name": name})).ok())


async def test_a_guest_signs_up_and_finds_their_seats_boards_and_record_elsewhere(stack, visitor):
    here, there = map(visitor.at, stack.gateway_urls)
    first = await here.guest(name="Ada")
    guest, login = await renamed(first, "Ada L."), new_login()
    await guest.act(await guest.create(KIND, rows=5, cols=5, mines=16), reveal(22))
    game = await guest.create(KIND)
    (await guest.post("/api/v1/boards", {"name": "Mine", "size": 12})).ok(201)
    record_path = f"/api/v1/players/{guest.player_id}/record"

    async def counted():
        record = (await guest.get(record_path)).ok()
        return record if '"won":1' in (await guest.get(record_path)).text else None

    await until(counted)
    record, boards = (
        (await guest.get(record_path)).ok(),
        (await guest.get("/api/v1/boards", mine="true")).ok(),
    )
    socket = await first.at(there.url).watch(game)
    assert (await guest.get(ME)).ok()["kind"] == "guest"

    account = (await guest.post(ACCOUNTS, login)).ok(201)
    assert account.keys() == {"playerId", "name", "token", "recoveryCode"}
    assert (account["playerId"], account["name"]) == (guest.player_id, "Ada L.")
    assert await verdict(guest) == "UNAUTHORIZED"
    await judged(stack, first, "UNAUTHORIZED")
    assert await turned_away(socket) == "UNAUTHORIZED"
    assert (await first.post(ACCOUNTS, new_login())).refusal == UNAUTHORIZED

    back = await signed_in(there, login)
    assert (await back.act(game, flag(0)))["seat"] == game["seat"]
    assert (await back.get("/api/v1/boards", mine="true")).ok() == boards
    assert [board["name"] for board in boards["boards"]] == ["Mine"]
    assert (await back.get(record_path)).ok() == record
    assert (await back.get(ME)).ok() == {
        "playerId": guest.player_id,
        "name": "Ada L.",
        "kind": "account",
        "username": login["username"],
        "externalId": None,
        "moderator": False,
    }


async def test_signing_out_ends_one_session_or_all_at_every_gateway(stack, visitor, player):
    login = new_login()
    laptop = await signed_up(visitor, login)
    phone, tablet = [await signed_in(visitor.at(url), login) for url in stack.gateway_urls]
    sockets = [await each.socket() for each in (phone, tablet)]

    assert (await phone.request("DELETE", f"{SESSIONS}/current")).status == 204
    assert await verdict(phone) == "UNAUTHORIZED"
    await judged(stack, phone, "UNAUTHORIZED")
    assert await turned_away(sockets[0]) == "UNAUTHORIZED"
    await judged(stack, laptop, "OK")
    assert await sockets[1].exchange({"type": "PING"}) == {"type": "PONG"}

    assert (await laptop.at(phone.url).request("DELETE", SESSIONS)).status == 204
    assert await turned_away(sockets[1]) == "UNAUTHORIZED"
    for each in (laptop, tablet):
        await judged(stack, each, "UNAUTHORIZED")
    late = await tablet.socket(hello=False)
    assert (await late.exchange({"type": "HELLO", "token": tablet.token}))["code"] == "UNAUTHORIZED"
    await judged(stack, await signed_in(visitor, login), "OK")
    assert (await player.request("DELETE", SESSIONS)).refusal == (403, "FORBIDDEN")
    assert await verdict(player) == "OK"


async def test_a_new_name_stays_with_the_account_and_its_token_with_the_session(stack, visitor):
    login = new_login()
    account = await signed_up(visitor, login)
    game = await account.create(KIND)
    after = await renamed(account, "Countess")
    kept = ("aud", "sub", "jti", "exp")
    assert [claims_of(after.token)[name] for name in kept] == [
        claims_of(account.token)[name] for name in kept
    ]
    assert claims_of(after.token)["aud"] != claims_of((await visitor.guest()).token)["aud"]
    assert (await visitor.post(SESSIONS, login)).ok(201)["name"] == "Countess"
    assert (await after.read(game))["seats"][0]["name"] == "Countess"
    assert (await after.post(ACCOUNTS, new_login())).refusal == (403, "FORBIDDEN")
    await account.request("DELETE", f"{SESSIONS}/current")
    await judged(stack, after, "UNAUTHORIZED")


async def test_usernames_are_unique_once_folded_and_a_wrong_one_looks_like_a_wrong_password(visitor, player):
    suffix = new_login()["username"]
    spellings = [f"Stra\u00dfe{suffix}", f"STRASSE{suffix}", f" \uff53trasse{suffix} "]
    logins = [{"username": each, "password": "caf\u00e9 au lait"} for each in spellings]
    answers = await asyncio.gather(*(visitor.post(ACCOUNTS, login) for login in logins))
    assert sorted(answer.status for answer in answers) == [201, 409, 409]
    assert (await player.post(ACCOUNTS, logins[0])).refusal == (409, "USERNAME_TAKEN")
    assert await verdict(player) == "OK"
    await signed_in(visitor, logins[2] | {"password": "cafe\u0301 au lait"})

    wrong, unknown = [
        await visitor.post(SESSIONS, each) for each in (logins[0] | {"password": "x"}, new_login())
    ]
    assert (wrong.refusal, wrong.text) == (UNAUTHORIZED, unknown.text)
    for fault in (
        *({"username": text} for text in (" ", "a\nb", "a\0", "\u200b", "\ud800", "x" * 65)),
        *({"password": text} for text in ("short", "x" * 1025, None)),
    ):
        assert (await visitor.post(ACCOUNTS, new_login() | fault)).status == 400, fault


async def test_a_sign_up_whose_answer_was_lost_is_answered_again(visitor, player):
    for client in (player, visitor):
        login = new_login()
        lost, again = [(await client.post(ACCOUNTS, login, key="once")).ok(201) for _ in range(2)]
        assert again["playerId"] == lost["playerId"]
        assert await verdict(acting_as(visitor, again)) == "OK"
        assert (await visitor.post(ACCOUNTS, login | {"password": "another one"}, key="once")).status == 409
        assert (await visitor.post(ACCOUNTS, login, key="twice")).status == 409
        change = {"username": login["username"], "newPassword": "brand new words"}
        recovery = change | {"recoveryCode": again["recoveryCode"]}
        codes = [(await visitor.post(CHANGE, recovery, key="k")).ok()["recoveryCode"] for _ in range(2)]
        (await visitor.post(CHANGE, change | {"recoveryCode": codes[-1]})).ok()


async def test_a_new_password_ends_other_sessions_and_a_recovery_code_works_once(stack, visitor):
    login = new_login()
    account = (await visitor.post(ACCOUNTS, login)).ok(201)
    change = {"username": login["username"], "newPassword": "the second password"}
    for proofs in ({}, {"password": PASSWORD, "recoveryCode": "x"}):
        assert (await visitor.post(CHANGE, change | proofs)).refusal == (400, "VALIDATION_ERROR")
    changed = (await visitor.post(CHANGE, change | {"password": PASSWORD}, key="k")).ok()
    assert changed.keys() == {"playerId", "name", "token"}
    await judged(stack, acting_as(visitor, account), "UNAUTHORIZED")
    await judged(stack, acting_as(visitor, changed), "OK")
    assert (await visitor.post(SESSIONS, login)).refusal == UNAUTHORIZED
    assert (await visitor.post(CHANGE, change | {"recoveryCode": "x"}, key="k")).refusal == UNAUTHORIZED

    typed = account["recoveryCode"].lower().replace("-", " ")
    recovery = change | {"newPassword": PASSWORD, "recoveryCode": typed}
    answers = await asyncio.gather(*(visitor.post(CHANGE, recovery) for _ in range(3)))
    assert sorted(answer.status for answer in answers) == [200, 401, 401]
    await judged(stack, acting_as(visitor, changed), "UNAUTHORIZED")
    await signed_in(visitor, login)
    for secret in (PASSWORD, account["recoveryCode"], account["token"], login["username"]):
        assert secret not in stack.logs()


async def test_200_wrong_passwords_at_once_get_ten_tries_and_the_recovery_code_still_works(stack, visitor):
    login = new_login()
    account = (await visitor.post(ACCOUNTS, login)).ok(201)
    guessers = [visitor.at(url) for url in stack.gateway_urls] * 100
    answers = await asyncio.gather(*(each.post(SESSIONS, login | {"password": "guess"}) for each in guessers))
    assert Counter(answer.status for answer in answers) == {401: 10, 429: 190}
    assert all(0 < int(each.headers["Retry-After"]) <= 60 for each in answers if each.status == 429)
    assert await verdict(acting_as(visitor, account)) == "OK"
    recovery = {"username": login["username"], "recoveryCode": account["recoveryCode"]}
    (await visitor.post(CHANGE, recovery | {"newPassword": PASSWORD})).ok()


async def test_a_backend_has_one_player_for_each_of_its_users(stack, visitor, player):
    backend, user = (
        visitor.holding(stack.backend_token),
        {"externalId": new_login()["username"], "name": "Bo"},
    )
    assert (await visitor.post(SESSIONS, user)).refusal == UNAUTHORIZED
    for other in (player, visitor.holding(stack.admin_token)):
        assert (await other.post(SESSIONS, user)).refusal == (403, "FORBIDDEN")
    for fault in ({"expiresIn": 0}, {"expiresIn": 10**12}, {"name": "a\tb"}, {"externalId": ""}):
        assert (await backend.post(SESSIONS, user | fault)).status == 400

    answers = await asyncio.gather(*(backend.post(SESSIONS, user) for _ in range(5)))
    oldest, second, *_ = sorted(
        (acting_as(visitor, answer.ok(201)) for answer in answers), key=lambda it: claims_of(it.token)["jti"]
    )
    assert {answer.json["playerId"] for answer in answers} == {oldest.player_id}
    assert oldest.player_id.startswith("x_")
    assert (await oldest.request("PATCH", "/api/v1/guests/me", json={"name": "Al"})).status == 403
    for _ in range(MOST_SESSIONS - 4):
        (await backend.post(SESSIONS, user | {"name": "Bob"})).ok(201)
    await judged(stack, oldest, "UNAUTHORIZED")
    me = (await second.get(ME)).ok()
    assert (me["kind"], me["name"], me["externalId"]) == ("external", "Bob", user["externalId"])


async def test_a_token_that_expires_is_refused_though_cached_and_its_socket_closes(stack, visitor):
    user = {"externalId": new_login()["username"], "name": "Bo", "expiresIn": 3}
    brief = acting_as(visitor, (await visitor.holding(stack.backend_token).post(SESSIONS, user)).ok(201))
    socket = await brief.socket()
    assert await turned_away(socket) == "UNAUTHORIZED"
    await judged(stack, brief, "UNAUTHORIZED")


async def test_the_client_signs_up_in_and_out(stack):
    username = new_login()["username"]
    async with Client(stack.url) as client, Client(stack.url) as other:
        guest = await client.guest("Ada")
        account = await client.accounts.sign_up(username, PASSWORD)
        assert (await other.accounts.sign_in(username, PASSWORD)).player_id == guest.player_id
        await other.accounts.sign_out()
        assert other.token is None
        await client.accounts.change_password(username, PASSWORD, "the second password")
        assert (await client.accounts.recover(username, account.recovery_code, PASSWORD)).recovery_code
        assert (await client.accounts.me()).username == username
        await client.accounts.sign_out(everywhere=True)
        with pytest.raises(ParlourError, match="UNAUTHORIZED"):
            await client.accounts.me()
