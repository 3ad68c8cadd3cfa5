import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.e2e.browser.editor_page import EditorPage
from tests.e2e.browser.table_page import phone, signed_in
from tests.harness.sketches import JAIL, gold_mine, sketch

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x><em>שוק</em>"
PLAYING_MS = 60_000


@pytest_asyncio.fixture(loop_scope="session")
async def edit(open_page, new_guest):
    async def opened(file, **device):
        owner = await new_guest("Ada")
        board = (await owner.post("/api/v1/boards/import", file)).ok(201)["boards"][0]["board"]
        return EditorPage(
            await open_page(f"/editor?board={board['id']}", **signed_in(owner, "Ada"), **device)
        )

    return opened


async def test_findings_are_shown_on_a_phone_and_go_out_of_date_with_an_edit(edit):
    editor = await edit(
        gold_mine() | {"groups": {"Gold": {"name": MARKUP, "color": "#ccaa00"}}}, **phone(320)
    )
    panel = editor.playtest
    await editor.start_playtest({"Players": 2, "Games": 50})

    await expect(panel).to_contain_text("Played 50 games of 2 players.", timeout=PLAYING_MS)
    await expect(editor.button("Start play-test")).to_be_focused()
    await expect(panel).to_contain_text(f"Win more than their share: {MARKUP}.")
    path = f"/api/v1/boards/{editor.board_id}/playtest?players=2&games=50"
    result = await (await editor.page.request.get(path)).json()
    await expect(panel).to_contain_text(f"A typical game lasts {result['rounds']['median']} rounds")
    await expect(panel).to_contain_text(f"The first player won {result['seats'][0]['percent']:.0f}%")
    assert await editor.page.evaluate("document.documentElement.scrollWidth") <= 320

    await editor.button(MARKUP).click()
    await expect(editor.square(7)).to_be_focused()
    await expect(panel).not_to_contain_text("Out of date")
    await editor.button("Remove").click()
    await expect(panel).to_contain_text("Out of date")
    await editor.button("Start play-test").click()
    await expect(panel.get_by_role("alert")).to_contain_text("cannot be played")
    await expect(panel).not_to_contain_text("Out of date")
    await panel.get_by_label("Allow gaps").check()
    await editor.start_playtest({"Round limit": 1})
    await expect(panel).to_contain_text("Played 50 games", timeout=PLAYING_MS)
    editor.forgive_failed_requests()


async def test_a_long_playtest_shows_progress_and_can_be_stopped(edit):
    editor = await edit(sketch(12, {1: JAIL}))
    panel = editor.playtest
    await editor.start_playtest({"Games": "1,000", "Round limit": 20})

    await expect(panel).to_contain_text("so far", timeout=PLAYING_MS)
    await expect(panel.get_by_text("0 games so far", exact=True)).to_have_count(0, timeout=PLAYING_MS)
    await expect(panel.get_by_role("progressbar")).to_be_visible()
    await expect(panel.get_by_label("Players")).to_be_disabled()
    await editor.page.keyboard.press("Enter")

    for words in ("Stopped after", "No game finished.", "reached the round limit", "nothing to buy"):
        await expect(panel).to_contain_text(words)
    await expect(panel.get_by_role("progressbar")).to_be_hidden()

    await panel.get_by_label("Round limit").press("Enter")
    await expect(editor.button("Stop")).to_be_focused()
    await editor.button("Stop").dblclick()
    await expect(editor.button("Start play-test")).to_be_visible()
