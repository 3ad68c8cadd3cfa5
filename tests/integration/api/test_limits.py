import asyncio
import sys

import aiohttp
import pytest

from tests.harness.api import clients, game_path
from tests.harness.moves import CLASSIC, KIND, flag, flagged
from tests.harness.stack import Stack
from tests.harness.waiting import until

PLAYER_REQUESTS = 12
ADDRESS_REQUESTS = 60
ORIGIN = "https://games.example"
PROXY = "127.0.0.2"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    env = {
        "PARLOUR_PLAYER_REQUESTS": str(PLAYER_REQUESTS),
        "PARLOUR_ADDRESS_REQUESTS": str(ADDRESS_REQUESTS),
        "PARLOUR_RATE_WINDOW_SECONDS": "3",
        "PARLOUR_TRUSTED_PROXIES": PROXY,
        "PARLOUR_MAX_SOCKETS": "2",
        "PARLOUR_MAX_SUBSCRIPTIONS": "2",
        "PARLOUR_MAX_BODY_BYTES": "1000",
        "PARLOUR_ORIGINS": f"https://other.example,{ORIGIN}",
    }
    with Stack(tmp_path_factory.mktemp("limits") / "data", games=["minesweeper"], env=env) as limited:
        yield limited


async def burst(send, limit):
    """So many requests at once that some are over the limit even if a window ends among them."""
    return await asyncio.gather(*map(send, range(2 * limit + 1)))


async def until_served(send):
    async def served():
        return (await send()).status != 429

    await until(served)


async def test_a_player_over_the_limit_is_refused_alone_and_until_the_window_ends(player, stranger, game):
    answers = await burst(lambda cell: player.attempt(game, flag(cell)), PLAYER_REQUESTS)
    refused = [answer for answer in answers if answer.status != 200]
    assert {answer.refusal for answer in refused} == {(429, "RATE_LIMITED")}
    await stranger.create(KIND)
    wait = int(refused[-1].headers["Retry-After"])
    assert 1 <= wait <= 3
    await asyncio.sleep(wait)
    assert flagged(await player.read(game)) == {n for n, answer in enumerate(answers) if answer.status == 200}


async def test_socket_messages_count_against_the_players_limit(player, game):
    socket = await player.socket()
    refs = await burst(lambda cell: socket.send("COMMAND", game, command=flag(cell)), PLAYER_REQUESTS)
    assert {(await socket.answer(ref)).get("code") for ref in refs} == {None, "RATE_LIMITED"}


async def test_an_address_cannot_dodge_its_limit_by_claiming_to_be_forwarded(visitor):
    def send(number=0):
        return visitor.post("/api/v1/guests", {}, headers={"X-Forwarded-For": f"192.0.2.{number}"})

    assert {answer.status for answer in await burst(send, ADDRESS_REQUESTS)} == {201, 429}
    assert (await visitor.get("/healthz")).status == 200
    await until_served(send)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
async def test_behind_a_trusted_proxy_each_forwarded_address_has_its_own_limit(stack):
    async with clients(local_addr=(PROXY, 0)) as connect:

        async def statuses(forwarded):
            def send(number):
                headers = {"X-Forwarded-For": forwarded.format(number)}
                return connect(stack.url).post("/api/v1/guests", {}, headers=headers)

            return {answer.status for answer in await burst(send, ADDRESS_REQUESTS)}

        assert await statuses("192.0.2.{}") == {201}
        assert await statuses("192.0.2.{}, 198.51.100.1") == {201, 429}


async def test_a_socket_holds_a_limited_number_of_subscriptions(player):
    first, second, third = [await player.create(KIND) for _ in range(3)]
    socket = await player.watch(first)
    await socket.subscribe(second)
    assert (await socket.ask("SUBSCRIBE", third))["code"] == "TOO_MANY_SUBSCRIPTIONS"
    await socket.result("UNSUBSCRIBE", first)
    assert await socket.subscribe(third) == third


async def test_a_full_gateway_refuses_sockets_until_one_closes(player, game):
    async def admitted():
        try:
            return await player.socket()
        except aiohttp.WSServerHandshakeError as refusal:
            statuses.add(refusal.status)

    statuses = set()
    first, _ = await until(admitted), await until(admitted)
    assert await admitted() is None
    assert statuses == {503}
    assert (await player.get(game_path(game))).ok() == game
    await first.close()
    assert await (await until(admitted)).subscribe(game) == game


async def test_a_body_may_be_as_large_as_the_limit_and_no_larger(visitor):
    body = b'{"sessionId":"large"}'
    assert (await visitor.post(f"{CLASSIC}/new", body.ljust(1000))).status == 200
    assert (await visitor.post(f"{CLASSIC}/new", body.ljust(1001))).refusal == (413, "TOO_LARGE")


async def test_only_listed_origins_may_read_answers_or_open_sockets(player):
    for origin, allowed in ((ORIGIN, ORIGIN), (f"{ORIGIN}.test", None)):
        answer = await player.post("/api/v1/guests", {}, headers={"Origin": origin})
        assert answer.headers.get("Access-Control-Allow-Origin") == allowed
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await player.socket(origin=f"{ORIGIN}.test")
    for origin in (ORIGIN, player.url):
        await (await player.socket(origin=origin)).close()
