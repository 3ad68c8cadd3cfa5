"""The pages that a game gets with no JavaScript from its author, on a server with none of our games."""

import pytest
from playwright.async_api import expect

from tests.e2e.browser.table_page import button, chat, game_at, say, seat, signed_in, take_a_seat
from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x><b>نور</b>"
PHONE = {"width": 390, "height": 800}


def field(page, name):
    return page.locator(f"#view dt:has(:text-is('{name}')) + dd")


async def serve(page, file, source):
    await page.route(f"**/{file}", lambda route: route.fulfill(body=source, content_type="text/javascript"))


async def test_two_browsers_play_chat_and_rematch_and_the_game_is_replayed_and_counted(
    open_page, plugin_stack
):
    host = await open_page("/", on=plugin_stack)
    await expect(host.get_by_role("navigation").get_by_role("link")).to_have_text(["Race", "Vault", "Stats"])
    await host.get_by_role("region", name="Race").get_by_role("link", name="Set up a table").click()
    await host.get_by_label("Goal").fill("5")
    await button(host, "Invite friends").click()
    code = await host.locator(".room-code strong").inner_text()
    friend = await open_page("/", on=plugin_stack)
    await friend.get_by_label("Code or link").fill(code.lower())
    await button(friend, "Join").click()
    await button(friend, "Skip").click()

    await expect(host.locator("#legal button")).to_have_text(["Add 1", "Add 2", "Add 3"])
    await say(friend, MARKUP)
    await expect(chat(host)).to_contain_text([MARKUP])
    await expect(friend.locator("#legal button")).to_have_count(0)
    await button(host, "Add 3").click()
    await expect(field(friend, "Total")).to_have_text("3")
    await button(friend, "Add 2").click()
    await expect(friend.get_by_role("heading", name="You win")).to_be_visible()

    for page, label in ((host, "Rematch"), (friend, "Accept the rematch")):
        async with page.expect_navigation():
            await button(page, label).click()
    await expect(host.locator("#legal button")).to_have_count(3)
    assert game_at(host) == game_at(friend) != {"kind": "race", "id": code}

    await host.goto(f"/replay?kind=race&game={code}")
    await host.locator(".replay-steps").get_by_text("Added 3").click()
    await expect(field(host, "Total")).to_have_text("3")

    async def counted():
        return await friend.evaluate("""async () => {
            const {api} = await import('/static/js/api.js');
            return (await api('GET', '/api/v1/players/me/record')).games.race.won;
        }""")

    await until(counted)
    await friend.get_by_role("link", name="Stats").click()
    await expect(friend.locator("#record").get_by_role("row", name="Race 1 1 100.0%")).to_be_visible()
    await expect(friend.get_by_role("region", name="Race wins by seat")).to_contain_text("2 players")


async def test_options_a_drawing_many_moves_and_a_free_form_command_on_a_phone(open_page, plugin_stack):
    page = await open_page("/play/vault", on=plugin_stack, viewport=PHONE)
    await expect(button(page, "Play against bots")).to_have_count(0)
    await page.get_by_label("Size").fill("12")
    await page.get_by_label("Password").fill("swordfish")
    await page.get_by_label("Clues").uncheck()
    await button(page, "Invite friends").click()
    await expect(button(page, "Start game")).to_be_visible()
    for name in ("Add a bot", "Leave", "Send"):
        await expect(button(page, name)).to_have_count(0)
    await button(page, "Start game").click()

    await expect(page.locator("#legal button")).to_have_count(144)
    await page.get_by_label("Filter moves").fill("11 7")
    await expect(page.locator("#legal button:visible")).to_have_text(["Drill: row 11, col 7"])
    await expect(page.locator("#view button")).to_have_css("letter-spacing", "3px")
    await button(page, "Knock (0 so far)").click()
    await button(page, "Knock (1 so far)").click()
    await expect(page.locator("#refusal")).to_have_text("knock has been tried.")

    await serve(page, "draw.js", "export const ownControls = true; export const draw = () => new Text('Hi');")
    await page.reload()
    await expect(page.locator("#view")).to_have_text("Hi")
    await expect(page.locator("#legal button")).to_have_count(0)

    for source in ("export const = ;", "export const ownControls = true; export const draw = () => missing;"):
        await serve(page, "draw.js", source)
        await page.reload()
        await expect(page.locator("#drawing-problem")).to_contain_text("here is the plain view")
        await expect(page.locator("#legal button")).to_have_count(144)
    await expect(field(page, "Boxes").locator("tbody td")).to_have_count(144)
    await expect(field(page, "Clue")).to_have_text("–")  # noqa: RUF001
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    for word in (MARKUP, "swordfish"):
        await page.get_by_label("Word").fill(word)
        await button(page, "Whisper").click()
        await expect(field(page, "Whispers")).to_contain_text(word)
        await expect(page.get_by_label("Word")).to_have_value("")
    await expect(page.get_by_role("heading", name="You win")).to_be_visible()
    await expect(button(page, "Rematch")).to_have_count(0)


async def test_an_open_game_is_joined_during_play(open_page, new_guest, plugin_stack):
    ada = await new_guest("Ada", on=plugin_stack)
    game = await ada.create("vault", starts="open", size=2)
    page = await open_page(f"/play/vault?game={game['id']}", on=plugin_stack)
    await take_a_seat(page)
    await expect(seat(page, 1).locator(".table-tag")).to_have_text("you")
    await button(page, "Drill: row 0, col 1").click()
    await expect(button(page, "Drill: row 0, col 1")).to_have_count(0)
    assert (await ada.read(game))["view"]["boxes"] == [[None, "x"], [None, None]]


async def test_a_games_broken_modules_give_way_to_the_defaults(open_page, new_guest):
    ada = await new_guest("Ada")
    game = await ada.create("jackaroo")
    page = await open_page(None, **signed_in(ada, "Ada"))
    await serve(page, "jackaroo/{home,replay}.js", "throw new Error('Broken');")
    await serve(page, "boards/stats.js", "export const cards = () => missing;")

    await page.goto("/")
    await expect(button(page.get_by_role("region", name="Jackaroo"), "Invite friends")).to_be_visible()
    await expect(button(page, "Play with friends")).to_be_visible()
    await expect(page.locator("#own")).to_contain_text(f"Jackaroo {game['id']}")
    await page.goto("/stats")
    for title in ("Boards wins by seat", "Fastest at Minesweeper"):
        await expect(page.get_by_role("region", name=title)).to_be_visible()
    await page.goto(f"/replay?kind=jackaroo&game={game['id']}")
    await expect(field(page, "Ruleset")).to_have_text("quick")
