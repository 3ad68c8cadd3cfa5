"""A moderator's routes for games and boards, through a gateway."""

from tests.harness.api import game_path
from tests.harness.moderating import ADMIN, deeds, pages, private_game, say, unique


async def test_a_moderator_finds_reads_cleans_and_ends_a_private_game(moderator, player, stranger):
    older, game = await private_game(player, stranger), await private_game(player, stranger)
    at, insult = f"{ADMIN}/games/jackaroo/{game['id']}", unique("insult")
    await say(player, game, "hello")
    line = await say(stranger, game, insult)
    await say(player, game, "oh")

    listed = await pages(moderator, f"{ADMIN}/games/jackaroo", "games", player=player.player_id, limit=1)
    assert [each["id"] for page in listed for each in page] == [game["id"], older["id"]]
    said = await pages(moderator, f"{at}/chat", "lines", limit=2)
    assert [[each["text"] for each in page] for page in said] == [["hello", insult], ["oh"]]
    read = (await moderator.get(f"{at}/chat")).ok()
    assert read.keys() == {"seats", "lines", "nextCursor"}
    assert [seat["playerId"] for seat in read["seats"]] == [player.player_id, stranger.player_id]
    assert (await moderator.get(game_path(game))).refusal == (403, "FORBIDDEN")

    for _ in range(2):
        assert (await moderator.request("DELETE", f"{at}/chat/{line['version']}")).status == 204
    assert insult not in str(await player.events(game)) + (await moderator.get(f"{at}/chat")).text
    assert (await moderator.request("DELETE", f"{at}/chat/1")).refusal == (404, "NOT_FOUND")

    assert (await moderator.request("POST", f"{at}/end")).status == 204
    assert (await player.read(game))["result"] == {"winners": [], "reason": "moderated"}
    finished = await moderator.get(f"{ADMIN}/games/jackaroo", player=player.player_id, status="finished")
    assert [each["id"] for each in finished.ok()["games"]] == [game["id"]]

    assert await deeds(moderator, stranger) == [("remove_chat", "done")] * 2
    assert await deeds(moderator, moderator) == [
        ("make_moderator", "done"),
        *[("read_chat", "done")] * 3,
        *[("remove_chat", "done")] * 2,
        ("read_chat", "done"),
        ("remove_chat", "refused"),
        ("end_game", "done"),
    ]
    assert (await deeds(moderator, player, lookups="true")).count(("find_games", "done")) == 3


async def test_a_removed_board_is_gone_at_every_version(moderator, player):
    board = (await player.post("/api/v1/boards", {"template": "quick"})).ok(201)
    number = board["board"]["id"]
    assert (await moderator.request("DELETE", f"{ADMIN}/boards/{number}")).status == 204
    for query in ({}, {"version": board["version"]}):
        assert (await player.get(f"/api/v1/boards/{number}", **query)).refusal == (404, "BOARD_NOT_FOUND")
    [entry] = (await moderator.get(f"{ADMIN}/audit", player=player.player_id)).ok()["entries"]
    assert (entry["actor"], entry["target"]) == (moderator.player_id, f"boards/{number}")


async def test_what_names_nothing_is_refused(admin, player):
    game = f"games/minesweeper/{(await player.create('minesweeper'))['id']}"
    for method, path, refusal in (
        ("GET", "games/chess", (404, "NOT_FOUND")),
        ("GET", "games/jackaroo?player=nobody", (400, "VALIDATION_ERROR")),
        ("GET", "games/jackaroo?limit=201", (400, "VALIDATION_ERROR")),
        ("GET", "games/jackaroo/a.b/chat", (404, "GAME_NOT_FOUND")),
        ("POST", "games/jackaroo/ZZZZZZ/end", (404, "GAME_NOT_FOUND")),
        ("DELETE", f"{game}/chat/first", (404, "NOT_FOUND")),
        ("DELETE", f"{game}/chat/{2**31}", (404, "NOT_FOUND")),
        ("DELETE", "boards/0", (404, "BOARD_NOT_FOUND")),
        ("DELETE", "boards/999999999999", (404, "BOARD_NOT_FOUND")),
        ("DELETE", "players/nobody/ban", (404, "NOT_FOUND")),
        ("POST", "reports/999999999999/close", (404, "NOT_FOUND")),
        ("GET", "audit?cursor=x", (400, "VALIDATION_ERROR")),
    ):
        assert (await admin.request(method, f"{ADMIN}/{path}")).refusal == refusal, path
