import pytest

from tests.harness.moderating import new_moderator


@pytest.fixture
def admin(stack, connect):
    # One gateway, so that what it has heard of a player holds for the next request.
    return connect(stack.gateway_urls[0]).holding(stack.admin_token)


@pytest.fixture
async def moderator(admin):
    return await new_moderator(admin)
