import asyncio

from tests.harness.moves import FEED, KIND, flag, log_end, reveal
from tests.harness.nats import assert_stream_equals_feed
from tests.harness.waiting import until


async def test_a_line_says_who_did_what_and_marks_the_end_of_each_command(player, game, stored):
    await player.act(game, reveal(55))
    lines = await stored()
    assert (
        " ".join(sorted(lines[0]))
        == "actor at commandId data last position schema service stream type version"
    )
    assert [line["type"] for line in lines[:2]] == ["MinesLaid", "CellsOpened"]
    assert [line["last"] for line in lines] == [False] * (len(lines) - 1) + [True]
    assert {(line["service"], line["stream"], line["actor"], line["commandId"]) for line in lines} == {
        (KIND, game["id"], player.player_id, lines[0]["commandId"])
    }


async def test_filters_select_by_stream_type_time_and_count(player, analyst, game, stored):
    other = await player.create(KIND)
    for target in (game, other) * 4:
        await player.act(target, flag(0))
    lines = await stored()
    middle = lines[-4]["at"]
    assert await stored(stream=game["id"]) == lines[-8::2]
    assert await stored(type="FlagRemoved") == lines[-6:-4] + lines[-2:]
    assert await stored(type="FlagPlaced,FlagRemoved", limit=3) == lines[-8:-5]
    assert await stored(since=middle) == [line for line in lines if line["at"] >= middle]
    assert await stored(until=middle) == [line for line in lines if line["at"] < middle]
    assert await stored(limit=0) == await stored(stream="nothing") == []
    assert await analyst.feed(KIND, after=lines[-2]["position"]) == lines[-1:]


async def test_a_feed_that_cannot_start_is_refused_outright(analyst):
    assert (await analyst.get(FEED, after=await log_end(analyst) + 1)).refusal == (409, "POSITION_UNKNOWN")
    assert (await analyst.get("/api/v1/events/chess")).refusal == (404, "NOT_FOUND")


async def test_readers_tailing_the_log_under_concurrent_writes_miss_nothing(stack, player, analyst):
    start = await log_end(analyst)
    polled = []

    async def write(writer):
        game = await writer.create(KIND)
        for cell in range(90):
            game = await writer.act(game, flag(cell))
        return game["version"]

    async def poll():
        polled.extend(await analyst.feed(KIND, after=polled[-1]["position"] if polled else start))

    async with analyst.following(KIND, after=start) as followed:
        writing = asyncio.gather(*(write(player.at(url)) for url in stack.gateway_urls * 12))
        while not writing.done():
            await poll()
        await poll()
        written = sum(await writing)
        await until(lambda: len(followed) >= written)

    # More lines than a page of the feed holds.
    lines = await analyst.feed(KIND, after=start)
    assert len(lines) == written
    assert followed == lines
    assert polled == lines
    await assert_stream_equals_feed(stack.nats_url, analyst, KIND)
