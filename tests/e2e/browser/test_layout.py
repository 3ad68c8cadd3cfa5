"""A turn fits one screen of a phone, upright or on its side."""

import pytest
from playwright.async_api import expect

from tests.e2e.browser import positions
from tests.e2e.browser.boards_page import board_of
from tests.e2e.browser.table_page import button, phone, signed_in, table_path
from tests.harness.boards_game import BoardFile, BoardsGame

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCREENS = [(390, 720), (375, 553), (844, 340)]
TARGET_PX = 44

# Lists what is missing, cut off, covered or too small. A part is tried at its middle and near each edge.
FAULTS = """([selectors, least]) => {
    const faults = [];
    const say = (node, fault) => faults.push(`${node.className} "${node.textContent.slice(0, 30)}" ${fault}`);
    for (const selector of selectors) {
        const nodes = [...document.querySelectorAll(selector)].filter(node => node.checkVisibility());
        if (nodes.length === 0) faults.push(`${selector} is missing`);
        for (const node of nodes) {
            const {left, right, top, bottom} = node.getBoundingClientRect();
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            const points = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
            const isOnTop = point => node.contains(document.elementFromPoint(...point));
            if (!points.every(isOnTop)) say(node, 'is obscured');
        }
    }
    for (const node of document.querySelectorAll('button:not(.track-squares *), a.button, summary, select')) {
        const {width, height} = node.getBoundingClientRect();
        if (width > 0 && Math.min(width, height) < least - 0.5) say(node, `is ${width} by ${height}`);
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways');
    return faults;
}"""

CLOCK = ".table-clock"
JACKAROO = [".wood", ".prompt", "[data-card]"]
BOARDS = [".boards-board", ".boards-cash", ".boards-prompt", "[data-distance='0'] .track-title"]
BOARDS_BUTTONS = ".boards-question button:not(.boards-ways *)"
STAND_IN = [".table-stand-in p", ".table-stand-in button"]
RESULT = [".table-result h2", ".table-result .button"]
CHAT = ".tab-chat.has-unread"


async def expect_in_view(page, *selectors, screens=SCREENS):
    for width, height in screens:
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert await page.evaluate(FAULTS, [selectors, TARGET_PX]) == [], f"at {width} by {height}"


async def test_each_jackaroo_decision_fits(stage):
    table = await stage(positions.jackaroo(attacker=3), **phone())
    page = table.page
    await page.locator("[data-card]").first.click()
    await expect_in_view(page, *JACKAROO, CLOCK, "[data-step=discard]")

    await table.show(positions.jackaroo())
    for rank in positions.RANKS:
        await page.locator(f"[data-card=card-{rank}]").click()
        await expect_in_view(page, *JACKAROO, CLOCK, "[data-step]")
        if marbles := await page.locator("[data-step=marble]").count():
            assert marbles >= await page.locator("[data-movable]:has(.tag)").count()
            await page.locator("[data-step=marble]").first.click()
            await expect_in_view(page, *JACKAROO, CLOCK, "[data-step]")
        # Each small target on the board has its button.
        await expect(page.locator("[data-step=target]")).to_have_count(
            await page.locator("[data-target]").count()
        )

    await table.show(positions.timed_out(positions.jackaroo()))
    table.game.command(positions.NAMES[1], "CHAT", text="Are you there?")
    await table.update()
    await expect(page.locator(CHAT)).to_contain_text("Are you there?")
    await expect(page.locator(".prompt")).not_to_contain_text("Your turn")
    await expect_in_view(page, *JACKAROO, *STAND_IN, CHAT)

    await page.locator(CHAT).click()
    await expect_in_view(page, ".table-lines p", ".table-entry input", ".prompt", *STAND_IN)
    await expect(page.locator(CHAT)).to_have_count(0)


async def test_a_result_is_in_view(stage):
    table = await stage(positions.jackaroo(players=2), **phone())
    positions.resigned(table.game)
    await table.update()
    await expect(table.page.locator(".table-result")).to_contain_text("Hopper\u2069 resigned.")
    await expect_in_view(table.page, ".wood", *RESULT)


async def test_each_boards_decision_fits(stage):
    table = await stage(positions.boards(), **phone())
    for position in (
        positions.boards,
        positions.to_buy,
        positions.to_bid,
        positions.to_end_the_turn,
        positions.in_jail,
    ):
        await table.show(position())
        await expect_in_view(table.page, *BOARDS, BOARDS_BUTTONS, CLOCK)
        positions.offered_a_trade(table.game)
        await table.update()
        await expect_in_view(table.page, *BOARDS, BOARDS_BUTTONS, CLOCK, ".boards-offer :is(p, button)")
    await table.show(positions.in_debt(houses=5))
    await expect_in_view(table.page, *BOARDS, BOARDS_BUTTONS, CLOCK, ".boards-ways li:first-child button")
    await table.show(positions.timed_out(positions.to_bid()))
    await expect_in_view(table.page, *BOARDS, *STAND_IN)
    await table.show(positions.resigned(positions.boards()))
    await expect_in_view(table.page, ".boards-board", *RESULT)


def on_a_winding_track():
    game = BoardsGame(board=BoardFile.model_validate(board_of("Lane", length=120)))
    game.land(97)
    return game


@pytest.mark.parametrize(
    ("position", "lot"),
    [(lambda: positions.to_bid("large"), "Cockle Street"), (on_a_winding_track, "Lane 97")],
)
async def test_a_long_board_shows_the_lot_legibly_and_zooms_in_on_it(stage, position, lot):
    page = (await stage(position(), **phone())).page
    await expect(page.locator(".boards-prompt")).to_contain_text(lot)
    await expect(page.locator("[data-distance='0'] .track-title")).to_have_text(lot)
    screens = [*SCREENS, (1280, 800)]
    near = ":is([data-distance='0'], [data-distance='1']) .track-title"
    await expect_in_view(
        page, *BOARDS, BOARDS_BUTTONS, near, "[data-distance='0'] .track-price", screens=screens
    )

    await button(page, "Zoom in on the board").click()
    await expect_in_view(
        page, ".for-sale .track-title", ".for-sale .track-price", BOARDS_BUTTONS, screens=screens
    )
    await page.set_viewport_size({"width": 375, "height": 553})
    sides = await page.locator(".track-squares > *").evaluate_all(
        "all => all.flatMap(each => [each.offsetWidth, each.offsetHeight])"
    )
    assert min(sides) >= TARGET_PX


async def test_the_page_of_any_game_fits(open_page, new_guest):
    ada = await new_guest("Ada")
    game = await ada.create("jackaroo", turnSeconds=600)
    await ada.act(game, {"type": "ADD_BOT"})
    page = await open_page(f"/play{table_path(game)}", **phone(), **signed_in(ada, "Ada"))
    await page.locator("#legal button").first.wait_for()
    await expect_in_view(page, "#view", ".play-controls h2", "#legal button:first-child", CLOCK)


async def test_minesweeper_and_the_header_fit(visitor):
    game = await visitor(**phone())
    await game.open()
    page, parts = game.page, [".field", ".toolbar > *", ".verdict"]
    await expect_in_view(page, ".board", *parts)
    await expect_in_view(page, ".masthead :is(a, button)", screens=SCREENS[:2])
    await game.button("Expert").click()
    await game.has_size(30, 16)
    await page.evaluate("scrollTo(0, 0)")
    await game.button("Hint").click()
    await page.locator(".hint-note.shown").wait_for()
    await expect_in_view(page, *parts, ".hint-note")

    await page.locator(".hint-note").click()
    await game.button("Larger cells").click()
    assert (await game.cell((0, 0)).bounding_box())["width"] >= TARGET_PX
    assert [command["type"] for command in game.commands] == ["HINT"]
