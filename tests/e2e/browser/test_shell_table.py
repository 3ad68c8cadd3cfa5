"""The lobby, seats, chat and result that multiplayer pages share."""

import pytest
from playwright.async_api import expect

from tests.e2e.browser.table_page import (
    button,
    chat,
    excuse,
    game_at,
    say,
    seat,
    signed_in,
    table_path,
    take_a_seat,
)
from tests.harness.faults import down
from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)><b>سلام</b>"


async def test_a_friend_joins_by_a_typed_code_and_names_and_chat_stay_text(open_page, new_guest):
    host = await new_guest(MARKUP)
    game = await host.create("jackaroo", turnSeconds=0)
    await host.act(game, {"type": "CHAT", "text": "<i>early</i>"})
    page = await open_page(table_path(game).lower())
    await expect(page.locator(".room-code strong")).to_have_text(game["id"])

    await take_a_seat(page)
    await say(page, "<script>alert(1)</script>")
    await expect(chat(page)).to_contain_text([f"{MARKUP} <i>early</i>", "<script>alert(1)</script>"])
    await expect(seat(page, 0).locator(".table-name")).to_have_text(MARKUP)

    await button(page, "Resign").click()
    await button(page.get_by_role("dialog"), "Resign").click()
    await expect(page.locator(".table-result")).to_contain_text(MARKUP)
    injected = page.locator("main :is(img[src=x], script, b:text('سلام'), i:text('early'))")
    await expect(injected).to_have_count(0)

    await page.get_by_role("link", name="Watch the replay").click()
    await expect(page.locator(".replay-steps")).to_contain_text("<i>early</i>")
    await expect(page.locator(".replay-steps")).to_contain_text(MARKUP)
    await expect(injected).to_have_count(0)


async def test_a_rematch_against_bots_seats_them_again_and_begins(open_page, new_guest):
    ada = await new_guest("Ada")
    game = await ada.create("boards", turnSeconds=0)
    page = await open_page(table_path(game), **signed_in(ada, "Ada"))
    await button(page, "Add a bot").click()
    await button(page, "Start game").click()
    await expect(page.locator(".table-lobby")).to_be_hidden()
    await ada.act(game, {"type": "RESIGN"})

    async with page.expect_navigation():
        await button(page, "Rematch").click()

    assert game_at(page)["id"] == (await ada.read(game))["next"]
    await expect(page.locator(".table-page")).to_have_attribute("data-status", "playing")
    await expect(seat(page, 1).locator(".table-tag")).to_have_text("bot")


async def test_a_private_table_shows_nothing_until_its_guest_sits_down(open_page, new_guest):
    game = await (await new_guest("Ada")).create("jackaroo", allowSpectators=False)
    page = await open_page(table_path(game), viewport={"width": 390, "height": 600})
    await expect(page.get_by_role("heading", name="This table is private")).to_be_visible()

    await take_a_seat(page)
    await expect(seat(page, 1).locator(".table-tag")).to_have_text("you")
    await expect(page.get_by_role("timer", name="Time left for this turn")).to_be_in_viewport(ratio=1)

    await page.goto("/jackaroo?game=nothing")
    await expect(page.get_by_role("heading", name="No such game")).to_be_visible()


async def test_a_late_player_takes_the_seat_back_from_the_bot(open_page, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    game = await ada.create("jackaroo", turnSeconds=1)
    page = await open_page(table_path(game), **signed_in(ada, "Ada"))
    await grace.act(game, {"type": "JOIN"})
    await expect(seat(page, 0)).to_contain_text("bot standing in")

    await button(page, "Take my seat back").click()

    async def resumed():
        return [e["data"] for e in (await ada.events(game))["events"] if e["type"] == "PlayerResumed"]

    assert await until(resumed) == [{"seat": 0}]
    await ada.act(game, {"type": "RESIGN"})


async def test_a_table_recovers_by_itself_from_a_killed_gateway(breakable_stack, open_page, new_guest):
    stack = breakable_stack
    ada, grace = await new_guest("Ada", on=stack), await new_guest("Grace", on=stack)
    game = await ada.create("boards", turnSeconds=0)
    await grace.act(game, {"type": "JOIN"})
    await grace.act(game, {"type": "READY"})
    await ada.act(game, {"type": "START"})
    page = await open_page(table_path(game), on=stack, **signed_in(ada, "Ada"))
    await say(page, "before")
    await expect(chat(page)).to_have_count(1)

    # The page is kept offline a little longer than the gateway is dead, so that it surely misses something.
    with down(stack, "gateway"):
        await expect(page.locator(".banner")).to_have_text("Reconnecting…")
        await page.context.set_offline(True)
        await say(page, "during")
    await grace.insist(game, {"type": "CHAT", "text": "missed"}, key="missed")
    await page.context.set_offline(False)

    await expect(chat(page)).to_have_text(["Ada before", "Grace missed", "Ada during"])
    await expect(page.locator(".banner")).to_be_empty()
    await grace.act(game, {"type": "RESIGN"})
    await expect(page.get_by_role("heading", name="You win")).to_be_visible()
    excuse(page, "WebSocket connection to")
