import json
import uuid

import psutil
import pytest
from playwright.async_api import expect

from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Line:
    """Sits between the page and the real gateway. `alter` rewrites what comes back; None loses it."""

    def __init__(self):
        self.alter = lambda frame: frame

    def connect(self, page_end):
        def pass_on(frame):
            if (altered := self.alter(frame)) is not None:
                page_end.send(altered)

        page_end.connect_to_server().on_message(pass_on)

    def mend(self):
        self.alter = lambda frame: frame


async def on_a_bad_line(visitor):
    game, line = await visitor(), Line()
    await game.page.route_web_socket("**/api/v1/ws", line.connect)
    await game.open()
    return game, line


@pytest.mark.parametrize("missing", [str(uuid.UUID(int=7)), "not.an*id"])
async def test_a_game_that_no_longer_exists_starts_a_fresh_one(visitor, missing):
    game = await visitor()
    await game.open(f"/minesweeper?game={missing}")
    await expect(game.toast).to_contain_text("no longer exists")
    assert game.id != missing
    await game.click((4, 4))
    await game.shows((4, 4), "0")


async def test_a_refused_token_is_replaced_by_a_new_guest(game):
    await game.page.evaluate("""localStorage['parlour.guest'] = '{"playerId":"p","name":"O","token":"x"}'""")
    await game.open()
    await expect(game.toast.filter(has_text="you go on as a new one")).to_be_visible()
    await game.click((4, 4))
    await game.shows((4, 4), "0")


@pytest.mark.parametrize(
    "garble",
    [lambda frame: frame[:-9], lambda frame: frame.replace("F#", "F")],
    ids=["broken JSON", "a short row"],
)
async def test_an_unreadable_answer_is_logged_and_changes_nothing(visitor, garble):
    game, line = await on_a_bad_line(visitor)
    before = await game.board()
    line.alter = garble

    async with game.page.expect_console_message(lambda logged: "unreadable answer" in logged.text):
        await game.cell((0, 0)).click(button="right")

    assert await game.board() == before


async def test_a_lost_answer_offers_a_retry_that_does_not_repeat_the_move(visitor):
    game, line = await on_a_bad_line(visitor)
    await game.click((0, 0), "right")
    before = await game.board()
    line.alter = lambda frame: None

    await game.cell((0, 1)).click(button="right")
    await expect(game.toast).to_contain_text("not answering")
    assert await game.board() == before

    line.mend()
    await game.button("Retry now").click()
    await game.settled()
    await expect(game.toast).to_have_count(0)
    assert (await game.board())[0] == (await game.board_on_server())[0] == "FF#######"


async def test_an_unknown_outcome_is_retried_unasked_and_counts_once(visitor):
    game, line = await on_a_bad_line(visitor)

    def doubt_once(frame):
        message = json.loads(frame)
        if message["type"] != "RESULT":
            return None
        line.mend()
        return json.dumps({"type": "ERROR", "ref": message["ref"], "code": "UNAVAILABLE", "message": "Busy."})

    line.alter = doubt_once
    await game.click((0, 0), "right")
    assert (await game.board())[0] == (await game.board_on_server())[0] == "F########"


@pytest.mark.parametrize("told_by", ["a command", "a subscription"])
async def test_a_new_subscription_is_believed_even_when_its_version_is_lower(visitor, told_by):
    game, line = await on_a_bad_line(visitor)

    def from_a_lost_future(frame):
        message = json.loads(frame)
        if snapshot := message.get("snapshot"):
            snapshot["version"] += 100
            snapshot["view"]["cells"][8] = "F" * 9
        return json.dumps(message)

    line.alter = from_a_lost_future
    await (game.click((0, 0), "right") if told_by == "a command" else game.open())
    await game.shows((8, 8), "F")

    line.mend()
    await game.page.evaluate("dispatchEvent(new Event('online'))")
    await game.shows((8, 8), "#")


async def test_a_page_is_sent_patches_and_resumes_where_it_was(visitor):
    game, line = await on_a_bad_line(visitor)
    frames = []
    line.alter = lambda frame: frames.append(json.loads(frame))

    await game.cell((0, 0)).click(button="right")
    await until(lambda: len(frames) == 2)
    line.alter = lambda frame: frames.append(json.loads(frame)) or frame
    await game.page.evaluate("dispatchEvent(new Event('online'))")
    await game.settled()

    update, _, _, resumed, *_ = frames
    assert "patch" in update
    assert resumed["events"][1:] == update["events"]
    await game.shows((0, 0), "F")


async def test_the_page_recovers_by_itself_from_a_killed_gateway(breakable_stack, visitor):
    stack = breakable_stack
    game = await visitor(on=stack)
    await game.open()
    await game.click((0, 0), "right")

    # Holding the launcher still keeps the gateway dead until the page has been looked at.
    launcher, gateway = psutil.Process(stack.process.pid), psutil.Process(stack.pids("gateway")[0])
    launcher.suspend()
    try:
        gateway.kill()
        await expect(game.banner).to_have_text("Reconnecting…")
        await game.cell((0, 1)).click(button="right")
        assert (await game.board())[0] == "F########"
    finally:
        launcher.resume()

    await game.settled()
    await expect(game.banner).to_be_empty()
    assert (await game.board())[0] == (await game.board_on_server())[0] == "FF#######"
    # Chromium itself reports each failed attempt to connect, and no page can prevent that.
    game.errors = [error for error in game.errors if not error.startswith("WebSocket connection to")]
