"""Seats, rematches, quick match, slow games and leaving, as the table's pages show them."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.slow_line import SlowLine
from tests.e2e.browser.table_page import button, excuse, game_at, seat, signed_in, table_path
from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

PARTNERS = {"ruleset": "classic", "playerCount": 4, "turnSeconds": 0, "botDelayMs": 600_000}


def says(text):
    """Matches a sentence whatever bidi isolates stand around its names."""
    return re.compile("[\u2068\u2069]*".join(map(re.escape, text)))


def names(within):
    return within.locator(".table-name")


async def match(client, kind, **options):
    return (await client.post(f"/api/v1/games/{kind}/match", options)).ok()


@pytest.fixture
def page_of(open_page):
    return lambda client, name, game: open_page(table_path(game), **signed_in(client, name))


async def test_a_newcomer_gives_a_name_and_sits_with_a_friend_against_bots(open_page, page_of, new_guest):
    ada = await new_guest("Ada")
    game = await ada.create("jackaroo", **PARTNERS | {"turnSeconds": 86_400})
    host, friend = await page_of(ada, "Ada", game), await open_page(table_path(game))
    await expect(friend.locator(".table-options")).to_contain_text("Classic rules · 4 players · 1 day a turn")

    await button(friend, "Sit here: seat 2").click()
    await friend.get_by_label("Your name").fill("x" * 500)
    await friend.keyboard.press("Enter")
    await expect(friend.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    excuse(friend, "Failed to load resource")
    await friend.get_by_label("Your name").fill("Grace")
    await friend.keyboard.press("Enter")
    await expect(names(host.get_by_role("list", name="Team 2"))).to_have_text(["Grace", "Free"])

    await button(friend, "Sit here: seat 3").click()
    await expect(names(host.get_by_role("list", name="Team 1"))).to_have_text(["Ada", "Grace"])
    await expect(friend.get_by_role("button", name=re.compile("Add bot|Remove"))).to_have_count(0)
    await button(host, "Add bot: seat 4").click()
    await expect(names(seat(friend, 3))).to_have_text("Bot 4")
    await button(host, "Add bot: seat 2").click()
    await expect(friend.get_by_role("timer")).to_have_text(re.compile(r"^(23 h 59|24 h 0) min$"))


async def test_the_host_removes_a_bot_and_a_person_who_is_told_so(page_of, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    game = await ada.create("boards", startingCash=1234, auctions=False)
    await ada.act(game, {"type": "ADD_BOT"})
    await grace.act(game, {"type": "JOIN"})
    host, guest = await page_of(ada, "Ada", game), await page_of(grace, "Grace", game)
    await expect(guest.locator(".table-options")).to_contain_text(re.compile(r"\$1,234 each.*No auctions"))

    await button(host, "Remove: Bot 2").click()
    await expect(names(seat(guest, 1))).to_have_text("Free")
    await button(host, "Remove: Grace").click()
    await grace.act(game, {"type": "CHAT", "text": "Wait!"})
    await expect(host.get_by_role("log", name="Messages")).to_contain_text("Wait!")
    await button(host.get_by_role("dialog"), "Remove").click()

    await expect(guest.locator(".table-lost")).to_contain_text("The host removed you")
    await expect(guest.get_by_role("button", name=re.compile("Take a seat|Sit here"))).to_have_count(0)
    await host.goto(f"/replay?kind=boards&game={game['id']}")
    await expect(host.locator(".replay-steps")).to_contain_text(says("The host removes Grace."))


async def test_a_removal_spares_whoever_took_the_seat_meanwhile(page_of, new_guest):
    ada, grace, joan = [await new_guest(name) for name in ("Ada", "Grace", "Joan")]
    game = await ada.create("jackaroo", playerCount=4, allowSpectators=False)
    await grace.act(game, {"type": "JOIN"})
    host = await page_of(ada, "Ada", game)
    await button(host, "Remove: Grace").click()
    await grace.act(game, {"type": "LEAVE"})
    await expect(host.locator(".toasts")).to_contain_text(says("Grace left the table."))
    await expect(host.get_by_role("dialog")).to_have_count(0)

    # This time the page has yet to hear that the seat has changed hands.
    await grace.act(game, {"type": "JOIN"})
    line = SlowLine()
    await host.route_web_socket("**/api/v1/ws", line.connect)
    await host.reload()
    await button(host, "Remove: Grace").click()
    line.hold()
    await grace.act(game, {"type": "LEAVE"})
    await joan.act(game, {"type": "JOIN"})
    await button(host.get_by_role("dialog"), "Remove").click()
    await until(lambda: line.commands)
    line.release()
    await expect(host.locator(".toasts")).to_contain_text("nobody was removed")
    await expect(names(seat(host, 1))).to_have_text("Joan")

    # Someone who is removed from a private table may no longer see it, and is told all the same.
    guest = await page_of(joan, "Joan", game)
    await expect(seat(guest, 1)).to_contain_text("you")
    await ada.act(game, {"type": "KICK", "seat": 1})
    await expect(guest.get_by_role("heading", name="You no longer have a seat here")).to_be_visible()


async def finished_boards(host, *others, bot_seat=None):
    game = await host.create("boards", turnSeconds=0, botDelayMs=600_000)
    if bot_seat:
        await host.act(game, {"type": "ADD_BOT", "seat": bot_seat})
    for client in others:
        await client.act(game, {"type": "JOIN"})
        await client.act(game, {"type": "READY"})
    await host.act(game, {"type": "START"})
    for client in (host, *others)[: None if bot_seat else -1]:
        await client.act(game, {"type": "RESIGN"})
    return game


async def test_a_rematch_keeps_the_seats_and_may_start_without_someone(page_of, new_guest):
    ada, grace, joan = [await new_guest(name) for name in ("Ada", "Grace", "Joan")]
    game = await finished_boards(ada, grace, joan, bot_seat=1)
    asker, other = await page_of(grace, "Grace", game), await page_of(ada, "Ada", game)

    await button(asker, "Rematch").click()
    await expect(other.locator(".table-rematch")).to_have_text(says("Grace wants a rematch."))
    await expect(seat(asker, 0)).to_contain_text("held")
    await button(other, "Accept the rematch").click()
    await button(other, "I am ready").click()
    await expect(names(asker)).to_have_text(["Ada", "Bot 2", "Grace", "Joan", "Free", "Free"])
    await expect(button(asker, "Free seat: Joan")).to_be_visible()

    await asker.get_by_role("button", name=says("Start without Joan")).click()
    await expect(names(other)).to_have_text(["Ada", "Bot 2", "Grace"])


async def test_a_rematch_is_declined_and_one_that_closed_is_asked_for_again(page_of, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    game = await finished_boards(ada, grace)
    page = await page_of(grace, "Grace", game)
    first = {"kind": "boards", "id": (await ada.act(game, {"type": "REMATCH"}))["next"]}

    await button(page, "Decline").click()
    await expect(page.locator(".table-rematch")).to_have_text("You declined the rematch.")
    assert (await ada.read(first))["lobby"]["held"] == []
    await ada.act(first, {"type": "LEAVE"})
    await button(page, "Rematch").click()

    await expect(seat(page, 0)).to_contain_text("held")
    assert game_at(page) != first
    await button(page, "Free seat: Ada").click()
    await expect(names(seat(page, 0))).to_have_text("Free")


async def test_a_quick_match_says_what_it_waits_for_and_offers_another_table(page_of, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    theirs = await match(grace, "jackaroo", playerCount=4, turnSeconds=3601)
    own = await match(ada, "jackaroo", turnSeconds=3602)
    page = await page_of(ada, "Ada", own)
    lobby = page.get_by_role("region", name="Lobby")
    await expect(lobby.get_by_role("status")).to_have_text("Waiting for 1 more player.")
    await expect(button(page, "Add a bot")).to_be_visible()
    await expect(page.get_by_label("Invitation link")).to_be_hidden()

    await button(
        lobby.get_by_role("listitem").filter(has_text="1 hour 1 second"), re.compile("Switch")
    ).click()

    await expect(lobby.get_by_role("status")).to_have_text("Waiting for 2 more players.")
    assert game_at(page)["id"] == theirs["id"]
    assert (await ada.read(own))["status"] == "finished"
    for client in (ada, grace):
        await client.act(theirs, {"type": "LEAVE"})


async def test_a_player_who_comes_back_to_a_quick_match_is_matched_again(page_of, new_guest):
    ada, grace, joan = [await new_guest(name) for name in ("Ada", "Grace", "Joan")]
    options = {"startingCash": 4321}
    own = await match(ada, "boards", **options)
    other = await grace.create("boards", public=True, **options)
    page = await page_of(ada, "Ada", own)
    await expect(names(seat(page, 0))).to_have_text("Grace")
    assert game_at(page)["id"] == other["id"]

    # Her seat goes while the page is closed. She is told, and is seated again only when she asks.
    await page.goto("about:blank")
    for client in (ada, grace):
        await client.act(other, {"type": "LEAVE"})
    await match(joan, "boards", **options)
    await page.goto(table_path(other))
    await expect(page.locator(".table-lost")).to_contain_text("You lost your seat")
    await button(page, "Find another match").click()
    await button(page, "I am ready").click()
    await expect(page.get_by_role("timer", name="Time until the game starts")).to_have_text(
        re.compile(r"\d+ s")
    )
    for client in (ada, joan):
        await client.act(game_at(page), {"type": "LEAVE"})


async def test_resigning_says_that_a_bot_plays_on_and_the_others_are_told(page_of, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    game = await ada.create("jackaroo", **PARTNERS)
    await grace.act(game, {"type": "JOIN"})
    for _ in range(2):
        await ada.act(game, {"type": "ADD_BOT"})
    stays, goes = await page_of(ada, "Ada", game), await page_of(grace, "Grace", game)
    await expect(names(seat(stays, 1))).to_have_text("Grace")

    await goes.route("**/exits", lambda route: route.fulfill(body="{"), times=1)
    for consequence, answer in (("may go on without you", "Cancel"), ("A bot plays on", "Resign")):
        await button(goes, "Resign").click()
        await expect(goes.get_by_role("dialog")).to_contain_text(consequence)
        await button(goes.get_by_role("dialog"), answer).click()

    await expect(stays.locator(".toasts")).to_contain_text(says("Grace left the game. A bot plays on"))
    await expect(names(seat(stays, 1))).to_have_text("Bot 2")
    await expect(seat(stays, 1)).to_contain_text(says("bot, since Grace left"))


async def test_the_boards_log_follows_a_rename_and_names_the_bot_that_takes_over(page_of, new_guest):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    game = await ada.create("boards", turnSeconds=0, botDelayMs=600_000)
    await grace.act(game, {"type": "JOIN"})
    await grace.act(game, {"type": "READY"})
    await ada.act(game, {"type": "START"})
    page = await page_of(grace, "Grace", game)
    log = page.get_by_role("log", name="Log", exact=True)
    await expect(log).to_contain_text("Ada is to roll")

    (await ada.request("PATCH", "/api/v1/guests/me", json={"name": "Lovelace"})).ok()
    await expect(log).to_contain_text("Lovelace is to roll")
    await ada.act(game, {"type": "LEAVE"})
    await expect(log).to_contain_text(says("Lovelace leaves, and a bot takes the seat."))
    await expect(log).to_contain_text("Lovelace is to roll")

    await button(page, "Resign").click()
    await expect(page.get_by_role("dialog")).to_contain_text("You lose the game")
    await button(page.get_by_role("dialog"), "Resign").click()
    await expect(page.locator(".table-result h2")).to_have_text(says("Bot 1 wins"))


async def test_the_default_page_offers_a_slow_clock_and_keeps_kick_out_of_the_moves(open_page):
    page = await open_page("/play/jackaroo")
    await page.get_by_label("Time for a turn").select_option("1 hour")
    await button(page, "Invite friends").click()
    await expect(page.locator(".table-options")).to_have_text(
        says("Player count: 2 · Ruleset: quick · 1 hour a turn")
    )
    moves = await page.locator(".play-form > label option").all_text_contents()
    assert moves
    assert "Kick" not in moves
