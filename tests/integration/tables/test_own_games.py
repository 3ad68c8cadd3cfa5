"""A player's own games, names and records, across the services."""

import asyncio

import pytest

from tests.harness.moves import RESTART, mines_of
from tests.harness.playing import caught_up, duel, sweep
from tests.harness.waiting import until


def click(type, cell, cols=9, **fields):
    return {"type": type, "row": cell // cols, "col": cell % cols, **fields}


async def renamed(player, name):
    return player.holding(
        (await player.request("PATCH", "/api/v1/guests/me", json={"name": name})).ok()["token"]
    )


async def test_my_games_are_the_unfinished_ones_with_those_that_wait_for_me_first(player, stranger, visitor):
    mine, theirs = await duel(player, stranger), await duel(stranger, player)
    await player.act(await duel(player, stranger), {"type": "RESIGN"})
    lobby = await player.create("boards")
    begun = await player.act(await player.create("minesweeper", level="expert"), click("FLAG", 0))
    untouched = await player.create("minesweeper")

    answer = (await player.get("/api/v1/me/games")).ok()

    assert answer.keys() == {"games"}
    assert [(it["id"], it["yourTurn"], it["untouched"]) for it in answer["games"]] == [
        (mine["id"], True, False),
        *((it["id"], False, False) for it in (begun, lobby, theirs)),
        (untouched["id"], False, True),
    ]
    listed = (await stranger.games("jackaroo", mine="true"))["games"]
    assert [game["yourTurn"] for game in listed] == [False, True, False]
    assert (await visitor.get("/api/v1/me/games")).refusal == (401, "UNAUTHORIZED")


async def test_a_new_name_reaches_running_games_and_an_older_token_does_not_undo_it(player, stranger):
    game = await duel(player, stranger)
    socket = await stranger.watch(game)
    between = await renamed(player, "Augusta")
    await renamed(between, "Countess")

    for older in (player, between):
        await older.act(game, {"type": "CHAT", "text": "Hello"})

    last = await stranger.act(game, {"type": "CHAT", "text": "Hello"})
    assert (await socket.reaches(last))["seats"][0]["name"] == "Countess"
    events = (await stranger.events(game))["events"]
    assert [it["data"]["name"] for it in events if it["type"] == "SeatRenamed"] == ["Augusta", "Countess"]


async def test_a_later_win_on_a_board_that_had_ended_is_ranked_under_the_new_name(player, analyst):
    game = await sweep(player, analyst, lose=True)
    countess = await renamed(player, "Countess")
    await countess.act(game, RESTART)

    async def has_the_name():
        return (await countess.read(game))["seats"][0]["name"] == "Countess"

    await until(has_the_name)
    await countess.act(game, click("REVEAL", 0))
    for cell in sorted({*range(81)} - {*await mines_of(analyst, game["id"])}):
        await countess.act(game, click("REVEAL", cell))
    await caught_up(analyst, "minesweeper")

    entries = (await player.get("/api/v1/leaderboards/minesweeper/beginner", limit=100)).ok()["entries"]
    assert [it["name"] for it in entries if it["playerId"] == player.player_id] == ["Countess"]


@pytest.mark.parametrize(
    "name", ["\u3164", "\u200b", "\u200b \u2060", "\u2800", "\ufe0f", "\uffa0\u00ad", "\u0301"]
)
async def test_a_name_with_nothing_to_see_is_refused(player, name):
    for method, path in (("POST", "/api/v1/guests"), ("PATCH", "/api/v1/guests/me")):
        answer = await player.request(method, path, json={"name": name})
        assert (answer.refusal, "seen" in answer.text) == ((400, "VALIDATION_ERROR"), True)


async def test_a_name_in_any_script_may_have_joiners_and_marks(visitor):
    for name in (
        "\U0001f469\u200d\U0001f4bb",
        "\u0645\u06cc\u200c\u0631\u0648\u0645",
        "e\u0301",
        "\U0001fae8",
        ".",
    ):
        assert (await visitor.post("/api/v1/guests", {"name": name})).ok(201)["name"] == name


@pytest.mark.parametrize(("first_click", "played"), [("safe", 6), ("any", 5)])
async def test_two_wins_and_three_rounds_cut_short_are_five_played(player, analyst, first_click, played):
    """And a sixth that is under way, where an event marks its beginning. Rounds with only a flag are none."""
    # With two safe cells of nine, each has a mine beside it, so no click opens both.
    game = await player.create("minesweeper", rows=3, cols=3, mines=7, firstClick=first_click)
    for opened in (2, 1, 0, 1, 2, 1, 1):
        await player.act(game, RESTART)
        if not opened:
            await player.act(game, click("FLAG", 0))
            continue
        if first_click == "safe":
            await player.act(game, click("REVEAL", 0))
        for cell in sorted({*range(9)} - {*await mines_of(analyst, game["id"])})[:opened]:
            await player.act(game, click("REVEAL", cell, cols=3))
    await caught_up(analyst, "minesweeper")

    record = (await player.get("/api/v1/players/me/record")).ok()["games"]["minesweeper"]
    assert record == {"played": played, "won": 2}


async def test_two_who_flag_one_cell_at_once_leave_a_flag_and_a_late_click_misses_the_new_round(
    player, stranger, stack
):
    game = await stranger.act(
        await player.create("minesweeper", level="beginner", coop=True), {"type": "JOIN"}
    )
    near, far = await player.watch(game), await stranger.at(stack.gateway_urls[1]).watch(game)

    flags = await asyncio.gather(
        *(it.act(game, click("FLAG", 0, flagged=True, round=1)) for it in (near, far))
    )
    await near.act(game, RESTART)
    late = await far.act(game, click("REVEAL", 40, round=1))

    assert [it["view"]["cells"][0][0] for it in flags] == ["F", "F"]
    assert (late["view"]["round"], {*"".join(late["view"]["cells"])}) == (2, {"#"})
