import pytest

from tests.harness.moves import KIND, log_end


@pytest.fixture
async def game(player):
    return await player.create(KIND)


@pytest.fixture
async def stored(analyst, game):
    """Gives the feed's lines since the test began, which is after `game` was made."""
    start = await log_end(analyst)
    return lambda **query: analyst.feed(KIND, after=start, **query)
