import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.async_api import expect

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
        games.append(await arrival(page, "boards"))
    assert games[0]["id"] == games[1]["id"]
    assert games[0]["seat"] != games[1]["seat"]


async def test_a_code_of_any_game_in_any_case_or_a_link_takes_a_seat(open_page):
    page = await open_page(None)
    for kind, options, written in [
        ("jackaroo", {}, lambda code: f" {code.lower()} "),
        ("boards", {}, str.upper),
        ("minesweeper", {"coop": True}, lambda code: f"http://localhost/minesweeper?game={code}&join"),
    ]:
        code = await hosted(page, kind, **options)
        await page.goto("/")
        await enter(page, "Code or link", written(code))
        game = await arrival(page, kind)
        assert (game["id"], game["seat"]) == (code, 1)


async def test_a_wrong_code_or_link_is_explained(open_page):
    page = await open_page("/")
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
