import subprocess
import sys

import pytest

from parlour_client import BOARDS, JACKAROO, MINESWEEPER, Client, ParlourError
from parlour_protocol.boards.game import BoardsOptions, Step
from parlour_protocol.games import AddBot, Start
from parlour_protocol.jackaroo import JackarooOptions
from parlour_protocol.minesweeper import Flag, MinesweeperOptions, Reveal
from tests.harness import ROOT
from tests.harness.proxy import wire_to
from tests.harness.waiting import until

FLAG = Flag(row=0, col=0)


async def test_a_game_is_played_and_read_back_as_models(client):
    made = await client.games.create(MINESWEEPER, MinesweeperOptions(level="expert"))
    flagged = await client.games.send(MINESWEEPER, made.id, FLAG, expected_version=made.version)

    assert (flagged.view.cols, flagged.view.cells[0][0]) == (30, "F")
    assert await client.games.get(MINESWEEPER, made.id, version=made.version) == made
    events = await client.games.events(MINESWEEPER, made.id, page_size=2)
    assert [event.version for event in events] == list(range(1, flagged.version + 1))
    assert (events[-1].type, events[-1].is_whole) == ("FlagPlaced", False)
    with pytest.raises(ParlourError, match="VERSION_CONFLICT"):
        await client.games.send(MINESWEEPER, made.id, FLAG, expected_version=made.version)


async def test_a_legal_command_can_be_sent_as_it_came(client):
    game = await client.games.create(BOARDS, BoardsOptions(turn_seconds=0))
    await client.games.send(BOARDS, game.id, AddBot())
    game = await client.games.send(BOARDS, game.id, Start())

    assert game.legal == [Step(type="ROLL")]
    assert len((await client.games.send(BOARDS, game.id, game.legal[0])).view.dice) == 2


async def test_quick_match_seats_two_callers_together(client, stack):
    options = JackarooOptions(turn_seconds=86_399)
    async with Client(stack.url) as other:
        await other.guest()
        first, second = (
            await client.games.match(JACKAROO, options),
            await other.games.match(JACKAROO, options),
        )

    assert (second.id, second.seat, second.status) == (first.id, 1, "playing")


async def test_a_player_learns_where_it_is_their_turn_and_what_leaving_would_do(client):
    game = await client.games.create(JACKAROO, JackarooOptions(turn_seconds=0))
    solo = await client.games.create(MINESWEEPER)
    assert (await client.games.exits(JACKAROO, game.id)).leave == "frees"
    await client.games.send(JACKAROO, game.id, AddBot(seat=1))

    listed = [(each.id, each.your_turn, each.untouched) for each in (await client.games.mine()).games]
    assert listed == [(game.id, True, False), (solo.id, False, True)]
    assert (await client.games.exits(JACKAROO, game.id)).resign == "concedes"


async def test_a_listing_goes_through_every_page(client):
    made = [(await client.games.create(MINESWEEPER)).id for _ in range(3)]

    assert [game.id async for game in client.games.all(MINESWEEPER, mine=True, page_size=2)] == made[::-1]


async def test_a_renamed_guest_keeps_their_games(client):
    game = await client.games.create(MINESWEEPER)

    assert (await client.rename("Augusta")).name == "Augusta"
    assert (await client.games.get(MINESWEEPER, game.id)).seat == 0


async def test_a_command_whose_answer_is_lost_happens_once(client, stack):
    game = await client.games.create(MINESWEEPER)
    async with wire_to(stack.url, down=0, heals=True) as wire, Client(wire.url, client.token) as far:
        await far.games.send(MINESWEEPER, game.id, FLAG)

    assert (wire.cuts, (await client.games.get(MINESWEEPER, game.id)).version) == (1, game.version + 1)


async def test_a_win_reaches_the_stats(client):
    game = await client.games.create(
        MINESWEEPER, MinesweeperOptions(rows=2, cols=1, mines=1, first_click="safe")
    )
    await client.games.send(MINESWEEPER, game.id, Reveal(row=0, col=0))

    async def won():
        return (await client.stats.record()).games["minesweeper"].won

    assert await until(won) == 1
    assert (await client.stats.leaderboard("expert", no_guess=True, limit=1)).level == "expert"
    assert (await client.stats.board_totals()).board == "classic"
    assert all(len(table.wins) == table.players for table in (await client.stats.win_rates(JACKAROO)).tables)


def test_the_example_bot_finishes_a_game(stack):
    bot = ROOT / "examples" / "bot.py"

    played = subprocess.run([sys.executable, bot, stack.url], capture_output=True, text=True, timeout=150)

    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.endswith((": I won.\n", ": I lost.\n"))
