"""Reading a replica's results as a gateway does."""

import json

import msgspec

from parlour_protocol import rpc
from parlour_protocol.results import READ_RESULTS
from tests.harness.waiting import until


async def page(replica, after=0):
    call = rpc.Call(READ_RESULTS, "", params={"after": after, "through": 2**62})
    return msgspec.msgpack.decode(await replica.ask(call), type=rpc.FeedPage)


async def results(replica, after=0):
    """All of them, once the table has followed the log to its end."""
    lines = []

    async def is_current():
        nonlocal after
        read = await page(replica, after)
        lines.extend(map(json.loads, read.lines.splitlines()))
        after = read.reached
        return read.reached == read.end

    await until(is_current, timeout=60)
    return lines
