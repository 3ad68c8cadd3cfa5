"""What stands around any multiplayer game, and the replay viewer, as a player sees them."""

import json
from urllib.parse import parse_qs, urlsplit

from playwright.async_api import expect


def phone(width=390, height=720):
    """The options of a browser profile with a touch screen."""
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seat(page, number):
    return page.locator(f'.table-seats > [data-seat="{number}"]')


def game_at(page):
    address = urlsplit(page.url)
    return {"kind": address.path.rpartition("/")[2], "id": parse_qs(address.query)["game"][0]}


def replay_path(game):
    return f"/replay?kind={game['kind']}&game={game['id']}"


def table_path(game):
    return f"/{game['kind']}?game={game['id']}"


def signed_in(client, name):
    """The options of a browser profile that already holds this client's guest."""
    guest = {"playerId": client.player_id, "name": name, "token": client.token}
    stored = [{"name": "parlour.guest", "value": json.dumps(guest)}]
    return {"storage_state": {"cookies": [], "origins": [{"origin": client.url, "localStorage": stored}]}}


async def take_a_seat(page):
    """As a newcomer, who is asked for a name and gives none."""
    await button(page, "Take a seat").click()
    await button(page, "Skip").click()


async def say(page, text):
    await page.get_by_role("textbox", name="Message").fill(text)
    await page.keyboard.press("Enter")


def chat(page):
    return page.locator(".table-lines > p")


async def shows(page, snapshot):
    await expect(page.locator(".table-page")).to_have_attribute("data-version", str(snapshot["version"]))


def excuse(page, beginning):
    """Chromium itself reports each failed request or connection, and no page can prevent that."""
    page.errors[:] = [error for error in page.errors if not error.startswith(beginning)]
