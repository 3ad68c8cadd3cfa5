"""A dataset's winners against the stats routes of the service that the games were played on."""

import pytest

from tests.harness import datasets as d
from tests.harness import plays
from tests.harness.logs import written
from tests.harness.playing import caught_up, duel, sweep

RESIGN, LEAVE, RESTART = ({"type": name} for name in ("RESIGN", "LEAVE", "RESTART"))


@pytest.fixture
def tabulated(analyst, tmp_path):
    async def of(kind, games):
        await caught_up(analyst, kind)
        rows = [row for game in games for row in await analyst.feed(kind, stream=game["id"])]
        return d.tables_of(tmp_path, written(rows))

    return of


async def assert_records_agree(tables, kind, *players):
    for player in players:
        record = (await player.get("/api/v1/players/me/record")).ok()["games"][kind]
        assert d.record_of(tables, kind, player.player_id) == record
        assert record["played"]


async def test_with_a_leaver_and_games_that_are_abandoned_or_running(player, stranger, tabulated):
    won, running, left = [await duel(player, stranger, botDelayMs=600_000) for _ in range(3)]
    await stranger.act(won, RESIGN)
    await player.act(left, LEAVE)
    await stranger.act(left, RESIGN)
    abandoned = await player.act(await player.create("jackaroo"), LEAVE)

    tables = await tabulated("jackaroo", [won, running, left, abandoned])
    assert sorted(str(game["reason"]) for game in tables["games"]) == ["None", "abandoned", *["resigned"] * 2]
    await assert_records_agree(tables, "jackaroo", player, stranger)


async def test_wins_by_seat_on_a_board(player, stranger, analyst, tabulated):
    board = await plays.board(player)
    games = [(await plays.boards(player, stranger, board, rounds=2))[0]]
    games.append(left := await player.create("boards", boardId=board, botDelayMs=600_000))
    for who, command in ((stranger, "JOIN"), (stranger, "READY"), (player, "START")):
        await who.act(left, {"type": command})
    await player.act(left, LEAVE)
    await stranger.act(left, RESIGN)

    tables = await tabulated("boards", games)
    given = (await analyst.get("/api/v1/stats/boards/wins")).ok()["tables"]
    [ours] = (each for each in given if each["ruleset"] == str(board))
    assert d.wins_by_seat(tables, "boards") == {(str(board), 2): (ours["games"], ours["wins"])}
    await assert_records_agree(tables, "boards", player, stranger)


async def test_minesweepers_rounds(player, analyst, tabulated):
    small = {"rows": 5, "cols": 5, "mines": 5}
    games = [await sweep(player, analyst, **small, **it) for it in ({}, {"coop": True})]
    games.append(await player.create("minesweeper", rows=30, cols=30, mines=1, firstClick="any"))
    games.append(await player.create("minesweeper", level="expert"))
    for game in games:
        for _ in range(2):
            await player.act(game, RESTART)
            await player.act(game, {"type": "REVEAL", "row": 0, "col": 0})

    await assert_records_agree(await tabulated("minesweeper", games), "minesweeper", player)
