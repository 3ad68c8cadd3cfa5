"""The property-trading game, played through its page."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.browser.boards_page import BoardsPage, board_of
from tests.e2e.browser.table_page import signed_in, table_path, take_a_seat

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)><b>Quay</b>"


async def imported(client, board):
    return (await client.post("/api/v1/boards/import", board)).ok(201)["boards"][0]["board"]["id"]


@pytest.fixture
def set_up(open_page, new_guest):
    """Starts a game through the form, on somebody else's board."""

    async def start(board, bots=1, **device):
        board_id = await imported(await new_guest("Maker"), board)
        table = BoardsPage(await open_page(f"/boards?board={board_id}", **device))
        await table.start(bots)
        return table

    return start


@pytest.fixture
def sit_at(open_page, new_guest):
    """Opens a game against a bot that was started through the API, which saves loading the form."""

    async def sit(board):
        ada = await new_guest("Ada")
        game = await ada.create("boards", boardId=await imported(ada, board), turnSeconds=0, botDelayMs=0)
        for command in ("ADD_BOT", "START"):
            await ada.act(game, {"type": command})
        table = BoardsPage(await open_page(table_path(game), **signed_in(ada, "Ada")))
        await expect(table.desk).to_be_visible()
        return table

    return sit


async def test_a_player_buys_bids_trades_and_builds_against_a_bot_and_the_log_survives_a_reload(set_up):
    table = await set_up(board_of("Lane"), reduced_motion="no-preference")
    await table.play_until("Buy for $60")
    bought = await table.position_for_sale()
    await expect(table.square(bought).locator(".boards-token")).to_have_text("1")
    await table.press("Buy for $60")
    await expect(table.cash).to_have_text("$1,440")
    await expect(table.square(bought)).to_have_accessible_name(re.compile("owned by Guest"))

    await table.play_until("Decline")
    won = await table.position_for_sale()
    await table.press("Decline")
    await table.desk.get_by_label("Your own bid").fill("777")
    await table.press("Bid")
    await expect(table.log).to_contain_text(f"wins Lane {won} at auction for $777.")

    await table.button("Propose a trade").click()
    await table.button("Send the offer").click()
    await expect(table.dialog.get_by_role("alert")).to_have_text("That trade has nothing in it.")
    await table.dialog.get_by_role("checkbox", name=f"Lane {bought}", exact=True).check()
    await table.dialog.get_by_role("group", name="You get").get_by_label("Cash").fill("5")
    await table.press("Send the offer")
    await expect(table.square(bought)).to_have_accessible_name(re.compile("owned by Bot 2"))
    await expect(table.log).to_contain_text("Bot 2 accepts the offer")

    await table.square(won).click()
    await table.press("Mortgage for $30")
    await expect(table.button("Build a house for $50")).to_have_count(0)
    await table.press("Lift mortgage for $33")
    await table.press("Build a house for $50")
    await expect(table.square(won).locator(".boards-house")).to_have_count(1)

    lines = await table.log.get_by_role("listitem").all_text_contents()
    assert any(line.endswith(f"buys Lane {bought} for $60.") for line in lines)
    await table.page.reload()
    await expect(table.log.locator("li")).to_have_text(lines)


async def test_markup_in_a_boards_titles_stays_text(sit_at):
    table = await sit_at(board_of(MARKUP, name=MARKUP))
    await table.play_until("Buy for $60")
    title = f"{MARKUP} {await table.position_for_sale()}"
    await expect(table.page.locator(".boards-lot h3")).to_have_text(title)
    await table.press("Buy for $60")
    await table.button("Propose a trade").click()
    for part in (table.log, table.estate, table.dialog, table.page.locator(".track-squares")):
        await expect(part).to_contain_text(title)
    await expect(table.page.locator(".track-centre h2")).to_have_text(MARKUP)
    await expect(table.page.locator(".boards-stage").locator("img, b")).to_have_count(0)


async def test_a_card_can_jail_a_player_who_pays_to_leave(sit_at):
    table = await sit_at(board_of("Luck", card={"text": "Caught!", "action": {"type": "send_to_jail"}}))
    await table.press("Roll the dice")
    await expect(table.desk.get_by_role("figure")).to_contain_text("Caught!")
    await table.play_until("Pay the fine of $50")
    await expect(table.desk.get_by_role("status")).to_have_text("You are in jail.")
    await table.press("Pay the fine of $50")
    await expect(table.cash).to_have_text("$1,450")


async def test_a_debt_beyond_all_means_ends_in_bankruptcy(sit_at):
    table = await sit_at(board_of("Luck", card={"text": "Ruin", "action": {"type": "pay", "amount": 9000}}))
    await table.press("Roll the dice")
    await expect(table.desk.get_by_role("status")).to_have_text("You owe the bank $9,000.")
    await table.button("Declare bankruptcy").click()
    await table.dialog.get_by_role("button", name="Declare bankruptcy").click()
    await expect(table.log).to_contain_text(re.compile(r"Bot 2\W wins\."))


async def test_a_friend_answers_a_trade(set_up, open_page):
    host = await set_up(board_of("Lane"), bots=0)
    friend = BoardsPage(await open_page(host.page.url))
    await take_a_seat(friend.page)
    for table, name in ((friend, "I am ready"), (host, "Start game")):
        await table.button(name).click()
    for answer, cash in (("Reject", "$1,500"), ("Accept", "$1,525")):
        await host.button("Propose a trade").click()
        await host.dialog.get_by_role("group", name="You give").get_by_label("Cash").fill("25")
        await host.press("Send the offer")
        await expect(friend.desk).to_contain_text("offers you $25 for nothing.")
        await friend.press(answer)
        await expect(friend.cash).to_have_text(cash)


@pytest.mark.parametrize("length", [4, 41, 625])
async def test_no_two_squares_overlap_and_the_arrow_keys_go_round(sit_at, length):
    table = await sit_at(board_of("Lane", length=length))
    boxes = await table.page.locator(".track-squares > *").evaluate_all(
        "squares => squares.map(square => square.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == length
    for index, one in enumerate(boxes):
        assert min(one["width"], one["height"]) >= 24
        for other in boxes[:index]:
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 1
    await table.square(0).press("ArrowLeft")
    await expect(table.square(length - 1)).to_be_focused()
