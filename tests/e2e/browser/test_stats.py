"""The stats page."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.boards_page import board_of
from tests.e2e.browser.table_page import signed_in
from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<b>نور</b>"


async def clear_a_beginner_field(player, analyst):
    game = await player.create("minesweeper", level="beginner")
    game = await player.act(game, {"type": "REVEAL", "row": 4, "col": 4})

    async def laid():
        return [e for e in await analyst.feed("minesweeper", stream=game["id"]) if e["type"] == "MinesLaid"]

    mines = (await until(laid))[0]["data"]["mines"]
    for row, col in (divmod(cell, 9) for cell in range(81) if cell not in mines):
        if game["view"]["cells"][row][col] == "#":
            game = await player.act(game, {"type": "REVEAL", "row": row, "col": col})


async def win_by_resignation(kind, winner, loser, **options):
    """Boards are rolled on once first."""
    game = await winner.create(kind, turnSeconds=0, **options)
    await loser.act(game, {"type": "JOIN"})
    if kind == "boards":
        await loser.act(game, {"type": "READY"})
        await winner.act(game, {"type": "START"})
        await winner.act(game, {"type": "ROLL"})
    await loser.act(game, {"type": "RESIGN"})
    return await winner.read(game)


async def test_empty_cards_say_so_and_finished_games_fill_them(open_page, new_guest, stack):
    ada, grace = await new_guest(MARKUP), await new_guest("Grace")
    imported = (await ada.post("/api/v1/boards/import", board_of(MARKUP))).ok(201)
    board = imported["boards"][0]["board"]["id"]
    page = await open_page("/", **signed_in(ada, MARKUP))
    await page.get_by_role("link", name="Stats").click()
    await page.locator("#board").select_option(str(board))
    await expect(page.locator("#record")).to_contain_text("Nothing has been counted")
    await expect(page.locator("#record")).to_contain_text(re.compile("Left out: co-op.*classic.*abandoned"))
    await expect(page.locator("#fastest")).to_contain_text(re.compile("Left out: co-op.*hint.*custom"))
    await expect(page.locator("#boards")).to_contain_text("Nobody has rolled")

    await clear_a_beginner_field(ada, ada.holding(stack.analyst_token))
    await win_by_resignation("jackaroo", grace, ada)
    ended = await win_by_resignation("boards", ada, grace, boardId=board)

    async def counted():
        games = (await ada.get("/api/v1/players/me/record")).ok()["games"]
        # A round counts as played before it is won.
        return [(each["played"], each["won"]) for each in games.values()] == [(1, 1), (1, 0), (1, 1)]

    await until(counted)
    await page.reload()
    await page.locator("#board").select_option(str(board))
    for row in ("Minesweeper 1 1 100.0%", "Jackaroo 1 0 0.0%", "Boards 1 1 100.0%"):
        await expect(page.locator("#record").get_by_role("row", name=row)).to_be_visible()
    await expect(page.locator("#fastest")).to_contain_text(f"{MARKUP} (you)")
    await expect(page.locator("#jackaroo-wins")).to_contain_text(re.compile(r"rules, 2 players, \d+ games?"))
    for row in ("Seat 1 1 100.0%", f"{MARKUP} {sum(ended['view']['dice'])} 1 100.0%"):
        await expect(page.locator("#boards").get_by_role("row", name=row)).to_be_visible()

    await page.get_by_label("Level").select_option("Expert")
    await expect(page.locator("#fastest")).to_contain_text("Nobody has cleared")
