"""Subscribers whose game is restored, and reaches their version again before any check has run.

A real restore takes longer than that as a rule, so one game's last move is taken back in SQL.
"""

import pytest

from parlour_client import MINESWEEPER, Client, ParlourError
from parlour_protocol.minesweeper import Flag
from tests.harness.moves import KIND, flag
from tests.harness.restoring import lose_last_move, replace_last_move
from tests.harness.stack import Stack
from tests.harness.waiting import until


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """Not the shared one: its log is changed."""
    with Stack(tmp_path_factory.mktemp("stack") / "data", games=["minesweeper"]) as own:
        yield own


@pytest.mark.parametrize(
    ("restore", "moves"),
    [(lose_last_move, 0), (lose_last_move, 1), (lose_last_move, 3), (replace_last_move, 0)],
)
async def test_a_socket_is_closed_and_the_client_says_why(stack, player, restore, moves):
    game = await player.act(await player.create(KIND), flag(1))
    socket = await player.watch(game)
    async with (
        Client(stack.url, player.token) as client,
        client.socket() as its_socket,
        its_socket.watch(MINESWEEPER, game["id"]) as updates,
    ):
        assert (await anext(updates)).snapshot.version == game["version"]

        restore(stack, game)
        for col in range(moves):
            await client.games.send(MINESWEEPER, game["id"], Flag(row=5, col=col))

        with pytest.raises(ParlourError) as raised:
            await anext(updates)
    assert raised.value.code == "REWOUND"
    await until(lambda: socket.is_closed)
    assert (socket.connection.close_code, socket.updates(game)) == (1012, [])
