import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_reader_finds_a_command_unfolds_it_and_tries_it(open_page, stack):
    page = await open_page(None)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto("/docs#createMinesweeperGame")
    creating, commanding = page.locator("#createMinesweeperGame"), page.locator("#sendMinesweeperCommand")
    await creating.get_by_role("button", name="Send as a guest").click()
    await expect(creating.locator("output")).to_have_text("201 Created")

    await page.get_by_label("Search").fill("chord")
    await expect(page.locator("#sendJackarooCommand")).to_be_hidden()
    await expect(page.locator("#api-MinesweeperSendCommand")).to_be_visible()
    await commanding.locator("summary").click()
    await commanding.locator("summary", has_text="CHORD").click()
    await expect(commanding).to_contain_text("Opens the unflagged neighbours")
    await commanding.get_by_role("button", name="Send as a guest").click()
    await expect(commanding.locator("output")).to_have_text("200 OK")
    await expect(commanding.locator("pre")).to_contain_text('"clicks": 1')

    await page.get_by_label("Search").fill("no-such-thing")
    await expect(page.locator("#found")).to_have_text("Nothing found")
    assert all(url.startswith((stack.url, "data:")) for url in asked)
