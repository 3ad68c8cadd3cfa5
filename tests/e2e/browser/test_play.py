import pytest
from playwright.async_api import expect

from tests.e2e.browser.minesweeper_page import cells_marked, neighbours
from tests.e2e.browser.table_page import phone

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Focus and the pressed look belong to the click, not to its answer, so they are not watched.
WATCH_CELLS = """() => {
    window.touched = [];
    new MutationObserver(changes => touched.push(...changes.map(change => change.target.dataset)))
        .observe(document.querySelector('[role=grid]'),
            {subtree: true, childList: true, attributeFilter: ['data-mark', 'aria-label']});
}"""


async def test_m9_an_answer_changes_only_the_cells_that_it_names(game):
    mines = await game.begin()
    await game.click(min(mines), "right")
    before = await game.board()
    await game.page.evaluate(WATCH_CELLS)

    await game.click(min(set(cells_marked(before, "#")) - mines))

    after = await game.board_on_server()
    named = set(cells_marked(before, "#")) - set(cells_marked(after, "#"))
    touched = await game.page.evaluate("touched.map(({row, col}) => [+row, +col])")
    assert named
    assert {tuple(cell) for cell in touched} == named
    assert await game.board() == after


async def test_m10_a_right_click_toggles_a_flag_and_a_left_click_on_it_sends_nothing(game):
    await game.click((2, 3), "right")
    await game.shows((2, 3), "F")
    await expect(game.page.locator(".mines-left")).to_have_text("9")

    await game.click((2, 3))
    await game.shows((2, 3), "F")

    await game.click((2, 3), "right")
    await game.shows((2, 3), "#")
    assert game.commands == [
        {"type": "FLAG", "row": 2, "col": 3, "round": 1, "flagged": flagged} for flagged in (True, False)
    ]


async def test_opening_every_safe_cell_wins(game):
    await game.choose_custom(5, 6, 8)
    await game.has_size(5, 6)
    await game.click((2, 2))
    mines = await game.mines()

    while safe := set(cells_marked(await game.board(), "#")) - mines:
        await game.click(min(safe))

    await expect(game.verdict).to_contain_text("Field cleared!")
    await expect(game.page.locator(".mines-left")).to_have_text("0")


async def test_a_mine_ends_the_round_until_it_is_played_again(game):
    hit, other, *_ = await game.begin()
    await game.click(hit)
    await expect(game.verdict).to_contain_text("That was a mine.")
    assert cells_marked(await game.board(), "*") == [hit]

    await game.click(other)
    await game.button("Play again").click()

    await game.shows(hit, "#")
    assert await game.board() == ["#" * 16] * 16
    assert [command["type"] for command in game.commands] == ["REVEAL", "REVEAL", "RESTART"]
    await expect(game.page.get_by_role("timer")).to_have_text("0:00")


async def test_a_click_on_a_number_whose_mines_are_flagged_opens_its_neighbours(game):
    mines = await game.begin()
    board = await game.board()
    safe = set(cells_marked(board, "#")) - mines
    number = next(cell for cell in cells_marked(board, "12345678") if neighbours(cell) & safe)
    for mine in neighbours(number) & mines:
        await game.click(mine, "right")

    await game.click(number)

    assert not neighbours(number) & set(cells_marked(await game.board(), "#*"))


async def test_the_game_and_its_clock_survive_a_reload(game):
    await game.click(min(await game.begin()), "right")
    game_id, board = game.id, await game.board()

    for path in (f"/minesweeper?game={game_id}", "/minesweeper"):
        await game.open(path)
        assert (game.id, await game.board()) == (game_id, board)

    timer = game.page.get_by_role("timer")
    await expect(timer).not_to_have_text(await timer.inner_text())


async def test_back_returns_to_the_game_before_a_change_of_level(game):
    await game.click((1, 1), "right")
    await game.begin()
    await game.page.go_back()
    await game.has_size(9, 9)
    await game.shows((1, 1), "F")


async def test_the_keyboard_alone_plays(game):
    async def press(*keys):
        for key in keys:
            await game.page.keyboard.press(key)

    await game.button("Restart").focus()
    await press("Tab", "ArrowUp", "ArrowRight", "ArrowDown", "f")
    await expect(game.page.locator(":focus")).to_have_accessible_name("flagged, row 2, column 2")

    await press("Control+End", "ArrowLeft", "Enter")
    await game.shows((8, 7), "0")

    await press("Shift+Tab", "Space")
    await game.shows((8, 7), "#")
    await expect(game.cell((8, 7))).to_be_focused()


async def test_a_refused_custom_size_is_explained_and_keeps_the_game(game):
    game_id = game.id
    await game.choose_custom(3, 3, 50)
    await expect(game.page.get_by_role("alert")).to_contain_text(
        "0 mines, as the first click and the cells around it"
    )
    assert game.id == game_id


async def test_expert_fits_a_phone_where_a_long_press_or_flag_mode_flags(visitor):
    game = await visitor(**phone(390, 844))
    await game.open()
    await game.button("Expert").tap()
    await game.has_size(30, 16)
    grid = await game.page.get_by_role("grid").bounding_box()
    box = await game.cell((3, 3)).bounding_box()
    assert 0 <= grid["x"] <= grid["x"] + grid["width"] <= 390
    assert box["width"] >= 24

    touch = await game.page.context.new_cdp_session(game.page)
    finger = {"x": box["x"] + 12, "y": box["y"] + 12}
    await touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    await game.shows((3, 3), "F")
    await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    await game.button("Flag mode").tap()
    await game.cell((5, 5)).tap()
    await game.shows((5, 5), "F")
    await game.button("Flag mode").tap()
    await game.cell((10, 10)).tap()
    await game.shows((10, 10), "0")
    assert [command["type"] for command in game.commands] == ["FLAG", "FLAG", "REVEAL"]


async def test_markup_in_a_name_stays_text(visitor, stack):
    name = "<img src=x><b>نور</b>"
    game = await visitor()
    await game.open()
    guest = await game.page.request.post(f"{stack.url}/api/v1/guests", data={"name": name})
    await game.page.evaluate("guest => localStorage['parlour.guest'] = guest", await guest.text())
    await game.open()
    await expect(game.page.locator(".player")).to_have_text(name)
