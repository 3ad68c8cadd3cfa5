import asyncio

import pytest
from hypothesis import given, settings


@pytest.fixture
def gateways(stack, connect):
    """A caller with no token at each gateway."""
    return [connect(url) for url in stack.gateway_urls]


@pytest.fixture
def for_all():
    """Runs a Hypothesis property whose check is async, and uses the sockets of the test's own loop."""

    async def run(strategy, check):
        loop = asyncio.get_running_loop()

        @settings(max_examples=100)
        @given(strategy)
        def holds(example):
            asyncio.run_coroutine_threadsafe(check(example), loop).result()

        await asyncio.to_thread(holds)

    return run
