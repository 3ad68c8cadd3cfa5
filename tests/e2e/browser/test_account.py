"""Accounts in a browser, and what every page does when its session ends."""

import json

import pytest
from playwright.async_api import expect

from tests.e2e.browser.account_page import (
    PASSWORD,
    REFUSED,
    agree,
    another_tab,
    dialog,
    is_signed_in,
    save_recovery_code,
    sign_in,
    stored_player,
    submit,
    unique,
    with_account,
)
from tests.e2e.browser.table_page import button, excuse, seat, signed_in, table_path
from tests.harness.accounts import judged
from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def against_a_bot(player):
    game = await player.create("jackaroo", turnSeconds=0, allowSpectators=False)
    return await player.act(game, {"type": "ADD_BOT"})


async def test_a_guest_signs_up_and_finds_everything_in_a_second_browser(open_page, new_guest, stack):
    ada, grace, username = await new_guest("Ada"), await new_guest("Grace"), unique("ada")
    game = await against_a_bot(ada)
    await against_a_bot(grace)
    (await ada.post("/api/v1/boards", {"template": "quick", "name": "Difference Engine"})).ok(201)
    field = await ada.create("minesweeper", rows=3, cols=3, mines=8, firstClick="safe")
    await ada.act(field, {"type": "REVEAL", "row": 1, "col": 1})

    first = await open_page("/", **signed_in(ada, "Ada"))
    at_table = await another_tab(first, table_path(game))
    await expect(seat(at_table, 0)).to_contain_text("you")
    await first.get_by_role("main").get_by_role("link", name="Account").click()
    await submit(first, "sign-up", username=username, password=PASSWORD)
    code = await save_recovery_code(first)
    await is_signed_in(first, username)
    assert code not in await first.content() + await first.evaluate("JSON.stringify(localStorage)")
    # The guest's token has ended, and the tab that used it plays on with the account's.
    await at_table.get_by_role("textbox", name="Message").fill("Still me")
    await at_table.keyboard.press("Enter")
    await expect(at_table.locator(".table-lines")).to_have_text("Ada Still me")
    await at_table.close()

    elsewhere = grace.at(stack.gateway_urls[1])
    second = await open_page(None, **signed_in(elsewhere, "Grace"))
    await second.goto(f"{elsewhere.url}/account")
    home = await another_tab(second, f"{elsewhere.url}/")
    await sign_in(second, username)
    await expect(dialog(second)).to_contain_text("Leave your guest behind?")
    await agree(second, "Cancel")
    assert (await stored_player(second))["playerId"] == grace.player_id
    await sign_in(second, username)
    await agree(second, "Sign in anyway")
    await expect(home.locator(".toast")).to_contain_text("You signed in in another tab.")
    await is_signed_in(second, username)

    await expect(home.locator("#playing-as")).to_have_text("Ada")
    await home.get_by_label("Your name").fill("Lovelace")
    await button(home, "Save").click()
    await expect(second.locator("#standing")).to_contain_text(f"{username}, and play as Lovelace")
    await home.locator(f"#own a[href$='{game['id']}']").click()
    await expect(seat(home, 0)).to_contain_text("Lovelaceyou")
    await second.goto(f"{elsewhere.url}/editor")
    await expect(second.get_by_role("region", name="My boards")).to_contain_text("Difference Engine")

    async def shows_the_record():
        await second.goto(f"{elsewhere.url}/stats")
        await expect(second.locator("#record .figures")).to_have_attribute("aria-busy", "false")
        return (
            await second.locator("#record tbody tr", has_text="Minesweeper").locator("td").all_inner_texts()
        )

    assert (await until(shows_the_record))[:2] == ["1", "1"]
    excuse(first, REFUSED)


async def test_a_new_password_signs_the_other_browser_out_and_the_code_gets_back_in(open_page, new_guest):
    ada, username = await new_guest("Ada"), unique("ada")
    game = await against_a_bot(ada)
    first = await open_page("/account", **signed_in(ada, "Ada"))
    await submit(first, "sign-up", username=username, password=PASSWORD)
    code = await save_recovery_code(first)

    second = await open_page(f"/account?next={table_path(game)}")
    await sign_in(second, username)
    await expect(seat(second, 0)).to_contain_text("you")

    await submit(first, "change-password", password=PASSWORD, newPassword="battery staple")
    await expect(dialog(second)).to_contain_text("You are signed out")
    await second.reload()
    await expect(dialog(second)).to_contain_text("You are signed out")
    assert (await stored_player(second))["playerId"] == ada.player_id
    await dialog(second).get_by_role("link", name="Sign in").click()
    await sign_in(second, username)
    await expect(second.locator("#sign-in .problem")).not_to_be_empty()
    await button(second, "Forgot your password?").click()
    await submit(second, "recover", recoveryCode=code, newPassword="a third one")
    assert await save_recovery_code(second) != code
    await expect(seat(second, 0)).to_contain_text("you")

    await first.reload()
    await expect(first.locator("#standing")).to_contain_text("Your session has ended")
    await sign_in(first, username, "a third one")
    await button(first, "Sign out everywhere").click()
    await expect(first.locator("#standing")).to_contain_text("You are not signed in")
    await button(dialog(second), "Go on as a guest").click()
    await expect(second.get_by_role("heading", name="This table is private")).to_be_visible()
    for page in (first, second):
        excuse(page, REFUSED)


async def test_signing_out_here_ends_that_session_in_every_tab(open_page, new_guest, stack):
    username = unique("ada")
    ada = await with_account(await new_guest("Ada"), username)
    page = await open_page("/account?next=//127.0.0.1:1/")
    await sign_in(page, username)
    await is_signed_in(page, username)
    session = ada.holding((await stored_player(page))["token"])
    home = await another_tab(page, "/")
    await expect(home.locator("#playing-as")).to_have_text("Ada")

    await button(page, "Sign out here").click()

    await expect(home.locator(".toast")).to_contain_text("You were signed out in another tab.")
    await expect(home.locator("#playing-as")).not_to_have_text("Ada")
    await judged(stack, session, "UNAUTHORIZED")
    (await ada.get("/api/v1/me")).ok()


async def test_a_guest_downloads_their_data_and_is_erased(open_page, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    game = await ada.create("jackaroo", turnSeconds=0)
    await grace.act(game, {"type": "JOIN"})
    await ada.act(game, {"type": "CHAT", "text": "Remember me"})
    page = await open_page("/account", **signed_in(ada, "Ada"))
    async with page.expect_download() as download:
        await button(page, "Download my data").click()
    held = (await (await download.value).path()).read_text()
    assert json.loads(held)["playerId"] == ada.player_id
    assert "Remember me" in held

    await button(page, "Delete me").click()
    await agree(page, "Cancel")
    (await ada.get("/api/v1/me")).ok()
    await button(page, "Delete me").click()
    await agree(page, "Delete me")
    await expect(page.locator(".toast")).to_contain_text("You are deleted.")
    assert await stored_player(page) is None

    async def is_erased():
        return "Remember me" not in json.dumps(await grace.events(game))

    await until(is_erased)
    await page.goto(table_path(game))
    await expect(page.locator(".table-lines")).to_have_text("A message was erased with its player.")
    await expect(page.locator(".table-page")).not_to_contain_text("Ada")


async def test_without_the_players_service_only_muting_is_offered(open_page, new_guest):
    ada = await new_guest("Ada")
    game = await ada.create("jackaroo")
    kinds = (await ada.get("/api/v1/kinds")).ok() | {"accounts": False}
    page = await open_page(None)
    await page.route("**/api/v1/kinds", lambda route: route.fulfill(json=kinds))
    await page.goto(table_path(game))
    await button(page, "Mute").click()
    await expect(dialog(page).get_by_role("button")).to_have_text(["Mute", "Done"])
    await page.goto("/")
    await expect(page.get_by_role("link", name="Stats")).to_be_visible()
    await expect(page.get_by_role("link", name="Account")).to_have_count(0)
    for path, words in {"/account": "has no accounts", "/admin": "does not run the players service"}.items():
        await page.goto(path)
        await expect(page.locator("#standing")).to_contain_text(words)
        await expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
