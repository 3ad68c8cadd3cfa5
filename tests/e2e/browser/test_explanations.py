"""The pages teach the game: the rules, the reasons, and each sum before it is paid."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser import positions
from tests.e2e.browser.table_page import button, signed_in, table_path
from tests.harness.boards_game import BROWN, TAX

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def rules_on(page):
    await button(page, "How to play").click()
    text = await page.get_by_role("dialog").inner_text()
    await button(page, "Close").click()
    return text


async def test_how_to_play_follows_the_options_in_the_form_the_lobby_and_the_game(open_page, new_guest):
    ada = await new_guest("Ada")
    page = await open_page("/jackaroo", **signed_in(ada, "Ada"))
    quick = await rules_on(page)
    assert all(term in quick for term in ("burn", "sweep", "safe holes", "exact count", "bots has no clock"))
    await page.get_by_label("Classic").check()
    classic = await rules_on(page)
    assert ("blockade" in quick, "blockade" in classic, "partner" in classic) == (False, True, False)

    game = await ada.create("boards", auctions=False, vacationCash=True, startingCash=700, turnSeconds=3600)
    await page.goto(table_path(game))
    in_lobby = await rules_on(page)
    assert all(term in in_lobby for term in ("$700", "the bank keeps it", "into a pot", "1 hour"))
    assert "auction" not in in_lobby
    for command in ("ADD_BOT", "START"):
        await ada.act(game, {"type": command})
    await expect(button(page, "Roll the dice")).to_be_visible()
    assert await rules_on(page) == in_lobby


async def test_jackaroo_names_a_backward_move_and_logs_players_by_name(stage):
    table = await stage(positions.jackaroo(["4", "K"]))
    page = table.page
    await expect(page.locator("[data-card=card-K]")).to_contain_text("Leave base")
    await page.locator("[data-card=card-4]").click()
    await button(page, "Red 1").click()
    await expect(button(page, "Cancel")).to_be_visible()
    await button(page, "Move 4 backwards").click()
    await expect(page.locator(".story li").first).to_have_text("\u2068Ada\u2069's marble moved 4 backwards.")
    await expect(page.locator(".story li").nth(1)).to_have_text("\u2068Ada\u2069 played the 4 of spades.")


async def test_each_sum_is_shown_before_it_is_paid(stage):
    table = await stage(positions.in_jail().give(0, *BROWN, mortgaged=True))
    page = table.page

    async def costs_what_it_says(label):
        control, before = page.get_by_role("button", name=re.compile(f"^{label}")), table.game.cash[0]
        said = int((await control.inner_text()).partition("$")[2])
        await control.click()
        await expect(page.locator(".boards-cash")).to_have_text(f"${before - said:,}")

    await costs_what_it_says("Pay the fine")
    for street in BROWN:
        await page.keyboard.press("Escape")
        await page.locator(f"[data-position='{street}']").click()
        await costs_what_it_says("Lift mortgage")
    await expect(page.get_by_role("dialog")).to_contain_text("Cost of a house$50")
    await costs_what_it_says("Build a house")
    await page.keyboard.press("Escape")

    await page.locator(f"[data-position='{TAX}']").click()
    before = table.game.cash[0]
    table.game.land(TAX)
    await expect(page.get_by_role("dialog")).to_contain_text(f"costs ${before - table.game.cash[0]}.")


async def test_a_question_closes_when_it_is_moot(stage):
    table = await stage(positions.in_debt(houses=5))
    dialog = table.page.get_by_role("dialog")
    for label, overtake in (
        ("Declare bankruptcy", lambda game: game.do(1, "RESIGN")),
        ("Propose a trade", lambda game: game.do(2, "RESIGN")),
        ("Resign", lambda game: game.do(3, "RESIGN")),
    ):
        await button(table.page, label).click()
        await table.update()
        await expect(dialog).to_be_visible()
        overtake(table.game)
        await table.update()
        await expect(dialog).to_have_count(0)
    await expect(table.page.locator(".table-result")).to_contain_text("\u20683\u2069 resigned.")
    assert table.commands == []
