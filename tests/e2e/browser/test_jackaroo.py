"""Jackaroo played through its page, against the whole stack."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.jackaroo_page import JackarooPage
from tests.e2e.browser.table_page import take_a_seat

pytestmark = pytest.mark.asyncio(loop_scope="session")

READ_GAME = """async game => {
    const {api, gamePath} = await import('/static/js/api.js');
    return api('GET', gamePath(game));
}"""
START_WITH_A_QUICK_BOT = """async () => {
    const {startGame} = await import('/static/js/table/start.js');
    startGame('jackaroo', {botDelayMs: 0, turnSeconds: 0}, {bots: 1});
}"""


async def snapshot_of(player):
    return await player.page.evaluate(READ_GAME, player.game)


async def test_two_browsers_play_each_other_and_a_reload_loses_nothing(open_page):
    red = JackarooPage(await open_page("/jackaroo"))
    await red.page.get_by_label("Time for a turn").select_option("No clock")
    await red.button("Invite friends").click()
    link = await red.page.get_by_label("Invitation link").input_value()
    yellow = JackarooPage(await open_page(link, reduced_motion="no-preference"))
    await take_a_seat(yellow.page)
    players = (red, yellow)

    async def play(turns):
        for _ in range(turns):
            mover = players[(await snapshot_of(red))["view"]["currentPlayerIndex"]]
            await mover.take_turn()
            snapshot = await snapshot_of(mover)
            for player in players:
                await player.shows(snapshot)

    for player, own, other in ((red, "red", "yellow"), (yellow, "yellow", "red")):
        await expect(player.cards).to_have_count(4)
        await expect(player.plate(other)).to_contain_text("4 cards")
        assert (await player.plate(own).bounding_box())["y"] > (await player.plate(other).bounding_box())["y"]
    assert set(await red.hand()).isdisjoint(await yellow.hand())

    await play(3)
    hand, snapshot = await yellow.hand(), await snapshot_of(yellow)
    await yellow.page.reload()
    await yellow.shows(snapshot)
    assert await yellow.hand() == hand
    await play(3)


async def test_a_game_against_a_bot_is_played_to_its_winner_and_then_again(open_page):
    player = JackarooPage(await open_page("/jackaroo"))
    await player.page.evaluate(START_WITH_A_QUICK_BOT)
    await player.page.wait_for_url(re.compile("game="))
    async with asyncio.timeout(120):
        await player.play_to_the_end()

    ended = await snapshot_of(player)
    assert ended["result"]["reason"] == "home"
    await player.shows(ended)
    headline = "You win" if ended["result"]["winners"] == [0] else ended["seats"][1]["name"]
    await expect(player.page.get_by_role("region", name="Result")).to_contain_text(headline)

    await player.button("Rematch").click()
    await expect(player.table).to_have_attribute("data-status", "playing")
    assert player.game["id"] != ended["id"]
    await expect(player.cards).to_have_count(4)
    assert "HOME" not in (await player.marbles()).values()
