"""Two players on one Minesweeper board, and commands that reach the server late."""

import json

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.e2e.browser.slow_line import SlowLine
from tests.e2e.browser.table_page import signed_in

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<b>Ada</b>"
UNOPENED = ["#" * 16] * 16


@pytest_asyncio.fixture(loop_scope="session")
async def seat(visitor, new_guest):
    """Seats a player at the test's co-op board, on a page whose `line` can be held."""
    board = None

    async def sit(name):
        nonlocal board
        player = await new_guest(name)
        board = board or await player.create("minesweeper", level="intermediate", coop=True)
        await player.act(board, {"type": "JOIN"})
        game = await visitor(**signed_in(player, name))
        game.player, game.line = player, SlowLine()
        await game.page.route_web_socket("**/api/v1/ws", game.line.connect)
        await game.open(f"/minesweeper?game={board['id']}")
        await expect(game.page.locator("#players")).to_contain_text(name)
        return game

    return sit


async def restart(game):
    await game.button("Restart").click()
    await game.page.get_by_role("dialog").get_by_role("button", name="Restart").click()


async def answered(game):
    """Waits until every earlier command has been answered, by sending one behind them."""
    await game.click((15, 15), "right")
    await game.shows((15, 15), "F")
    await game.click((15, 15), "right")


async def test_two_players_who_flag_one_cell_at_once_leave_a_flag(seat):
    ada, grace = await seat("Ada"), await seat("Grace")
    grace.line.hold()
    await grace.cell((2, 3)).click(button="right")
    await ada.click((2, 3), "right")

    grace.line.release()

    await grace.settled()
    assert (await grace.board())[2][3] == (await ada.board_on_server())[2][3] == "F"


async def test_two_right_clicks_on_a_slow_line_set_a_flag_and_remove_it(seat):
    ada = await seat("Ada")
    ada.line.hold()
    for _ in range(2):
        await ada.cell((2, 3)).click(button="right")

    ada.line.release()

    await ada.settled()
    view = await ada.view_on_server()
    assert (view["cells"], view["stats"]["clicks"]) == (UNOPENED, 2)


async def test_clicks_made_before_a_restart_leave_the_new_board_alone(seat):
    ada, grace = await seat("Ada"), await seat("Grace")
    await ada.click((0, 0), "right")
    await grace.shows((0, 0), "F")
    grace.line.hold()
    await grace.cell((8, 8)).click()
    # These two wait in the page's queue, and are sent only after it has heard of the restart.
    await grace.cell((1, 1)).click(button="right")
    await restart(grace)
    await restart(ada)
    await ada.shows((0, 0), "#")

    grace.line.release()

    await grace.shows((0, 0), "#")
    await answered(grace)
    view = await ada.view_on_server()
    assert (view["cells"], view["round"]) == (UNOPENED, 2)


async def test_a_restart_asks_first_and_everyone_is_told_who_did_it(seat):
    ada, grace = await seat(MARKUP), await seat("Grace")
    await ada.click((8, 8))
    await ada.button("Restart").click()
    await ada.button("Cancel").click()
    await ada.click((8, 8), "right")
    assert [command["type"] for command in ada.line.commands] == ["REVEAL"]

    await restart(ada)
    await expect(ada.toast).to_have_text("You started a new round.")
    await expect(grace.toast).to_have_text(f"\u2068{MARKUP}\u2069 started a new round.")

    # An untouched round is restarted unasked. An update with no events is what a reconnection gives.
    ada.line.alter = lambda frame: json.dumps(json.loads(frame) | {"events": []})
    (await grace.player.request("PATCH", "/api/v1/guests/me", json={"name": "Hopper"})).ok()
    await expect(ada.page.locator("#players")).to_contain_text("Hopper")
    await grace.button("Restart").click()
    await expect(ada.toast.last).to_contain_text("Hopper")


async def test_a_level_or_a_variant_asks_before_leaving_co_op(seat):
    ada = await seat("Ada")
    shared = ada.id
    await ada.page.get_by_label("No guessing").click()
    await ada.button("Cancel").click()
    await expect(ada.page.get_by_label("No guessing")).not_to_be_checked()
    assert ada.id == shared

    await ada.button("Beginner").click()
    await ada.button("Play alone").click()
    await ada.has_size(9, 9)


async def test_a_server_whose_view_has_no_round_is_sent_neither_new_field(seat):
    ada = await seat("Ada")

    def without_round(frame):
        message = json.loads(frame)
        if snapshot := message.get("snapshot"):
            del snapshot["view"]["round"]
        return json.dumps(message)

    ada.line.alter = without_round
    await ada.open()
    await ada.click((2, 3), "right")
    assert ada.line.commands == [{"type": "FLAG", "row": 2, "col": 3}]


async def test_a_name_saved_in_another_tab_reaches_a_finished_board_that_is_played_again(game, stack):
    await game.choose_custom(3, 4, 3)
    await game.has_size(3, 4)
    await game.click((1, 1))
    await expect(game.verdict).to_contain_text("Field cleared!")
    home = await game.page.context.new_page()
    await home.goto(stack.url)
    await home.get_by_label("Your name").fill("Renamed")
    await home.keyboard.press("Enter")
    await expect(game.page.locator(".player")).to_have_text("Renamed")

    await game.button("Play again").click()

    await game.shows((1, 1), "#")
    assert (await game.snapshot_on_server())["seats"][0]["name"] == "Renamed"
