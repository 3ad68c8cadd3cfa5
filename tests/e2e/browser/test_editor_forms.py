"""The editor's forms lose no work, and say what they will not do."""

import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.e2e.browser.editor_page import EditorPage
from tests.e2e.browser.table_page import signed_in

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def open_village(open_page, new_guest):
    """Opens the owner's copy of Fishing Village, in a new tab each time."""
    owner = await new_guest("Ada")
    board = (await owner.post("/api/v1/boards", {"template": "quick"})).ok(201)["board"]

    async def open_tab(**options):
        return EditorPage(
            await open_page(f"/editor?board={board['id']}", **signed_in(owner, "Ada"), **options)
        )

    return open_tab


async def test_two_tabs_keep_both_edits_or_ask(open_village):
    one, two = await open_village(), await open_village()
    for tab in (one, two):
        await tab.button("Decks").click()
    await two.button("Edit chance").click()
    await one.square(22).drag_to(one.square(23))
    await one.holds({23: "Lighthouse Point"})
    await one.button("Edit chance").click()
    await one.field("Text").first.fill("From one")
    await one.save({})
    await two.button("Add a card").click()
    await two.save({"Text": "From two", "Action": "Move to a square", "Square": "22 · Lighthouse Point"})
    cards = (await one.document())["decks"]["chance"]
    assert (len(cards), cards[0]["text"], cards[10]["action"]["position"]) == (17, "From one", 23)
    assert cards[16] == {"text": "From two", "action": {"type": "move_to", "position": 23}}

    await one.button("Undo").click()
    await expect(one.page.get_by_text("Another tab has changed this board")).to_be_visible()
    await expect(one.button("Undo")).to_be_disabled()

    for tab in (one, two):
        await tab.button("Edit chance").click()
    await one.save({"Text": "Last of one"})
    for _ in range(2):
        await two.submit({"Text": "Last of two"})
        await expect(two.question).to_contain_text(re.compile("Card 17 is now “.Last of one"))
        await two.answer("Cancel")
        await expect(two.form).to_contain_text("Nothing was saved")
    await two.button("Cancel").click()
    assert (await one.document())["decks"]["chance"][16]["text"] == "Last of one"

    for tab in (one, two):
        await tab.edit(1)
    await one.save({"Rent": 3, "Country": "Wales"})
    await two.submit({"Rent": 5, "Title": "Net Walk"})
    await expect(two.question).to_contain_text(re.compile("Rent is now “.3"))
    await two.answer("Replace with mine")
    await two.holds({1: "Net Walk"})
    city = (await one.document())["positions"][1]["city"]
    assert (city["rent_base"], city["country"]) == (5, "Wales")
    one.forgive_failed_requests()


async def test_lists_are_merged_only_where_the_changes_do_not_meet(open_page):
    page = await open_page("/editor")
    merged = {
        ("Abcd", "abCd"): "AbCd",
        ("bacd", "abcD"): "bacD",
        ("abcdx", "abcdy"): "abcdyx",
        ("bcd", "abcD"): "bcD",
        ("abCd", "xabcd"): "xabCd",
        ("Abcd", "Abcd"): "Abcd",
        ("Abcd", "xbcd"): None,
        ("acd", "aBcd"): None,
        ("bacd", "aBcd"): None,
    }

    found = await page.evaluate(
        """async pairs => {
            const {merge} = await import("/static/games/boards/js/editor/merge.js");
            return pairs.map(([mine, theirs]) => merge([..."abcd"], [...mine], [...theirs])?.join(""));
        }""",
        [list(pair) for pair in merged],
    )

    assert dict(zip(merged, found, strict=True)) == merged


async def test_a_designer_is_told_what_will_not_be_done_and_asked_before_a_loss(open_village):
    editor = await open_village()
    page, problem = editor.page, editor.form.get_by_role("alert")
    await editor.button("Settings").click()
    await expect(editor.form).to_contain_text("Size is the number of squares along each side")
    await editor.submit({"Track length": 20})
    await expect(problem).to_contain_text(re.compile("at least 24, as square 23 holds “.Mooring Fee"))
    await editor.submit({"Track length": 40})
    await expect(problem).to_have_text("With Size 6, Track length can be at most 36.")
    for _ in range(3):
        await page.keyboard.press("Escape")
        await expect(editor.question).to_contain_text("Discard your changes?")
        await page.keyboard.press("Escape")
        await expect(editor.question).to_have_count(0)
    await expect(editor.field("Track length")).to_have_value("40")
    await page.keyboard.press("Escape")
    await editor.answer("Discard")

    await editor.edit(1)
    await editor.button("Delete").click()
    await editor.answer("Delete")
    await expect(problem).to_have_text("“Net Lane” is on square 1. Remove it from the track first.")
    await page.keyboard.press("Escape")
    await expect(editor.form).to_have_count(0)

    await editor.square(22).click()
    await editor.button("Remove").click()
    await expect(editor.question).to_contain_text("A card or an action leads here")
    await editor.answer("Remove")
    await editor.button("New city here").click()
    await editor.save({"Title": "Gold Quay", "Hotel cost": 7, "Price": 400})
    city = (await editor.document())["positions"][22]["city"]
    figures = [
        city[name] for name in ("mortgage_value", "rent_base", "rent_hotel", "house_cost", "hotel_cost")
    ]
    assert figures == [200, 40, 2000, 200, 7]
    await expect(editor.checks).to_contain_text("Playable, with 1 warning")
    await expect(editor.checks).to_contain_text("but leads to square 22, “Gold Quay”")

    await editor.button("Heat map").click()
    heat = editor.square(1).locator(".heat")
    await expect(heat).to_be_visible()
    for part in (".track-title", ".track-band"):
        covered, strip = await editor.square(1).locator(part).bounding_box(), await heat.bounding_box()
        assert covered["y"] + covered["height"] <= strip["y"]

    await editor.button("Settings").click()
    await editor.save({"Name": 'Île "A"/B'})
    async with page.expect_download() as saving:
        await editor.button("Export CSV").click()
    assert (await saving.value).suggested_filename == "Île A B.csv"
    editor.forgive_failed_requests()


async def test_a_double_click_deletes_nothing_and_a_game_on_a_template_adds_no_board(open_village):
    editor = await open_village(guarded=True)
    page = editor.page
    await editor.button("Settings").click()
    await editor.button("Delete").dblclick()
    await expect(editor.question).to_contain_text("This cannot be undone")
    await editor.answer("Cancel")

    await page.goto("/boards")
    await page.locator("#board").select_option("large")
    await page.locator("#play").click()
    await expect(editor.square(59)).to_be_visible()
    await page.goto("/editor")
    mine = page.get_by_role("region", name="My boards").get_by_role("heading", level=3)
    await expect(mine).to_have_text(["Fishing Village"])
