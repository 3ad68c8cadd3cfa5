import pytest

from parlour_client import Client


@pytest.fixture
async def boards(stack, player):
    async with Client(stack.url, player.token) as client:
        yield client.boards


@pytest.fixture
async def board(boards):
    """The id of the player's new board of size 10."""
    return (await boards.create(name="Mine", size=10)).board.id
