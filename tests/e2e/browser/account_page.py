"""The account page and the moderators' console, as their users see them."""

import secrets

from playwright.async_api import expect

from tests.e2e.browser.table_page import button
from tests.harness.accounts import PASSWORD, signed_up

REFUSED = "Failed to load resource: the server responded with a status of 40"


def unique(name):
    """The shared stack keeps every test's players."""
    return f"{name}{secrets.token_hex(3)}"


async def submit(page, form, **fields):
    for name, value in fields.items():
        await page.locator(f"#{form} [name={name}]").fill(value)
    await page.locator(f"#{form} [type=submit]").click()


async def sign_in(page, username, password=PASSWORD):
    await submit(page, "sign-in", username=username, password=password)


async def is_signed_in(page, username):
    await expect(page.locator("#standing")).to_contain_text(f"signed in as {username}")


async def save_recovery_code(page):
    await expect(page.locator("#recovery")).to_be_visible()
    code = await page.locator("#recovery-code").inner_text()
    await button(page, "I have saved it").click()
    return code


async def stored_player(page):
    return await page.evaluate("JSON.parse(localStorage['parlour.guest'] ?? 'null')")


async def with_account(guest, username):
    """The same player's client, once they have signed up."""
    return await signed_up(guest, {"username": username, "password": PASSWORD})


async def another_tab(page, path):
    tab = await page.context.new_page()
    tab.on("pageerror", lambda error: page.errors.append(str(error)))
    await tab.goto(path)
    return tab


def dialog(page):
    return page.locator("dialog[open]")


async def agree(page, action):
    await button(dialog(page), action).click()
    await expect(dialog(page)).to_have_count(0)


async def open_console(page, token):
    await page.get_by_label("Admin token").fill(token)
    await button(page, "Open the console").click()
    await expect(page.locator("#views")).to_be_visible()
