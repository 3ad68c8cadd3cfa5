import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.async_api import expect

from tests.e2e.browser.table_page import button, signed_in
from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x><b>نور</b>"


async def hosted(page, kind, name="Host", **options):
    """The id of a game that another guest has made."""
    guest = await (await page.request.post("/api/v1/guests", data={"name": name})).json()
    made = await page.request.post(
        f"/api/v1/games/{kind}", data=options or "{}", headers={"Authorization": f"Bearer {guest['token']}"}
    )
    return (await made.json())["id"]


async def arrival(page, kind):
    """The game that the page has gone to, as its guest sees it."""
    await page.wait_for_url(re.compile(rf"/{kind}\?game="))
    token = await page.evaluate("JSON.parse(localStorage['parlour.guest']).token")
    game_id = parse_qs(urlsplit(page.url).query)["game"][0]
    answer = await page.request.get(
        f"/api/v1/games/{kind}/{game_id}", headers={"Authorization": f"Bearer {token}"}
    )
    return await answer.json()


async def press(page, region, button):
    await page.get_by_role("region", name=region).get_by_role("button", name=button).click()


async def enter(page, label, text):
    await page.get_by_label(label).fill(text)
    await page.keyboard.press("Enter")


@pytest.mark.parametrize("kind", ["jackaroo", "boards"])
async def test_one_click_starts_a_game_against_bots_under_the_name_as_typed(open_page, kind):
    page = await open_page("/")
    await page.get_by_label("Your name").fill("Typed")
    await press(page, kind, "Play against bots")
    game = await arrival(page, kind)
    assert game["status"] == "playing"
    assert game["seats"][0]["name"] == "Typed"
    assert [seat["bot"] for seat in game["seats"]] == [False, True, True, True]


async def test_two_quick_matches_meet(open_page):
    games = []
    for _ in range(2):
        page = await open_page("/")
        await press(page, "Boards", "Quick match")
        await button(page, "Skip").click()
        games.append(await arrival(page, "boards"))
    assert games[0]["id"] == games[1]["id"]
    assert games[0]["seat"] != games[1]["seat"]


async def test_a_code_of_any_game_in_any_case_or_a_link_takes_a_seat_and_a_name_is_asked_once(open_page):
    page = await open_page(None)
    for kind, options, written in [
        ("jackaroo", {}, lambda code: f" {code.lower()} "),
        ("boards", {}, str.upper),
        ("minesweeper", {"coop": True}, lambda code: f"http://localhost/minesweeper?game={code}&join"),
    ]:
        code = await hosted(page, kind, **options)
        await page.goto("/")
        await enter(page, "Code or link", written(code))
        if kind == "jackaroo":
            await page.get_by_role("dialog").get_by_label("Your name").fill("Newcomer")
            await button(page, "Use this name").click()
        game = await arrival(page, kind)
        assert (game["id"], game["seat"], game["seats"][1]["name"]) == (code, 1, "Newcomer")


async def test_a_wrong_code_or_link_is_explained(open_page):
    page = await open_page("/")
    await page.get_by_label("Your name").fill("Ada")
    for text, cause in {"ZZZZZZ": "No game has that code", "/chess?game=1": "neither"}.items():
        await enter(page, "Code or link", text)
        await expect(page.locator("#join-problem")).to_contain_text(cause)


async def test_a_new_name_loses_no_game(open_page):
    page = await open_page("/")
    await page.get_by_label("Your name").fill("First")
    await press(page, "Minesweeper", "Play now")
    begun = await arrival(page, "minesweeper")

    await page.goto("/")
    await enter(page, "Your name", "Second")
    await expect(page.locator("#playing-as")).to_have_text("Second")
    await page.reload()
    await expect(page.locator("#playing-as")).to_have_text("Second")
    await page.get_by_role("link", name="Resume").click()

    resumed = await arrival(page, "minesweeper")
    assert (resumed["id"], resumed["seat"]) == (begun["id"], 0)


async def test_a_seat_taken_after_a_change_of_name_has_the_new_name(open_page):
    page = await open_page("/")
    await enter(page, "Code or link", "ZZZZZZ")
    await button(page, "Skip").click()
    await expect(page.locator("#join-problem")).to_contain_text("No game has that code")
    await page.get_by_label("Your name").fill("Renamed")
    await expect(page.get_by_label("Your name")).to_have_css("font-weight", "400")
    await enter(page, "Code or link", await hosted(page, "boards"))
    assert (await arrival(page, "boards"))["seats"][1]["name"] == "Renamed"


async def test_a_refused_name_is_explained_and_starts_nothing(open_page):
    page = await open_page("/")
    await page.get_by_label("Your name").fill("n" * 81)
    await press(page, "Minesweeper", "Play now")
    await expect(page.locator("#name-problem")).to_contain_text("at most 80")
    await expect(page.locator("#own")).to_contain_text("will wait for you here")
    # Chromium itself reports the refusal's status.
    assert "400" in page.errors.pop()


async def test_a_link_waits_until_the_typed_name_is_saved(open_page):
    page = await open_page("/")
    await page.get_by_label("Your name").fill("\u3164\u200b")
    await page.get_by_role("link", name="Carry on").click()
    await expect(page.locator("#name-problem")).to_contain_text("can be seen")
    assert "400" in page.errors.pop()

    await page.get_by_label("Your name").fill("Typed")
    await page.get_by_role("link", name="Carry on").click()
    assert (await arrival(page, "minesweeper"))["seats"][0]["name"] == "Typed"


async def test_my_turns_lead_the_list_and_the_title_and_untouched_boards_come_last(open_page, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    table = await ada.create("boards", turnSeconds=0)
    await ada.act(await ada.create("minesweeper", level="expert"), {"type": "REVEAL", "row": 4, "col": 4})
    for _ in range(4):
        await ada.create("minesweeper", level="beginner")
    await grace.act(table, {"type": "JOIN"})
    await grace.act(table, {"type": "READY"})
    await ada.act(table, {"type": "START"})

    async def is_listed():
        games = (await ada.get("/api/v1/me/games")).ok()["games"]
        return len(games) == 6 and games[0]["status"] == "playing" and games[0]["yourTurn"]

    await until(is_listed)
    page = await open_page("/", **signed_in(ada, "Ada"))
    await expect(page.locator("#own li")).to_contain_text(["Your turn", "expert", "Not begun", "Not begun"])
    await expect(page).to_have_title("(1) Parlour")


async def test_a_hidden_tab_counts_turns_before_whatever_title_its_page_sets(open_page, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    page = await open_page(None, **signed_in(grace, "Grace"))
    await page.clock.install()
    await page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    async with page.expect_response("**/me/games"):
        await page.goto("/stats")

    async def is_titled(title):
        await page.clock.fast_forward(30_000)
        return await page.title() == title

    table = await ada.create("boards")
    await grace.act(table, {"type": "JOIN"})
    await until(lambda: is_titled("(1) Stats · Parlour"))
    await page.evaluate("document.title = '(7) dwarfs'")
    await expect(page).to_have_title("(1) (7) dwarfs")
    await grace.act(table, {"type": "READY"})
    await until(lambda: is_titled("(7) dwarfs"))


async def test_a_visitor_with_no_token_is_not_asked_about_turns(open_page):
    page = await open_page(None)
    asked = []
    page.on("request", lambda request: "/me/games" in request.url and asked.append(request))
    await page.route("**/api/v1/guests", lambda route: None)
    await page.goto("/")
    await expect(page.locator("#own")).to_contain_text("will wait for you here")
    assert asked == []


async def test_a_public_game_is_watched_from_the_list_where_markup_stays_text(open_page):
    page = await open_page(None)
    code = await hosted(page, "minesweeper", MARKUP, public=True, allowSpectators=True)
    await page.goto("/")
    row = page.locator(f'#public a[href$="{code}"]')
    await page.locator("#public li").first.wait_for()
    if not await row.count():
        await press(page, "Public games", "Show all")
    await expect(row).to_contain_text(MARKUP)
    await row.click()
    await expect(page.locator(".verdict")).to_contain_text("You are watching")
