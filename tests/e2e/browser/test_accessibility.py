"""What axe-core finds on each page in both themes, and whole games by keyboard."""

import pytest
from playwright.async_api import expect

from tests.e2e.browser import positions
from tests.e2e.browser.account_page import (
    PASSWORD,
    agree,
    dialog,
    open_console,
    save_recovery_code,
    submit,
    unique,
)
from tests.e2e.browser.editor_page import EditorPage
from tests.e2e.browser.minesweeper_page import cells_marked
from tests.e2e.browser.table_page import button, phone, replay_path, signed_in, table_path
from tests.harness.boards_game import BoardsGame, board_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

MOST_TABS = 60


async def test_no_page_has_a_serious_fault(open_page, new_guest, audit):
    ada = await new_guest("Ada")
    lobby = await ada.create("jackaroo", playerCount=4)
    played = await ada.act(await ada.create("jackaroo", turnSeconds=0), {"type": "ADD_BOT"})
    board = (await ada.post("/api/v1/boards", {"template": "quick"})).ok(201)["board"]
    page = await open_page(None, **signed_in(ada, "Ada"))
    for path, shown in {
        "/": "#own li",
        "/stats": "#fastest p",
        "/jackaroo": "#setup",
        "/boards": "#play:enabled",
        "/play/jackaroo": "#setup",
        table_path(lobby): ".lobby-seats li",
        f"/play{table_path(played)}": "#legal button",
        replay_path(played): ".replay-steps [aria-current]",
        "/editor": "main li",
        f"/editor?board={board['id']}": ".track-square",
        "/docs": ".opblock",
        "/docs?sockets": ".opblock",
        "/minesweeper": "#table[aria-busy=false]",
    }.items():
        await page.goto(path)
        await audit(page, shown)
    await button(page, "Hint").click()
    await audit(page, "[data-hint]")
    await button(page, "How to play").click()
    await audit(page, ".how-to-play")
    await page.goto(f"/editor?board={board['id']}")
    await EditorPage(page).start_playtest({"Games": 50, "Round limit": 6})
    await page.get_by_text("What is assumed").click()
    await audit(page, ".playtest table")
    await page.goto("/editor")
    await EditorPage(page).preview_file("port.csv", b"Name,Type,Price\nNet Lane,street,60\n")
    await audit(page, ".import-board mark")


async def test_no_page_for_accounts_or_moderation_has_a_serious_fault(open_page, new_guest, audit, stack):
    ada, eve = await new_guest("Ada"), await new_guest("Eve")
    game = await eve.create("jackaroo", playerCount=4)
    await eve.act(game, {"type": "CHAT", "text": "Rude"})
    page = await open_page(table_path(game), **signed_in(ada, "Ada"))
    await page.locator(".table-lines p").wait_for()
    await button(page, "Mute or report").click()
    await audit(page, ".people")
    await button(page, "Report: Eve").click()
    await dialog(page).get_by_label("What is wrong?").fill("Rude")
    await audit(page, ".report-reason")
    await agree(page, "Send report")

    await page.goto("/account")
    await button(page, "Forgot your password?").click()
    await audit(page, "#recover")
    await submit(page, "sign-up", username=unique("ada"), password=PASSWORD)
    await audit(page, "#recovery")
    await save_recovery_code(page)
    await audit(page, "#change-password")

    await page.goto("/admin")
    await audit(page, "#gate")
    await open_console(page, stack.admin_token)
    for view, shown in {
        f"reports&player={eve.player_id}": "[data-report]",
        f"players&q={eve.player_id}": "[data-player]",
        f"games&player={eve.player_id}": "[data-game]",
        f"games&kind=jackaroo&id={game['id']}": ".line",
        f"audit&player={eve.player_id}&lookups=true": ".entries code",
    }.items():
        await page.goto(f"/admin#view={view}")
        await audit(page, shown)


@pytest.mark.parametrize("device", [{}, phone()], ids=["desk", "phone"])
async def test_no_table_has_a_serious_fault(stage, audit, device):
    table = await stage(positions.jackaroo(), **device)
    await table.page.locator("[data-card=card-7]").click()
    await audit(table.page, "[data-step]")
    table = await stage(positions.offered_a_trade(positions.to_bid()), **device)
    await audit(table.page, ".boards-offer")
    await table.show(positions.timed_out(positions.to_end_the_turn()))
    await audit(table.page, ".boards-card")
    await button(table.page, "Propose a trade").click()
    await audit(table.page, ".boards-trade")
    await table.show(positions.resigned(positions.boards()))
    await audit(table.page, ".table-result")


async def press(page, selector):
    """Tabs to a control, and presses Enter on it."""
    await page.locator(selector).first.wait_for()
    for _ in range(MOST_TABS):
        if await page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return await page.keyboard.press("Enter")
        await page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {selector}")


async def test_jackaroo_is_finished_by_keyboard(stage):
    home = dict.fromkeys(("red_m_1", "red_m_2", "red_m_3"), "HOME")
    table = await stage(positions.jackaroo(["7"], marbles=home | {"red_m_0": "node_48"}))
    for selector in ("[data-card]", "[data-step=target]", "[aria-label^='Move 6']"):
        await press(table.page, selector)
    await expect(table.page.get_by_role("heading", name="You win")).to_be_visible()


async def test_boards_is_finished_by_keyboard(stage):
    ruin = {place: {"type": "pay", "amount": 9000} for place in range(1, 13)}
    table = await stage(BoardsGame(seats=2, board=board_of(ruin, length=14)))
    for selector in ("[data-key*=ROLL]", "[data-key*=BANKRUPTCY]", "dialog[open] .primary"):
        await press(table.page, selector)
    await expect(table.page.locator(".table-result")).to_contain_text("Everyone else is bankrupt.")


async def test_minesweeper_is_finished_by_keyboard(visitor, new_guest):
    ada = await new_guest("Ada")
    field = await ada.create("minesweeper", rows=3, cols=3, mines=5, firstClick="safe")
    game = await visitor(**signed_in(ada, "Ada"))
    await game.open(table_path(field))
    await press(game.page, ".cell")
    await game.settled()
    for row, col in set(cells_marked(await game.board(), "#")) - await game.mines():
        for key in ("Control+Home", *["ArrowDown"] * row, *["ArrowRight"] * col, "Enter"):
            await game.page.keyboard.press(key)
    await expect(game.verdict).to_contain_text("Field cleared!")
