import asyncio
import json
import secrets

import pytest

from tests.harness.moves import CLASSIC, GAMES, RESTART, mines_of

FRESH = {"status": "PLAYING", "updates": []}


class Session:
    def __init__(self, client, prefix=""):
        self.id = f"session {secrets.token_hex(8)}"
        self.client = client
        self._path = prefix + CLASSIC

    async def new(self):
        return (await self.client.post(f"{self._path}/new", {"sessionId": self.id})).ok()

    async def click(self, cell):
        body = {"sessionId": self.id, "row": cell // 10, "col": cell % 10}
        return (await self.client.post(f"{self._path}/click", body)).ok()


@pytest.fixture
def session(visitor):
    return Session(visitor)


@pytest.fixture
def mines(analyst, stored):
    async def latest():
        return await mines_of(analyst, (await stored())[-1]["stream"])

    return latest


@pytest.mark.parametrize("prefix", ["", "/api"])
async def test_clicks_that_do_not_wait_open_each_safe_cell_once_and_win(visitor, prefix, mines):
    session = Session(visitor, prefix)
    assert await session.new() == FRESH
    laid = await mines()
    safe = [cell for cell in range(100) if cell not in laid]
    answers = await asyncio.gather(*map(session.click, safe))

    def touching(cell):
        return sum(abs(cell // 10 - mine // 10) <= 1 and abs(cell % 10 - mine % 10) <= 1 for mine in laid)

    updates = sorted((u for answer in answers for u in answer["updates"]), key=lambda u: (u["r"], u["c"]))
    assert len(safe) == 90
    assert updates == [{"r": cell // 10, "c": cell % 10, "val": touching(cell)} for cell in safe]
    assert all(answer.keys() == FRESH.keys() for answer in answers)
    assert await session.click(laid[0]) == {"status": "WON", "updates": []}


async def test_a_loss_shows_one_mine_and_later_clicks_store_nothing(session, mines, stored):
    await session.new()
    first, second, *_ = await mines()
    hit = {"r": first // 10, "c": first % 10, "val": 9}
    assert await session.click(first) == {"status": "LOST", "updates": [hit]}
    before = await stored()
    assert await session.click(second) == {"status": "LOST", "updates": []}
    assert await stored() == before


async def test_an_open_cell_gives_no_updates_and_no_event(session, mines, stored):
    await session.new()
    cell = min(set(range(100)) - set(await mines()))
    status = (await session.click(cell))["status"]
    before = await stored()
    assert await session.click(cell) == {"status": status, "updates": []}
    assert await stored() == before


async def test_new_on_a_known_id_replaces_the_game(session, mines):
    await session.new()
    old = await mines()
    await session.click(old[0])
    assert await session.new() == FRESH
    new = await mines()
    assert new != old
    assert (await session.click(new[0]))["updates"] == [{"r": new[0] // 10, "c": new[0] % 10, "val": 9}]


async def test_two_news_at_once_both_succeed_and_make_one_game(stack, visitor, stored):
    sessions = [Session(visitor) for _ in range(10)]
    sent = [
        visitor.at(url).post(f"{CLASSIC}/new", {"sessionId": session.id})
        for session in sessions
        for url in stack.gateway_urls
    ]
    assert [answer.ok() for answer in await asyncio.gather(*sent)] == [FRESH] * 20
    assert len(await stored(type="GameCreated")) == 10


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({"row": -1, "col": 0}, 400, "sessionId"),
        ({"sessionId": " \t", "row": 0, "col": 0}, 400, "sessionId"),
        ({"sessionId": 7, "row": 0, "col": 0}, 400, "sessionId"),
        ({"sessionId": "x" * 201, "row": 0, "col": 0}, 400, "sessionId"),
        ({"sessionId": "unknown", "col": 0}, 400, "row"),
        *(({"sessionId": "unknown", "row": 0, "col": c}, 400, "col") for c in (-1, 10, 1.5, "1", True, None)),
        ({"sessionId": "unknown", "row": 9, "col": 9}, 404, "sessionId"),
    ],
)
async def test_a_click_is_checked_for_its_id_then_its_cell_then_its_game(visitor, body, status, named):
    answer = await visitor.post(f"{CLASSIC}/click", body)
    assert answer.refusal[0] == status
    assert named in answer.json["error"]


async def test_a_session_id_is_never_stored_and_its_hash_is_no_credential(session, player, stored):
    await session.new()
    lines = await stored()
    assert session.id not in json.dumps(lines)
    path = f"{GAMES}/{lines[0]['stream']}"
    for answer in (
        await player.get(path),
        await player.get(f"{path}/events"),
        await player.post(f"{path}/commands", RESTART),
        await player.post(f"{CLASSIC}/click", {"sessionId": lines[0]["stream"], "row": 0, "col": 0}),
    ):
        assert answer.refusal == (404, "GAME_NOT_FOUND")


@pytest.mark.parametrize("path", [f"{CLASSIC}/new", f"/api{CLASSIC}/click", GAMES])
async def test_a_page_from_any_origin_may_call_and_read_refusals_too(visitor, path):
    origin = {"Origin": "http://localhost:3000"}
    wanted = {"content-type", "authorization", "idempotency-key"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": ",".join(wanted)}
    preflight = await visitor.request("OPTIONS", path, headers=origin | asking)
    assert preflight.status in (200, 204)
    assert "POST" in preflight.headers["Access-Control-Allow-Methods"]
    assert wanted <= set(preflight.headers["Access-Control-Allow-Headers"].lower().replace(",", " ").split())
    for answer in (preflight, await visitor.post(path, {"sessionId": "cors"}, headers=origin)):
        assert answer.headers["Access-Control-Allow-Origin"] in ("*", origin["Origin"])
