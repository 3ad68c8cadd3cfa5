"""Each release's database, opened by today's `parlour up`. If one of these fails, change the code."""

import asyncio
from collections import defaultdict

import pytest

from parlour_replay import verify_all
from tests.harness import BUILT_IN, room
from tests.harness.logs import known_part
from tests.harness.moves import CLASSIC
from tests.harness.nats import assert_stream_equals_feed
from tests.harness.playing import caught_up, finish
from tests.harness.scraping import Scraper
from tests.harness.stack import Stack
from tests.harness.waiting import until
from tests.releases import RELEASES, SECRET, view_rows
from tests.releases.compatibility import breaks

# Every deadline in a fixture passed long ago. Holding them lets its players come back.
SETTINGS = {"PARLOUR_SECRET": SECRET, "PARLOUR_RATE_LIMIT": "off", "PARLOUR_HOLD_SECONDS": "3600"}


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture
def stack(release, servers, tmp_path):
    env = SETTINGS | {"PARLOUR_DATABASE_URL": release.restore(servers.new_database())}
    with Stack(tmp_path / "data", env=env) as opened:
        yield opened


async def send_again(request, visitor):
    """As a client would, it tries again while a worker process is still starting."""
    caller, path = visitor.holding(request["token"]), request["path"]

    async def answered():
        if "key" in request:
            answer = await caller.post(path, request["body"], key=request["key"])
        else:
            answer = await caller.get(path)
        return answer.status != 503 and answer

    return await until(answered, timeout=30)


async def assert_answers_as_it_did(release, visitor):
    """Reads, and repeats of keyed changes, with the release's own tokens."""
    for request in release.json("requests"):
        answer = await send_again(request, visitor)
        assert answer.status == request["status"], request["path"]
        assert known_part(answer.json, request["answer"]) == request["answer"], request["path"]


async def log_of(analyst, kind):
    return (await analyst.get(f"/api/v1/events/{kind}")).text.encode()


async def finish_everything(running, visitor):
    async def finish_game(game):
        ended = await finish(game, [visitor.holding(token) for token in game["tokens"]])
        assert ended["result"]["reason"] != "abandoned"

    await asyncio.gather(*map(finish_game, running["games"]))

    sockets = [await room.entered(visitor, "RECONNECT", sessionToken=each) for each in running["roomTokens"]]
    one, other = await asyncio.gather(*(socket.play() for socket in sockets))
    assert one["winners"] == other["winners"] != []

    for cell in range(100):
        click = {"sessionId": running["classicSession"], "row": cell // 10, "col": cell % 10}
        if (status := (await visitor.post(f"{CLASSIC}/click", click)).ok()["status"]) != "PLAYING":
            break
    assert status in ("WON", "LOST")

    waiting = running["quickMatch"]
    joined = (await (await visitor.guest()).post("/api/v1/games/jackaroo/match", waiting["options"])).ok()
    assert (joined["id"], joined["status"]) == (waiting["id"], "playing")


async def rematch_the_finished(release, visitor):
    """Games that the release finished, and those that it began. The last to sit asks first."""
    tokens = {request["token"] for request in release.json("requests")} - {None}
    players, rematched = [visitor.holding(token) for token in tokens], 0
    for kind in ("jackaroo", "boards"):
        sitting = defaultdict(dict)
        for player in players:
            for game in (await player.games(kind, mine="true", status="finished"))["games"]:
                ended = (await player.get(f"/api/v1/games/{kind}/{game['id']}")).ok()
                sitting[game["id"]][ended["seat"]] = player, ended
        for seats in sitting.values():
            for seat, (player, ended) in sorted(seats.items(), reverse=True):
                asked = await player.act(ended, {"type": "REMATCH"})
                again = (await player.get(f"/api/v1/games/{kind}/{asked['next']}")).ok()
                assert again["seat"] == seat
            places = again["seats"] + again.get("lobby", {}).get("held", [])
            assert {each["seat"]: each["name"] for each in places} == {
                each["seat"]: each["name"] for each in ended["seats"] if not each["bot"]
            }
            rematched += 1
    assert rematched >= 6


async def test_a_released_database_opens_whole_and_its_games_go_on(release, stack, visitor, analyst, connect):
    await assert_answers_as_it_did(release, visitor)
    for view, rows in release.json("sql-views").items():
        assert known_part(view_rows(stack.database_url, view), rows) == rows, view
    for kind in BUILT_IN:
        assert await log_of(analyst, kind) == release.read(f"{kind}.ndjson")
    assert list(breaks(release.json("metrics"), await Scraper(stack, connect).declared())) == []

    admin = visitor.holding(stack.admin_token)
    for kind in BUILT_IN:
        (await admin.post(f"/api/v1/projections/{kind}/rebuild", {})).ok(202)
    for kind in BUILT_IN:
        await caught_up(analyst, kind)
    await assert_answers_as_it_did(release, visitor)

    running = release.json("running")
    ada = visitor.holding(running["games"][0]["tokens"][0])
    before = (await ada.get("/api/v1/players/me/record")).ok()["games"]
    await finish_everything(running, visitor)
    await rematch_the_finished(release, visitor)

    for kind in BUILT_IN:
        await caught_up(analyst, kind)
        played = (await ada.get("/api/v1/players/me/record")).ok()["games"][kind]["played"]
        assert played == before[kind]["played"] + sum(game["kind"] == kind for game in running["games"])
        log = await log_of(analyst, kind)
        assert log.startswith(release.read(f"{kind}.ndjson"))
        assert [verdict for verdict in verify_all(log.splitlines()) if not verdict.verified] == []
        await assert_stream_equals_feed(stack.nats_url, analyst, kind)
    assert '"level": "error"' not in stack.logs()
