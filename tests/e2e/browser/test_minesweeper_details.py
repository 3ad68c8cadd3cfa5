"""What an enthusiast notices."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.minesweeper_page import cells_marked, neighbours
from tests.e2e.browser.slow_line import SlowLine
from tests.e2e.browser.table_page import phone, replay_path, signed_in, table_path

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def sweep(visitor, new_guest):
    """Opens a new game, on a page whose `line` can be held."""

    async def start(device=None, **options):
        ada = await new_guest("Ada")
        game = await visitor(**signed_in(ada, "Ada"), **device or {})
        game.created, game.line = await ada.create("minesweeper", **options), SlowLine()
        await game.page.route_web_socket("**/api/v1/ws", game.line.connect)
        await game.open(table_path(game.created))
        return game

    return start


async def test_both_buttons_chord_in_either_order_and_do_nothing_else(sweep):
    game = await sweep(level="intermediate")
    await game.click((8, 8))
    mines, board, mouse = await game.mines(), await game.board(), game.page.mouse
    number = next(
        cell
        for cell in cells_marked(board, "12345678")
        if neighbours(cell) & set(cells_marked(board, "#")) - mines
    )
    for mine in neighbours(number) & mines:
        await game.click(mine, "right")
    game.line.commands.clear()

    for cell, order in (
        (number, ("left", "right")),
        (number, ("right", "left")),
        (min(mines - neighbours(number)), ("left", "right")),
    ):
        await game.cell(cell).hover()
        for act in (mouse.down, mouse.up):
            for name in order:
                await act(button=name)
        await game.settled()

    assert [command["type"] for command in game.line.commands] == ["CHORD", "CHORD"]
    assert not neighbours(number) & set(cells_marked(await game.board(), "#*"))


async def test_a_cell_is_opened_while_its_flag_is_still_being_removed(sweep):
    game = await sweep(level="intermediate")
    await game.click((8, 8), "right")
    game.line.hold()
    await game.cell((8, 8)).click(button="right")
    await game.cell((8, 8)).click()
    game.line.release()
    await game.shows((8, 8), "0")


async def test_a_loss_marks_the_fatal_mine_and_the_right_and_wrong_flags(sweep):
    game = await sweep(level="intermediate", revealOnEnd=True)
    await game.click((8, 8))
    mines = await game.mines()
    hit, found, missed, *_ = mines
    wrong = min(set(cells_marked(await game.board(), "#")) - mines)
    for cell in (found, wrong):
        await game.click(cell, "right")
    await game.click(hit)

    labels = {
        hit: "the mine that was hit",
        found: "mine, rightly flagged",
        wrong: "wrongly flagged",
        missed: "mine",
    }
    for cell, label in labels.items():
        await expect(game.cell(cell)).to_have_accessible_name(re.compile(f"^{label}, row"))
    await expect(game.page.locator("[data-fate]")).to_have_count(3)


async def test_the_largest_field_is_won_without_animating_each_cell(sweep):
    game = await sweep({"reduced_motion": "no-preference"}, rows=100, cols=100, mines=1)
    assert await game.cell((0, 0)).evaluate("cell => getComputedStyle(cell).transitionDuration") == "0s"
    await game.click((0, 0))
    # A mine next to the edge can leave a cell or two shut.
    for cell in set(cells_marked(await game.board(), "#")) - await game.mines():
        await game.click(cell)
    await expect(game.verdict).to_contain_text("Field cleared!")


async def test_a_win_in_one_click_has_no_rate(sweep):
    game = await sweep(rows=3, cols=4, mines=3)
    await game.click((1, 1))
    await expect(game.page.locator(".results div", has_text="3BV/s")).to_have_text("3BV/s\N{EN DASH}")


async def test_a_turned_field_names_cells_as_they_are_seen(sweep):
    game = await sweep(phone(), level="expert", noGuess=True)
    await game.click((3, 20))
    await expect(game.cell((3, 20))).to_have_accessible_name("blank, row 21, column 4")
    await game.button("Hint").click()
    await game.page.locator("[data-hint=safe]").wait_for()
    places = re.findall(r"row (\d+), column (\d+)", (await game.view_on_server())["hint"]["reason"])
    shown = re.findall(r"row (\d+), column (\d+)", await game.page.locator(".hint-note").inner_text())
    assert shown == [(col, row) for row, col in places]

    await game.page.goto(game.stack.url + replay_path(game.created))
    steps = game.page.locator(".replay-steps")
    await expect(steps).to_contain_text("at row 21, column 4.")
    await game.page.set_viewport_size({"width": 844, "height": 340})
    await expect(steps).to_contain_text("at row 4, column 21.")
    await expect(game.cell((3, 20))).to_have_accessible_name(re.compile("row 4, column 21$"))
