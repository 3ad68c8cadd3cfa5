"""Looking at a stack's NATS from outside."""

import json
from contextlib import asynccontextmanager, suppress

import nats
from nats.js.errors import APIError, NotFoundError

from tests.harness.waiting import until


@asynccontextmanager
async def connected(nats_url):
    client = await nats.connect(nats_url, allow_reconnect=False)
    try:
        yield client
    finally:
        await client.close()


@asynccontextmanager
async def overheard(nats_url):
    """A list that grows with every message on every subject."""
    messages = []

    async def keep(message):
        messages.append(message)

    async with connected(nats_url) as client:
        await client.subscribe(">", cb=keep)
        await client.flush()
        yield messages


async def relayed(nats_url, service, through):
    """Every message of a service's JetStream stream, once it has reached a position of the log."""
    stream = f"PARLOUR_{service.upper()}"
    async with connected(nats_url) as client:
        jetstream = client.jetstream()

        async def caught_up():
            try:
                state = (await jetstream.stream_info(stream)).state
                last = await jetstream.get_msg(stream, state.last_seq) if state.messages else None
            except NotFoundError:
                return None
            return last and json.loads(last.data)["position"] >= through and state

        state = await until(caught_up, timeout=45)
        subscription = await jetstream.subscribe(f"events.{service}.>", stream=stream, ordered_consumer=True)
        return [await subscription.next_msg(timeout=15) for _ in range(state.messages)]


async def assert_stream_equals_feed(nats_url, analyst, service):
    messages = await relayed(nats_url, service, (await analyst.feed(service))[-1]["position"])
    feed = (await analyst.feed(service))[: len(messages)]  # Bots may have played on meanwhile.
    assert [json.loads(message.data) for message in messages] == feed
    assert [message.subject for message in messages] == [f"events.{service}.{line['type']}" for line in feed]
    assert len({message.headers["Nats-Msg-Id"] for message in messages}) == len(feed)


async def stream_state(jetstream, service):
    """None while the stream is missing, or has no leader."""
    with suppress(APIError, TimeoutError):
        return (await jetstream.stream_info(f"PARLOUR_{service.upper()}")).state
