import json
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.e2e.browser.editor_page import EditorPage, new_group
from tests.e2e.browser.table_page import signed_in

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)><em>שוק</em>"
STREETS = {
    "format": "parlour-board",
    "name": "Two Streets",
    "size": 3,
    "tiles": [
        {"id": 1, "title": "Start", "tile_type": "START"},
        {"id": 2, "title": "Net Lane"},
        {"id": 3, "title": "Rope Walk"},
    ],
    "cities": [{"id": 1, "tile_id": 2}, {"id": 2, "tile_id": 3}],
    "positions": [
        {"position": 0, "tile_id": 1},
        {"position": 1, "city_id": 1, "override_action": {"type": "pay", "amount": 7}},
        {"position": 3, "city_id": 2},
    ],
}


@pytest_asyncio.fixture(loop_scope="session")
async def editor(open_page):
    return EditorPage(await open_page("/editor"))


@pytest_asyncio.fixture(loop_scope="session")
async def streets(open_page, new_guest):
    owner = await new_guest("Ada")
    board = (await owner.post("/api/v1/boards/import", STREETS)).ok(201)["boards"][0]["board"]
    editor = EditorPage(await open_page(f"/editor?board={board['id']}", **signed_in(owner, "Ada")))
    await editor.holds({1: "Net Lane", 3: "Rope Walk"})
    return editor


async def test_a_board_made_in_the_editor_is_played(editor):
    page = editor.page
    await editor.begin("Blank board", {"Name": "Old Port", "Size": 3, "Theme": "City"})
    await expect(editor.checks).to_contain_text("1 error to fix")
    await expect(page.locator(".flaw.error")).to_have_count(5)

    await editor.button("Go to square 1").click()
    await editor.add("city here", {"Title": "Net Lane", **new_group("Harbour"), "Price": 60})
    await editor.holds({1: "Net Lane"})
    await editor.add("city", {"Title": "Rope Walk", "Group": "Harbour"})
    await editor.page.get_by_role("button", name="Place Rope Walk").drag_to(editor.square(3))
    await editor.holds({3: "Rope Walk"})
    await editor.add("tile", {"Title": "Toll", "Action": "Pay the bank", "Amount": 15})
    for position in (4, 6, 7):
        await editor.page.get_by_role("button", name="Place Toll").click()
        await editor.square(position).click()
        await editor.holds({position: "Toll"})
    await expect(editor.checks).to_contain_text("Ready to play")
    await expect(page.locator(".flaw")).to_have_count(0)

    await editor.button("Heat map").click()
    analysis = await (await page.request.get(f"/api/v1/boards/{editor.board_id}/analysis")).json()
    payback = analysis["properties"][0]["levels"][0]["payback_rolls"]
    await expect(editor.square(1).locator(".heat")).to_have_text(f"{analysis['landing'][1]:.1f}")
    await expect(page.get_by_role("row", name="Net Lane").locator("td").nth(2)).to_have_text(
        f"{payback:,.0f}"
    )

    await page.get_by_role("link", name="Play", exact=True).click()
    await page.locator("form .primary").click()
    await expect(page).to_have_url(re.compile(r"/boards\?game="))
    await editor.holds({1: "Net Lane", 3: "Rope Walk", 7: "Toll"})
    await page.get_by_role("button", name=re.compile("^Roll")).click()
    await expect(page.get_by_role("log", name="Log", exact=True)).to_contain_text(re.compile(r"rolls \d and"))


async def test_squares_move_by_keyboard_and_by_drag_and_can_be_undone(streets):
    before = (await streets.document())["positions"]
    await streets.square(1).focus()
    for key in ("m", "ArrowRight", "ArrowRight", "Enter"):
        await streets.page.keyboard.press(key)
    await streets.holds({1: "Rope Walk", 3: "Net Lane"})
    await expect(streets.square(3)).to_be_focused()
    await streets.square(3).drag_to(streets.square(6))
    await streets.holds({6: "Net Lane"})
    assert (await streets.document())["positions"][-1] == before[1] | {"position": 6}

    await streets.button("Undo").click()
    await streets.holds({3: "Net Lane"})
    await streets.button("Undo").click()
    await streets.holds({1: "Net Lane", 3: "Rope Walk"})
    assert (await streets.document())["positions"] == before


async def test_a_move_that_fails_loses_no_square_and_is_not_undone(streets):
    page, before = streets.page, await streets.document()
    broken = {"code": "INTERNAL", "error": "The line broke."}
    await page.route("**/swap?*", lambda route: route.fulfill(status=500, json=broken))

    await streets.square(1).drag_to(streets.square(3))

    await expect(page.get_by_text("The line broke.")).to_be_visible()
    await expect(streets.button("Undo")).to_be_disabled()
    assert await streets.document() == before
    streets.forgive_failed_requests()


async def test_the_forms_write_nested_actions_and_decks(streets):
    await streets.square(3).click()
    await streets.button("Action").click()
    await streets.fill({"Action": "One thing or another", "If": "Cash is at least", "Value": 900})
    await streets.fill({"Then": "Several things in turn", "Amount": 5})
    await streets.button("Add a step").click()
    await streets.save({"Step": "Draw a card", "Deck": "tides/ebb"})
    await expect(streets.checks).to_contain_text("tides/ebb")
    await streets.button("Decks").click()
    await streets.add("deck", {"Name": "tides/ebb", "Text": "Low water", "Action": "Rest"})
    await expect(streets.checks).not_to_contain_text("tides/ebb")

    saved = await streets.document()
    steps = [{"type": "collect", "amount": 5}, {"type": "draw_card", "deck": "tides/ebb"}]
    assert saved["positions"][2]["override_action"] == {
        "type": "if",
        "condition": {"type": "cash_at_least", "value": 900},
        "then": {"type": "sequence", "actions": steps},
    }
    assert saved["decks"]["tides/ebb"] == [{"text": "Low water", "action": {"type": "rest"}}]

    await streets.button("Edit chance").click()
    await streets.save({})
    assert await streets.document() == saved


async def test_an_export_imports_as_the_same_board(editor):
    await editor.import_file("streets.json", json.dumps(STREETS).encode())
    await editor.page.get_by_role("link", name="Open Two Streets").click()
    await editor.holds({1: "Net Lane", 3: "Rope Walk"})
    as_json, as_csv = await editor.export("JSON"), await editor.export("CSV")
    await editor.page.get_by_role("link", name="All boards").click()
    await editor.import_file("again.csv", as_csv)
    await editor.page.get_by_role("link", name="Open Two Streets").click()
    assert await editor.export("JSON") == as_json
    assert [tile["title"] for tile in json.loads(as_json)["tiles"]] == ["Start", "Net Lane", "Rope Walk"]


async def test_an_import_is_previewed_with_choosers_and_its_defaults_marked(editor):
    page, report = editor.page, editor.page.locator(".report")
    mine = page.get_by_role("region", name="My boards").get_by_role("heading", level=3)
    await editor.preview_file("port.csv", b"Name,Type,Price\nNet Lane,street,60\nRope Walk,street,dear\n")
    await expect(report.get_by_role("alert")).to_contain_text("'dear' is not a number")

    content = f"Name,Type,Tarif,Smell\n{MARKUP},street,60,\nRope Walk,street,80,\nQuay,dock,200,Tar\n"
    await editor.preview_file("port.csv", content.encode())
    await expect(report.get_by_role("alert")).to_contain_text("'Tarif' may hold the price")
    await report.get_by_label("Meaning of column 3, Tarif").select_option("Price")
    await expect(report.get_by_role("alert")).not_to_contain_text("Tarif")
    await report.get_by_label("Kind of dock").select_option("Station")

    squares = report.get_by_role("group", name="Squares")
    street = squares.get_by_role("row").filter(has_text=MARKUP).get_by_role("cell")
    await expect(street.nth(4)).to_have_text("60")
    await expect(street.nth(5).locator("mark")).to_have_text("30 (default)")
    await expect(squares.get_by_role("row").filter(has_text="Quay")).to_contain_text("Station")
    await expect(report.get_by_role("listitem").filter(has_text="Smell")).to_be_visible()
    await page.get_by_text("You have no boards yet").wait_for()

    await editor.button("Import 1 board").click()
    await expect(mine).to_have_text(["port"])


async def test_markup_stays_text_and_another_persons_board_is_only_copied(editor, open_page):
    await editor.begin("Blank board", {"Name": MARKUP, "Size": 3})
    await editor.square(1).click()
    await editor.add("city here", {"Title": MARKUP, **new_group(MARKUP)})
    await expect(editor.inspector.get_by_role("heading")).to_contain_text(MARKUP)

    other = EditorPage(await open_page("/editor"))
    await (
        other.page.get_by_role("region", name="Other people's boards")
        .get_by_role("link", name=MARKUP)
        .first.click()
    )
    await expect(other.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    await other.square(1).click()
    for sheet in ("Groups", "Heat map"):
        await other.button(sheet).click()
        await expect(other.page.locator(".sheet")).to_contain_text(MARKUP)
        await expect(other.page.locator("main :is(img, em)")).to_have_count(0)
    await expect(other.inspector.get_by_role("button")).to_have_count(0)

    await other.button("Make a copy").click()
    await expect(other.button("Settings")).to_be_visible()
    await other.holds({1: MARKUP})
    assert other.board_id != editor.board_id
