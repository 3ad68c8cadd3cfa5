import pytest

from parlour_client import Client


@pytest.fixture
async def client(stack):
    async with Client(stack.url) as client:
        await client.guest("Ada")
        yield client


@pytest.fixture
async def admin(stack):
    async with Client(stack.url, stack.admin_token) as client:
        yield client
