import asyncio
import json

import msgspec
from nats.js.errors import NotFoundError

from parlour_protocol import rpc, subjects
from tests.harness.games.race import begin
from tests.harness.waiting import until


async def page(replica, after=0, limit=2_000, **filters):
    return msgspec.msgpack.decode(await replica.ask(rpc.ReadFeed(after, limit, **filters)), type=rpc.FeedPage)


async def test_a_reader_tailing_concurrent_writers_misses_nothing(replicas, one, other):
    writing = asyncio.gather(*(begin((one, other)[n % 2], moves=6) for n in range(12)))
    seen, after, is_done = [], 0, False
    while not is_done:
        was_written = writing.done()
        found = await page(other, after, 25)
        seen += [json.loads(line)["position"] for line in found.lines.splitlines()]
        after, is_done = found.reached, was_written and found.reached == found.end
    await writing
    assert seen == await replicas.database.fetchval(
        "SELECT array_agg(position ORDER BY position) FROM events"
    )


async def test_the_feed_is_filtered_by_stream_type_and_time(one):
    game = await begin(one, moves=3)
    assert (await page(one, stream=game, types=["Added", "RaceBegan"], since=1)).count == 4
    assert (await page(one, stream=game, until=1)).count == 0


async def test_jetstream_equals_the_feed_also_after_the_stream_is_lost(replicas, one, other):
    jetstream, name = replicas.nats.client.jetstream(), subjects.event_stream(replicas.schema)

    async def is_equal():
        try:
            state = (await jetstream.stream_info(name)).state
            numbers = range(state.first_seq, state.first_seq + state.messages)
            relayed = [(await jetstream.get_msg(name, number)).data for number in numbers]
        except NotFoundError:
            return False
        return relayed == (await page(one)).lines.splitlines()

    await begin(one, moves=2)
    await until(is_equal)
    await jetstream.delete_stream(name)
    await begin(other, moves=2)
    await until(is_equal)
