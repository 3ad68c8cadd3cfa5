"""The replay viewer, for every game."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.minesweeper_page import READ_BOARD
from tests.e2e.browser.table_page import button, excuse, replay_path, shows, signed_in, table_path

pytestmark = pytest.mark.asyncio(loop_scope="session")

TOLD = {
    "jackaroo": r"Ada\W+(plays|burns) the \w+ of \w+\.",
    "boards": r"Ada\W+rolls \d and \d(, a double)?\.",
}


def current_step(page):
    return page.locator(".replay-steps [aria-current]")


async def expect_fairness(page, fairness, outcome):
    await expect(page.locator(".seed-hash")).to_have_text(fairness["seedHash"])
    await expect(page.locator(".seed")).to_have_text(fairness["seed"] or "Secret")
    await expect(page.locator(".replay-check")).to_have_attribute("data-outcome", outcome)


async def cleared_field(player, **options):
    """With one safe cell, the first click wins."""
    game = await player.create("minesweeper", rows=2, cols=2, mines=3, firstClick="safe", **options)
    return await player.act(game, {"type": "REVEAL", "row": 0, "col": 0})


@pytest.mark.parametrize("kind", TOLD)
async def test_a_multiplayer_replay_steps_by_command_and_plays_to_the_end(open_page, new_guest, kind):
    players = [await new_guest("Ada"), await new_guest("Grace")]
    game = await players[0].create(kind, turnSeconds=0)
    moments = [await players[1].act(game, {"type": "JOIN"})]
    if kind == "boards":
        await players[1].act(game, {"type": "READY"})
        moments = [await players[0].act(game, {"type": "START"})]
    while len(moments) < 7:
        for player in players:
            if legal := (await player.read(game))["legal"]:
                moments.append(await player.act(game, legal[0]))
    ended = await players[1].act(game, {"type": "RESIGN"})

    page = await open_page(replay_path(game))
    await shows(page, moments[0])
    opening = await page.locator(".table-stage").aria_snapshot()
    await expect_fairness(page, ended["fairness"], "matches")

    await button(page, "Next step").click()
    await shows(page, moments[1])
    await expect(current_step(page)).to_contain_text(re.compile(TOLD[kind]))

    await page.get_by_label("Speed").select_option("8")
    await button(page, "Play").click()
    await shows(page, ended)
    await expect(current_step(page)).to_contain_text(re.compile(r"Ada\W+wins\."))
    await expect(button(page, "Play")).to_be_visible()
    assert await page.locator(".table-stage").aria_snapshot() != opening

    await page.locator(".replay-steps").get_by_text("Play begins.").click()
    await shows(page, moments[0])
    assert await page.locator(".table-stage").aria_snapshot() == opening


async def test_a_minesweeper_replay_shows_each_field_and_each_rounds_own_seed(open_page, new_guest):
    ada = await new_guest("Ada")
    won = await cleared_field(ada, revealOnEnd=True)
    restarted = await ada.act(won, {"type": "RESTART"})
    flagged = await ada.act(won, {"type": "FLAG", "row": 1, "col": 0})
    page = await open_page(replay_path(won), **signed_in(ada, "Ada"))

    await page.get_by_role("slider").press("End")
    await expect(current_step(page)).to_contain_text("flags row 2, column 1")
    for moment, outcome in ((flagged, "secret"), (restarted, "secret"), (won, "matches")):
        await shows(page, moment)
        assert await page.evaluate(READ_BOARD) == moment["view"]["cells"]
        await expect_fairness(page, moment["fairness"], outcome)
        if moment is not won:
            await page.keyboard.press("ArrowLeft")

    await expect(page).to_have_url(re.compile(f"version={won['version']}$"))
    await page.reload()
    await shows(page, won)


async def test_a_seed_that_does_not_match_its_hash_is_called_out(open_page, new_guest):
    won = await cleared_field(await new_guest("Ada"), revealOnEnd=True, allowSpectators=True)
    forged = won["fairness"] | {"seed": "00" * 32}

    async def forge(route):
        answer = await route.fetch()
        body = (await answer.text()).replace(won["fairness"]["seed"], forged["seed"])
        await route.fulfill(response=answer, body=body)

    page = await open_page(None)
    await page.route("**/events?*", forge)
    await page.goto(replay_path(won))
    await expect_fairness(page, forged, "differs")


async def test_a_private_or_missing_game_has_no_replay(open_page, new_guest):
    page = await open_page(replay_path(await cleared_field(await new_guest("Ada"))))
    await expect(page.get_by_role("heading", name="This game is private")).to_be_visible()
    for path in ("/replay?kind=boards&game=nothing", "/replay?kind=../api&game=x", "/replay"):
        await page.goto(path)
        await expect(page.get_by_role("heading", name="No such game")).to_be_visible()
    excuse(page, "Failed to load resource: the server responded with a status of 40")


async def test_the_controls_hold_still_and_the_arrows_work_after_any_click(open_page, new_guest):
    ada = await new_guest("Ada")
    game = await ada.create("minesweeper", level="expert")
    hinted = await ada.act(game, {"type": "HINT"})
    flagged = await ada.act(game, {"type": "FLAG", "row": 0, "col": 0})
    page = await open_page(replay_path(game), **signed_in(ada, "Ada"))
    await shows(page, game)
    place = await button(page, "Next step").bounding_box()
    await button(page, "Next step").click()
    await shows(page, hinted)
    assert await button(page, "Next step").bounding_box() == place

    for clicked in (button(page, "Previous step"), page.locator(".cell").first, current_step(page)):
        await clicked.click()
        for key, moment in (("ArrowRight", flagged), ("ArrowLeft", hinted)):
            for _ in range(2 if key == "ArrowRight" else 1):
                await page.keyboard.press(key)
            await shows(page, moment)


async def test_a_step_that_cannot_be_loaded_leaves_the_slider_on_the_step_shown(open_page, new_guest):
    ada = await new_guest("Ada")
    page = await open_page(replay_path(await cleared_field(ada)), **signed_in(ada, "Ada"))
    await expect(page.locator(".replay-place")).to_have_text("1 of 2")
    await page.route("**/*?version=*", lambda route: route.fulfill(status=500))

    await button(page, "Last step").click()

    await expect(page.locator(".toast")).to_be_visible()
    await expect(page.get_by_role("slider")).to_have_value("0")
    await expect(page.locator(".replay-place")).to_have_text("1 of 2")
    excuse(page, "Failed to load resource")


async def test_a_result_links_to_its_round_and_the_picker_finds_the_others(open_page, new_guest):
    ada = await new_guest("Ada")
    won = await cleared_field(ada)
    page = await open_page(table_path(won), **signed_in(ada, "Ada"))
    await button(page, "Play again").click()
    await expect(page.locator(".verdict")).to_contain_text("Open any cell")
    flagged = await ada.act(won, {"type": "FLAG", "row": 1, "col": 0})

    await page.get_by_role("link", name="Round 1: won in 0.0 s").click()

    await shows(page, won)
    picker = page.get_by_label("Round", exact=True)
    await picker.select_option("Round 2: unfinished")
    await shows(page, flagged)
    await button(page, "To its start").click()
    await expect(current_step(page)).to_contain_text("starts a new round")
    await button(page, "Previous step").click()
    await expect(picker).to_have_value("Round 1: won in 0.0 s")
