import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.minesweeper_page import cells_marked

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_hints_alone_clear_a_no_guess_field_and_the_result_has_its_3bv(game):
    await game.choose_custom(5, 5, 5)
    await game.has_size(5, 5)
    async with game.page.expect_navigation():
        await game.page.get_by_label("No guessing").check()
    await game.page.reload()
    await expect(game.page.get_by_label("No guessing")).to_be_checked()

    await game.cell((0, 0)).focus()
    while len(cells_marked(await game.board(), "#")) > 5:
        await game.page.keyboard.press("h")
        await expect(game.page.locator("[data-hint=safe]")).to_be_focused()
        hint = (await game.view_on_server())["hint"]
        assert await game.hinted("proof") == {(cell["row"], cell["col"]) for cell in hint["because"]}
        await expect(game.page.locator(".hint-note")).to_contain_text(hint["reason"])
        await game.page.keyboard.press("Enter")
        await game.settled()
        assert not await game.hinted("safe")

    stats = (await game.view_on_server())["stats"]
    await expect(game.verdict).to_contain_text(re.compile("Field cleared!.*with hints"))
    await expect(game.page.locator(".results dd").first).to_have_text(str(stats["bbbv"]))


async def test_with_no_safe_cell_a_hint_shows_the_odds(game):
    # The opening leaves one column, whose two cells look alike.
    await game.choose_custom(2, 4, 1)
    await game.has_size(2, 4)
    await game.click((0, 1))
    await game.button("Hint").click()
    await expect(game.page.locator("[data-odds='50']")).to_have_count(2)
    await expect(game.page.locator("[data-hint=gamble]")).to_have_accessible_name(
        re.compile("least risky, 50% chance of a mine")
    )


async def test_one_link_asks_for_a_name_and_joins_and_the_other_only_watches(game, visitor):
    await game.button("Invite friends").click()
    await game.button("Start a co-op game").click()
    await expect(game.page.get_by_role("textbox", name="Link to play")).to_be_visible()
    friend, spectator = await visitor(), await visitor()
    for guest, label in ((friend, "Link to play"), (spectator, "Link to watch")):
        await guest.page.goto(await game.page.get_by_role("textbox", name=label).input_value())
    await friend.page.get_by_label("Your name").fill("Newcomer")
    await friend.button("Use this name").click()
    await friend.settled()
    await spectator.settled()

    await spectator.click((1, 1), "right")
    await friend.click((0, 0), "right")

    await game.shows((0, 0), "F")
    await spectator.shows((0, 0), "F")
    assert spectator.commands == []
    await expect(game.page.locator("#players li")).to_have_text([re.compile("you"), "Newcomer"])
    await expect(spectator.button("Join in")).to_be_hidden()
    await spectator.open(f"/minesweeper?game={game.id}")
    await spectator.button("Join in").click()
    await spectator.button("Skip").click()
    await expect(game.page.locator("#players li")).to_have_count(3)


async def test_the_replay_link_shows_the_game_read_only(game):
    await game.click((4, 4))
    board = await game.board()
    await game.page.get_by_role("link", name="Replay").click()
    await game.has_size(9, 9)
    await game.page.get_by_role("slider").press("End")
    await game.shows((4, 4), "0")
    assert await game.board() == board
    await expect(game.page.get_by_role("grid")).to_have_attribute("aria-readonly", "true")
    await game.page.get_by_role("slider").press("Home")
    await game.shows((4, 4), "#")
