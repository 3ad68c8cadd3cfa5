"""Muting and reporting at a table, and the moderators' console."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.account_page import (
    REFUSED,
    agree,
    dialog,
    open_console,
    sign_in,
    unique,
    with_account,
)
from tests.e2e.browser.table_page import button, chat, excuse, phone, replay_path, signed_in, table_path
from tests.e2e.browser.test_layout import expect_in_view
from tests.harness.accounts import judged

pytestmark = pytest.mark.asyncio(loop_scope="session")

LINE = "<img src=x><b>rude</b>"
REASON = "<script>alert(1)</script><i>unkind</i>"
MARKUP = "main :is(img, b, i, u, script)"


async def table_of(host, other):
    game = await host.create("jackaroo", turnSeconds=0)
    return await other.act(game, {"type": "JOIN"})


async def says(player, game, text):
    return await player.act(game, {"type": "CHAT", "text": text})


async def send_report(page, reason):
    await dialog(page).get_by_label("What is wrong?").fill(reason)
    await agree(page, "Send report")
    await expect(page.locator(".toast")).to_contain_text("Your report has been sent.")


async def test_a_mute_hides_a_players_chat_until_it_is_lifted(open_page, new_guest):
    ada, mallory = await new_guest("Ada"), await new_guest("Mallory")
    game = await table_of(ada, mallory)
    await says(mallory, game, "one")
    await says(ada, game, "two")
    page = await open_page(table_path(game), **phone(), **signed_in(ada, "Ada"))
    await button(page, "Chat").click()
    await expect_in_view(page, ".table-people", ".table-entry input")
    await button(page, "Mute or report").click()
    await button(page, "Mute: Mallory").click()
    await expect_in_view(page, ".people button")
    await agree(page, "Done")
    await expect(chat(page)).to_have_text(["Ada two"])

    await button(page, "Chat").click()
    renamed = (await mallory.request("PATCH", "/api/v1/guests/me", json={"name": "Eve"})).ok()
    await says(mallory.holding(renamed["token"]), game, "three")
    await says(ada, game, "four")
    await expect(chat(page)).to_have_text(["Ada two", "Ada four"])
    await expect(page.locator(".has-unread")).to_have_count(0)
    await page.goto(replay_path(game))
    await expect(page.locator(".replay-steps li", has_text="says")).to_contain_text(["two", "four"])
    await expect(page.locator(".replay-steps li", has_text="says")).to_have_count(2)

    await page.goto(table_path(game))
    await expect(chat(page)).to_have_count(2)
    await button(page, "Chat").click()
    await button(page, "Mute or report").click()
    await button(page, "Unmute: Eve").click()
    await expect(chat(page)).to_have_text(["Mallory one", "Ada two", "Eve three", "Ada four"])


async def test_reports_show_as_text_and_the_admin_acts_on_them(open_page, new_guest, stack):
    name = unique("<u>Mal</u>")
    ada, mallory = await new_guest("Ada"), await new_guest(name)
    game = await table_of(ada, mallory)
    await says(mallory, game, LINE)
    board = (await mallory.post("/api/v1/boards", {"template": "quick", "name": LINE})).ok(201)["board"]

    page = await open_page(f"/editor?board={board['id']}", **signed_in(ada, "Ada"))
    await button(page, "Report this board").click()
    await send_report(page, "The title")
    await page.goto(table_path(game))
    await expect(chat(page)).to_have_count(1)
    for choice, reason in enumerate((REASON, "The name")):
        await button(page, "Mute or report").click()
        await button(page, f"Report: {name}").click()
        await dialog(page).get_by_label("What to report").select_option(index=choice)
        await send_report(page, reason)
    offender = await open_page(table_path(game), **signed_in(mallory, name))

    console = await open_page(f"/admin#view=reports&player={mallory.player_id}")
    await console.get_by_label("Admin token").fill(ada.token)
    await console.keyboard.press("Enter")
    await expect(console.locator("#gate-problem")).to_contain_text("not this server's admin token")
    await open_console(console, stack.admin_token)
    assert stack.admin_token not in await console.evaluate("JSON.stringify(localStorage) + location")
    reports = console.locator("[data-report]")
    await expect(reports.locator("blockquote")).to_contain_text([name, LINE, LINE])
    of_line, of_board = reports.nth(1), reports.nth(2)
    await expect(of_line).to_contain_text(f"A chat line by {name}")
    await expect(of_line).to_contain_text(REASON)
    await expect(console.locator(MARKUP)).to_have_count(0)

    await of_line.get_by_role("link", name=game["id"]).click()
    await expect(console.locator(".line")).to_contain_text([LINE])
    await expect(console.locator(MARKUP)).to_have_count(0)
    await console.go_back()
    for report, action in (
        (of_line, "Remove the line"),
        (of_line, "End the game"),
        (of_board, "Take the board down"),
    ):
        await button(report, action).click()
        await agree(console, action)
        await expect(button(report, action)).to_have_count(0)
    await expect(chat(page)).to_have_text(["A moderator removed a message."])
    await expect(page.locator(".table-result")).to_contain_text("A moderator ended this game.")
    assert (await ada.get(f"/api/v1/boards/{board['id']}")).status == 404
    await page.goto(replay_path(game))
    await expect(page.locator(".replay-steps")).to_contain_text("A moderator removed a message.")
    await expect(page.locator(".replay-steps")).to_contain_text("A moderator ends the game.")

    await button(of_line, "Ban").click()
    await dialog(console).get_by_label("Reason").fill(REASON)
    await agree(console, "Ban")
    await expect(dialog(offender)).to_contain_text(re.compile(r"You are banned until \w+ \d+, .*unkind"))
    await dialog(offender).get_by_role("link", name="Your account").click()
    await expect(offender.locator("#standing")).to_contain_text("banned")
    await expect(offender.locator("#sign-up")).to_be_hidden()
    await button(of_line, "Close the report").click()
    await agree(console, "Close the report")
    await console.reload()
    await expect(reports).to_have_count(2)

    await reports.first.get_by_role("link", name=name).click()
    found = console.locator("[data-player]")
    await expect(found).to_contain_text(REASON)
    await expect(console.locator(MARKUP)).to_have_count(0)
    await found.get_by_role("link", name="Audit log").click()
    await expect(console.locator(".entries > li", has_text=REASON)).to_contain_text("Ban")
    await expect(console.locator(MARKUP)).to_have_count(0)
    for each in (console, offender):
        excuse(each, REFUSED)


async def test_the_admin_makes_a_moderator_who_ends_a_game_and_erases_a_player(open_page, new_guest, stack):
    username, name = unique("mod"), unique("Eve")
    await with_account(await new_guest("Mo"), username)
    eve = await new_guest(name)
    field = await eve.create("minesweeper", level="beginner")
    watching = await open_page(table_path(field), **signed_in(eve, name))
    page = await open_page("/admin")
    await page.get_by_role("link", name="Sign in").click()
    await sign_in(page, username)
    await expect(page.locator("#standing")).to_have_text("Your account is not a moderator's.")

    await open_console(page, stack.admin_token)
    await page.get_by_role("link", name="Players", exact=True).click()
    await page.get_by_label("Name, username or id").fill(username)
    await page.keyboard.press("Enter")
    await expect(page.locator("[data-player]")).to_have_count(1)
    await button(page, "Make a moderator").click()
    await agree(page, "Make a moderator")
    await expect(button(page, "Dismiss as moderator")).to_be_visible()
    await button(page, "Forget the token").click()
    await expect(page.locator("#standing")).to_contain_text("working as a moderator")
    await expect(page.locator("[data-player]").get_by_role("button")).to_have_text(["Ban", "Erase"])

    await page.get_by_label("Name, username or id").fill(name)
    await page.keyboard.press("Enter")
    found = page.locator(f"[data-player={eve.player_id}]")
    await found.get_by_role("link", name="Games").click()
    await button(page, "End the game").click()
    await agree(page, "End the game")
    await expect(watching.locator(".verdict")).to_contain_text("A moderator ended this game.")
    await expect(button(watching, "Restart")).to_be_hidden()

    # Not Eve: erasing a Minesweeper player would leave gaps in a stream that other tests read.
    trudy = await new_guest("Trudy")
    await trudy.create("jackaroo")
    await page.goto(f"/admin#view=players&q={trudy.player_id}")
    await button(page, "Erase").click()
    await agree(page, "Erase")
    await expect(page.locator("[data-player]")).to_contain_text("Erasure begun")
    await judged(stack, trudy, "UNAUTHORIZED")
