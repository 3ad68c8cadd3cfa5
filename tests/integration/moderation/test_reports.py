"""Reporting, and reading and closing reports, through a gateway."""

import asyncio

from parlour_client import Client
from parlour_protocol.moderation import MAX_OPEN_REPORTS, MAX_REASON_LENGTH
from tests.harness.moderating import (
    ADMIN,
    ban,
    new_moderator,
    pages,
    private_game,
    report,
    reports_about,
    say,
    unique,
)
from tests.harness.servers import query


async def test_a_report_keeps_the_text_and_names_its_author(stack, moderator, player, stranger):
    game = await private_game(player, stranger)
    line = await say(stranger, game, "an insult")
    board = (await stranger.post("/api/v1/boards", {"name": "A slur", "template": "classic"})).ok(201)
    async with Client(stack.url, player.token) as client:
        await client.reports.chat("jackaroo", game["id"].lower(), line["version"], "The line")
        await client.reports.name("jackaroo", game["id"], 1, "The name")
        await client.reports.board(board["board"]["id"], "The board")
        assert (await client.export()).reports_made[0].reason == "The line"
    await stranger.request("PATCH", "/api/v1/guests/me", json={"name": "Angel"})
    await stranger.request("DELETE", f"/api/v1/boards/{board['board']['id']}")

    of_board, of_name, of_line = await reports_about(moderator, stranger)
    assert (of_line["subject"], of_line["name"], of_line["text"]) == (line, "Grace", "an insult")
    assert (of_line["reporterId"], of_line["reason"]) == (player.player_id, "The line")
    assert of_name["text"] == "Grace"
    assert of_board["text"].startswith("A slur | ")
    assert all(card["text"] in of_board["text"] for cards in board["decks"].values() for card in cards)

    close = f"{ADMIN}/reports/{of_line['id']}/close"
    closed = (await moderator.post(close, {"note": "Warned"})).ok()
    assert (closed["status"], closed["closedBy"], closed["note"]) == ("closed", moderator.player_id, "Warned")
    assert (await moderator.post(close, {"note": "Again"})).ok() == closed
    assert await reports_about(moderator, stranger, status="closed") == [closed]
    assert await reports_about(moderator, stranger) == [of_board, of_name]
    assert (await report(player, line)).ok() == {"id": closed["id"], "status": "closed", "repeat": True}


async def test_a_seat_that_changed_hands_is_reported_as_it_was_seen(admin, visitor, player, stranger):
    game = await player.create("boards")
    seen = await stranger.act(game, {"type": "JOIN"})
    await stranger.act(game, {"type": "LEAVE"})
    await (await visitor.guest()).act(game, {"type": "JOIN"})
    subject = {"type": "name", "kind": "boards", "game": game["id"], "seat": 1, "version": seen["version"]}
    (await report(player, subject)).ok(201)
    assert [each["text"] for each in await reports_about(admin, stranger)] == ["Grace"]


async def test_only_what_can_be_seen_is_reported(admin, visitor, player, stranger):
    game = await private_game(player, stranger)
    line, removed = await say(stranger, game, "one"), await say(stranger, game, "two")
    await say(stranger, game, "three")
    await admin.request("DELETE", f"{ADMIN}/games/jackaroo/{game['id']}/chat/{removed['version']}")
    name, outsider = (
        {"type": "name", "kind": "jackaroo", "game": game["id"], "seat": 1},
        await visitor.guest(),
    )
    for reporter, subject, refusal in (
        (outsider, line, (403, "FORBIDDEN")),
        (outsider, name, (403, "FORBIDDEN")),
        (player, removed, (404, "NOT_FOUND")),
        (player, line | {"version": 1}, (404, "NOT_FOUND")),
        (player, line | {"kind": "chess"}, (404, "NOT_FOUND")),
        (player, name | {"seat": 3}, (404, "NOT_FOUND")),
        (player, {"type": "leader", "level": "expert", "game": "none"}, (404, "NOT_FOUND")),
        (player, {"type": "board", "board": 10**12}, (404, "BOARD_NOT_FOUND")),
        (player, line | {"playerId": outsider.player_id}, (400, "VALIDATION_ERROR")),
    ):
        assert (await report(reporter, subject)).refusal == refusal, subject
    for reason in (" ", "x" * (MAX_REASON_LENGTH + 1)):
        assert (await report(player, line, reason)).refusal == (400, "VALIDATION_ERROR")
    assert await reports_about(admin, stranger) == []


async def test_reports_do_not_pile_up(admin, player, stranger):
    game = await private_game(player, stranger)
    first, *others, last = [await say(stranger, game, "spam") for _ in range(MAX_OPEN_REPORTS + 1)]
    repeats = await asyncio.gather(*(report(player, first) for _ in range(4)))
    assert sorted(answer.status for answer in repeats) == [200, 200, 200, 201]
    for line in others:
        (await report(player, line)).ok(201)
    assert (await report(player, last)).refusal == (429, "RATE_LIMITED")
    listed = await pages(admin, f"{ADMIN}/reports", "reports", player=stranger.player_id, limit=30)
    assert [*map(len, listed)] == [30, MAX_OPEN_REPORTS - 30]

    (await admin.post(f"{ADMIN}/reports/{repeats[0].json['id']}/close", {})).ok()
    (await report(player, last)).ok(201)


async def test_erasure_leaves_no_word_by_or_about_a_player(stack, admin, visitor, player):
    """The erased player has been reported, has reported, has been banned and has moderated."""
    word, kept = unique("word"), unique("kept")
    erased, bystander = await new_moderator(admin), await visitor.guest()
    game = await private_game(player, erased)
    theirs, others = await say(erased, game, word), await say(player, game, kept)
    about = (await report(player, theirs, f"They said {word}")).ok(201)["id"]
    made = (await report(erased, others, word)).ok(201)["id"]
    closed = (await report(player, others, kept)).ok(201)["id"]
    (await erased.post(f"{ADMIN}/reports/{closed}/close", {"note": word})).ok()
    (await admin.post(f"{ADMIN}/reports/{made}/close", {"note": word})).ok()
    (await ban(erased, bystander, reason=word)).ok()
    (await ban(admin, erased, reason=word)).ok()

    assert (await admin.request("DELETE", f"{ADMIN}/players/{erased.player_id}")).status == 202
    (await admin.post(f"{ADMIN}/reports/{about}/close", {"note": word})).ok()
    assert (await ban(admin, erased, reason=word)).refusal == (404, "NOT_FOUND")
    assert (await report(player, theirs, word)).refusal == (404, "NOT_FOUND")

    for table in ("reports", "audit", "players"):
        sql = f"SELECT count(*) FROM players.{table} row WHERE row::text LIKE '%{word}%'"
        assert query(stack.database_url, sql) == 0, table
    left = await reports_about(admin, player, status="all")
    assert [(each["text"], each["reason"]) for each in left] == [(kept, kept), (kept, "")]
