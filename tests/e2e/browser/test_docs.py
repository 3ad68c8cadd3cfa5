"""The API reference."""

import pytest
from playwright.async_api import expect

from tests.e2e.browser.table_page import button

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_reader_tries_a_route_and_reads_a_socket_message_with_no_other_host(open_page, plugin_stack):
    page = await open_page(None, on=plugin_stack)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto("/docs")
    creating = page.locator(".opblock[id$=-createRaceGame]")
    await creating.locator(".opblock-summary-control").click()
    await button(creating, "Execute").click()
    answer = creating.locator(".live-responses-table tbody")
    await expect(answer.locator(".response-col_status")).to_have_text("201")
    await expect(answer).to_contain_text('"kind": "race"')

    await page.get_by_role("link", name="Sockets and streams").click()
    message = page.locator(".opblock-post", has=page.locator("[data-path$=VaultSendCommand]"))
    await message.locator(".opblock-summary-control").click()
    await expect(message).to_contain_text('"type": "DRILL"')
    await expect(page.locator(".opblock-get [data-path$=Welcome]")).to_be_visible()
    assert all(url.startswith((plugin_stack.url, "data:", "blob:")) for url in asked)
