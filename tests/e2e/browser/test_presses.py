"""One gesture is one action. The page's clock is stopped, so each gap is exact on any machine."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from playwright.async_api import expect

from parlour_boards.game import Boards
from parlour_engine.testing import InMemoryGame
from tests.e2e.browser import positions
from tests.e2e.browser.slow_line import SlowLine
from tests.e2e.browser.staged_table import StagedTable
from tests.e2e.browser.table_page import button, phone, signed_in, table_path
from tests.harness.boards_game import BROWN, copied, template
from tests.harness.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

SETTLE_MS = 500
# The gap between the taps, and whether the first is answered at once, after the second, or just before it.
TIMINGS = [(60, "at once"), (450, "at once"), (200, "late"), (900, "just before")]
CENTRE = """control => {
    control.scrollIntoView({block: 'nearest'});
    const {x, y, width, height} = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


class Finger:
    """Presses at points on the screen, and so hits whatever is there, as a player does."""

    def __init__(self, page, has_touch=True):
        self.page = page
        self.tap = page.touchscreen.tap if has_touch else page.mouse.click

    async def stop_the_clock(self):
        await self.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))

    async def wait(self, ms):
        await self.page.clock.run_for(ms)

    async def aim(self, control):
        await control.wait_for()
        await self.wait(SETTLE_MS)
        return await control.evaluate(CENTRE)

    async def press(self, control):
        await self.tap(*await self.aim(control))

    async def press_twice(self, control, between, gap=200):
        """`between` waits for what the first press does."""
        point = await self.aim(control)
        await self.tap(*point)
        await between()
        await self.wait(gap)
        await self.tap(*point)

    async def press_twice_and_leave(self, control, gap=200):
        """For a control that leads to another page. Gives the point pressed, and what was posted.

        Nothing is answered until the second tap is done, as the driver hangs on one that meets a navigation.
        """
        posted, has_tapped = [], asyncio.Event()

        async def hold(route):
            if route.request.method == "POST":
                posted.append(route.request.post_data_json)
                await has_tapped.wait()
            await route.continue_()

        await self.page.route("**/api/v1/games/**", hold)
        point = await self.aim(control)
        async with self.page.expect_navigation(wait_until="commit"):
            await self.press_twice(control, partial(until, lambda: posted), gap)
            has_tapped.set()
        return point, posted


@pytest.fixture
def finger_on(open_page):
    async def touch(has_touch=True, **options):
        page = await open_page(None, guarded=True, **(phone() if has_touch else {}), **options)
        finger = Finger(page, has_touch)
        await finger.stop_the_clock()
        return finger

    return touch


def named(name):
    return lambda page: page.get_by_role("button", name=re.compile(f"^{name}")).last


def marked(selector):
    return lambda page: page.locator(selector).first


def lobby(guests=0):
    game = InMemoryGame(Boards()).create("ada", setup=copied(template("classic")))
    for _ in range(guests):
        game.command("ada", "ADD_BOT")
    return game


A_STREET = marked(f".track-square[data-position='{BROWN[0]}']")
# For each command: the position, the controls that lead to it, and the control that sends it.
BOARDS = {
    "ROLL": (positions.boards, [], named("Roll the dice")),
    "BUY": (positions.to_buy, [], named("Buy for")),
    "DECLINE": (positions.to_buy, [], named("Decline")),
    "BID": (positions.to_bid, [], named(r"Bid \$")),
    "PASS": (positions.to_bid, [], named("Pass")),
    "END_TURN": (positions.to_end_the_turn, [], named("End turn")),
    "PAY_FINE": (positions.in_jail, [], named("Pay the fine")),
    "USE_JAIL_CARD": (positions.in_jail, [], named("Use a jail card")),
    "BUILD": (positions.with_a_set, [A_STREET], named("Build")),
    "SELL_HOUSE": (lambda: positions.with_a_set(houses=1), [A_STREET], named("Sell")),
    "MORTGAGE": (positions.with_a_set, [A_STREET], named("Mortgage")),
    "UNMORTGAGE": (lambda: positions.with_a_set(mortgaged=True), [A_STREET], named("Lift")),
    "ACCEPT_TRADE": (lambda: positions.offered_a_trade(positions.boards()), [], named("Accept")),
    "REJECT_TRADE": (lambda: positions.offered_a_trade(positions.boards()), [], named("Reject")),
    "CANCEL_TRADE": (positions.offering_a_trade, [], named("Withdraw")),
    "PROPOSE_TRADE": (
        positions.with_a_set,
        [named("Propose"), marked(".boards-check")],
        named("Send the offer"),
    ),
    "DECLARE_BANKRUPTCY": (lambda: positions.in_debt(houses=5), [named("Declare")], named("Declare")),
}
TABLE = {
    "ADD_BOT": (lobby, [], named("Add a bot")),
    "KICK": (lambda: lobby(guests=2), [], marked("[data-key=remove-1]")),
    "JOIN": (lobby, [], marked("[data-key=sit-1]")),
    "START": (lambda: lobby(guests=1), [], named("Start game")),
    "RESUME": (lambda: positions.timed_out(positions.boards()), [], named("Take my seat back")),
    "RESIGN": (
        positions.boards,
        [marked(".boards-prompt"), named("Players"), named("Resign")],
        marked("dialog[open] .primary"),
    ),
}


def jackaroo(rank, *steps):
    *approach, control = (marked(f"[data-card=card-{rank}]"), *steps)
    return positions.jackaroo, approach, control


async def double_tap_each(finger, path, cases, timings):
    page, table = finger.page, StagedTable(finger.page)
    await table.open(path, cases[0][1][0]())
    for command, (position, approach, control) in cases:
        for gap, answer in timings:
            await table.show(position())
            for step in approach:
                await finger.press(step(page))
            table.held = []
            point = await finger.aim(control(page))
            await finger.tap(*point)
            await until(lambda: table.commands)
            if answer == "at once":
                await table.release()
            await finger.wait(gap - 50)
            if answer == "just before":
                await table.release()
            await finger.wait(50)
            await finger.tap(*point)
            await table.release()
            # A command that waited behind the first has been sent by the time that the page is idle.
            await expect(page.locator("[aria-busy=true]")).to_have_count(0)
            assert [each["type"] for each in table.commands] == [command], (command, gap, answer)
            await page.keyboard.press("Escape")


@pytest.mark.parametrize("cases", [BOARDS, TABLE], ids=["boards", "any table"])
async def test_a_double_tap_sends_one_command(finger_on, cases):
    await double_tap_each(await finger_on(), "/boards", list(cases.items()), TIMINGS)


async def test_a_double_click_sends_one_command(finger_on):
    cases = [(command, BOARDS[command]) for command in ("ROLL", "BUY", "BUILD", "MORTGAGE")]
    await double_tap_each(
        await finger_on(has_touch=False), "/boards", cases, [(200, "at once"), (900, "late")]
    )


async def test_a_double_tap_plays_one_jackaroo_turn(finger_on):
    cases = [
        ("PLAY", jackaroo("10", marked("[data-step=attack]"))),
        ("PLAY", jackaroo("5", marked("[data-step=marble]"), marked("[data-step=target]"))),
        ("PLAY", jackaroo("5", marked("[data-step=marble]"), marked("[data-target]"))),
        ("BURN", jackaroo("5", marked("[data-step=burn]"))),
        ("BURN", (partial(positions.jackaroo, attacker=3), [marked("[data-card]")], named("Discard it"))),
    ]
    await double_tap_each(await finger_on(), "/jackaroo", cases, TIMINGS)


async def test_a_double_tap_makes_one_leg_of_a_seven_and_a_crowded_hole_takes_two_presses(finger_on):
    finger = await finger_on()
    page = finger.page
    table = await StagedTable(page).open("/jackaroo", positions.jackaroo())
    prompt = page.locator(".prompt")

    def says(text):
        return lambda: expect(prompt).to_contain_text(text)

    await finger.press_twice(page.locator("[data-card=card-7]"), says("Choose a marble"))
    await finger.press(page.locator("[data-step=marble]").first)
    await finger.press_twice(page.locator("[data-target]").nth(1), says("Tap that hole again"))
    await finger.press_twice(page.locator("[data-step=target]"), says("5 more to go"))
    await says("5 more to go")()
    assert table.commands == []


async def test_the_buttons_that_a_card_calls_up_work_at_once(finger_on):
    finger = await finger_on()
    table = await StagedTable(finger.page).open("/jackaroo", positions.jackaroo())
    await finger.press(finger.page.locator("[data-card=card-5]"))
    await finger.tap(*await button(finger.page, "Burn it").evaluate(CENTRE))
    await until(lambda: table.commands)


async def test_a_control_that_arrives_under_the_finger_ignores_the_press_but_not_the_next(finger_on):
    finger = await finger_on()
    table = await StagedTable(finger.page).open("/boards", positions.boards())
    await finger.wait(SETTLE_MS)
    positions.offered_a_trade(table.game)
    await table.update()
    await finger.wait(250)
    await finger.tap(*await button(finger.page, "Accept").evaluate(CENTRE))

    # A button that has stayed where it was is not held back by news of other things.
    await finger.tap(*await button(finger.page, "Roll the dice").evaluate(CENTRE))
    await until(lambda: table.commands)
    await table.update()
    await finger.press(button(finger.page, "Accept"))
    await until(lambda: table.commands[1:])
    assert [command["type"] for command in table.commands] == ["ROLL", "ACCEPT_TRADE"]


async def test_a_double_tap_neither_declares_bankruptcy_nor_closes_what_it_opened(finger_on):
    finger = await finger_on()
    page = finger.page
    table = await StagedTable(page).open("/boards", positions.in_debt(houses=5))
    for control in (button(page, "Declare bankruptcy"), A_STREET(page)):
        await finger.press_twice(control, page.get_by_role("dialog").wait_for)
        await table.update()
        await expect(page.get_by_role("dialog")).to_be_visible()
        await page.keyboard.press("Escape")
    assert table.commands == []


async def test_a_held_enter_presses_one_button(stage):
    table = await stage(positions.to_buy())
    await button(table.page, "Buy for $100").focus()
    await table.page.keyboard.down("Enter")
    await expect(button(table.page, "End turn")).to_be_focused()
    await table.page.keyboard.down("Enter")
    await table.update()
    assert table.commands == [{"type": "BUY", "position": 6}]


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("/jackaroo", "Play against bots"),
        ("/boards", "Start the game"),
        ("/play/jackaroo", "Play against bots"),
    ],
)
async def test_a_double_tap_on_a_form_starts_one_game_with_no_clock(finger_on, new_guest, path, label):
    ada = await new_guest("Ada")
    finger = await finger_on(**signed_in(ada, "Ada"))
    page = finger.page
    await page.goto(path)
    await expect(button(page, label)).to_be_enabled()
    point, _ = await finger.press_twice_and_leave(button(page, label), gap=100)
    await finger.wait(100)
    await finger.tap(*point)

    await expect(page.locator(".table-page")).to_have_attribute("data-status", "playing")
    [game] = (await ada.get("/api/v1/me/games")).ok()["games"]
    assert game["options"]["turnSeconds"] == 0


@pytest.mark.parametrize("is_late", [False, True])
async def test_a_guest_double_taps_through_a_game_on_the_page_of_any_game(finger_on, new_guest, is_late):
    ada, grace = await new_guest("Ada"), await new_guest("Grace")
    game = await ada.create("boards", turnSeconds=0)
    finger, line = await finger_on(**signed_in(grace, "Grace")), SlowLine()
    page = finger.page
    await page.route_web_socket("**/api/v1/ws", line.connect)
    await page.goto(f"/play{table_path(game)}")

    async def send(label):
        await button(page, label).wait_for()
        sent = len(line.commands)

        async def is_answered():
            await until(lambda: line.commands[sent:])
            await expect(page.locator("[aria-busy=true]")).to_have_count(0)

        if is_late:
            line.hold()
        await finger.press_twice(
            button(page, label), partial(until, lambda: line.commands[sent:]) if is_late else is_answered
        )
        if is_late:
            line.release()
        await is_answered()

    await send("Take a seat")
    await send("I am ready")
    shown = await ada.act(game, {"type": "START"})
    while shown["view"]["waitingFor"] == 0:
        shown = await ada.act(game, shown["legal"][0])
    await send("Roll")
    await ada.act(game, {"type": "RESIGN"})
    _, posted = await finger.press_twice_and_leave(button(page, "Rematch"))
    await expect(page.locator(".table-page")).to_have_attribute("data-status", "waiting")
    assert [command["type"] for command in line.commands] == ["JOIN", "READY", "ROLL"]
    assert [command["type"] for command in posted] == ["REMATCH", "JOIN"]


async def test_in_minesweeper_a_double_tap_opens_no_cell_behind_a_control_and_fast_play_stays_fast(
    finger_on, new_guest
):
    ada = await new_guest("Ada")
    finger, line = await finger_on(**signed_in(ada, "Ada")), SlowLine()
    page = finger.page
    await page.route_web_socket("**/api/v1/ws", line.connect)
    is_ready = page.locator("#table[aria-busy=false]:not(:has(.pending))").wait_for

    def cell(row, col):
        return page.locator(f'[data-row="{row}"][data-col="{col}"]')

    await page.goto("/")
    await finger.press_twice(button(page, "Play now"), is_ready)
    for gap, is_late in ((60, False), (450, False), (200, True), (900, True)):
        before = page.url
        if is_late:
            line.hold()
        moved_on = partial(expect(page).not_to_have_url, before)
        await finger.press_twice(button(page, "Intermediate"), is_ready if is_late else moved_on, gap)
        if is_late:
            line.release()
        await moved_on()
        await is_ready()
    assert len((await ada.games("minesweeper", mine="true"))["games"]) == 5

    await finger.press(button(page, "Invite friends"))
    await finger.press_twice(button(page, "Close"), is_ready)
    await page.goto("/")
    await finger.press_twice(page.get_by_role("link", name="Resume").first, is_ready)
    await finger.press_twice(button(page, "Restart"), is_ready)
    await finger.press_twice(button(page, "Hint"), page.locator("[data-hint]").wait_for)
    await finger.press(button(page, "Flag mode"))
    await finger.press_twice(cell(0, 0), is_ready)
    # No time at all passes between these.
    for col in (1, 2, 3):
        await finger.tap(*await cell(0, col).evaluate(CENTRE))
    await expect(page.locator("[data-mark=F]")).to_have_count(4)
    assert [command["type"] for command in line.commands] == ["RESTART", "HINT", *["FLAG"] * 4]
