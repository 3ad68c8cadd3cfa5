"""The game through a gateway."""

from tests.harness.playing import against_bots, play_until
from tests.harness.waiting import until


def board_path(game):
    return f"/api/games/{game['id']}/board"


async def test_the_creator_starts_once_two_sit_and_the_others_are_ready(player, stranger):
    game = await player.create("boards", maxPlayers=2, startingCash=700, name="Friday")
    assert (await player.attempt(game, {"type": "START"})).refusal == (409, "INVALID_MOVE")
    assert (await stranger.act(game, {"type": "JOIN"}))["legal"] == [{"type": "READY"}]
    assert (await player.attempt(game, {"type": "ADD_BOT"})).refusal == (409, "ROOM_FULL")
    assert "Grace" in (await player.attempt(game, {"type": "START"})).json["error"]
    await stranger.act(game, {"type": "READY"})
    assert (await stranger.attempt(game, {"type": "START"})).refusal == (403, "FORBIDDEN")
    game = await player.act(game, {"type": "START"})
    assert (game["status"], game["legal"], game["view"]["name"]) == ("playing", [{"type": "ROLL"}], "Friday")
    assert [(p["cash"], p["position"], p["bankrupt"]) for p in game["view"]["players"]] == [
        (700, 0, False)
    ] * 2


async def test_a_client_that_only_picks_from_legal_finishes_a_game_against_bots(player, visitor):
    game = await against_bots(player, bots=2, startingCash=400, maxRounds=15)
    game = await play_until(player, game, lambda game: game["result"])
    assert game["result"]["reason"] in ("bankruptcy", "rounds")
    assert game["fairness"]["seed"]

    board = (await visitor.get(board_path(game))).ok()
    assert {"id", "name", "size", "theme"} <= board["board"].keys()
    assert board["positions"][0]["tile"]["tile_type"] == "START"
    street = {"title": "Net Lane", "base_price": 60, "rent_base": 2, "color_group": "Brown"}
    assert street.items() <= board["positions"][1]["city"].items()
    states = [{"position": place, "owner": None, "houses": 0, "mortgaged": False} for place in range(40)]
    for held in game["view"]["properties"]:
        states[held["position"]] = held | {"owner": game["seats"][held["owner"]]["name"]}
    assert board["tile_states"] == states


async def test_a_games_board_is_hidden_where_spectators_are_not_allowed(player, stranger, visitor):
    game = await player.create("boards", allowSpectators=False)
    assert (await player.get(board_path(game))).ok()["tile_states"] == []
    assert (await stranger.get(board_path(game))).refusal == (403, "FORBIDDEN")
    assert (await visitor.get(board_path(game))).status in (401, 403)
    assert (await visitor.get("/api/games/000000/board")).refusal == (404, "GAME_NOT_FOUND")


async def test_editing_or_deleting_a_board_leaves_its_game_unchanged(player):
    document = (await player.post("/api/v1/boards", {"name": "Mine", "template": "quick"})).ok(201)
    path, city = f"/api/v1/boards/{document['board']['id']}", document["cities"][0]["id"]
    game = await against_bots(player, boardId=document["board"]["id"], maxRounds=2)
    before = (await player.get(board_path(game))).ok()
    (await player.request("PATCH", f"{path}/cities/{city}", json={"base_price": 999})).ok()
    assert (await player.get(board_path(game))).ok() == before
    assert (await player.request("DELETE", path)).status == 204
    assert (await player.get(board_path(game))).ok() == before
    assert (await play_until(player, game, lambda game: game["result"]))["result"]["winners"]
    late = await player.post("/api/v1/games/boards", {"boardId": document["board"]["id"]})
    assert late.refusal == (404, "BOARD_NOT_FOUND")


async def test_a_game_on_a_template_adds_no_board_and_is_counted_under_the_template(player):
    game = await against_bots(player, template="quick", maxRounds=1)
    await play_until(player, game, lambda game: game["result"])

    async def rolls():
        return (await player.get("/api/v1/stats/boards/templates/quick/squares")).ok()["rolls"]

    assert await until(rolls)
    assert (await player.get(board_path(game))).ok()["board"]["name"] == "Fishing Village"
    assert (await player.get("/api/v1/boards", mine="true")).ok()["boards"] == []
    both = await player.post("/api/v1/games/boards", {"template": "quick", "boardId": 1})
    assert both.refusal == (400, "VALIDATION_ERROR")
    assert "template" not in (await player.create("boards"))["lobby"]["options"]


async def test_a_board_with_gaps_is_refused_by_name_unless_they_are_allowed(player):
    board_id = (await player.post("/api/v1/boards", {"name": "Bare", "size": 10})).ok(201)["board"]["id"]
    answer = await player.post("/api/v1/games/boards", {"boardId": board_id})
    assert answer.refusal == (409, "BOARD_UNPLAYABLE")
    assert "1 to 8, 10 to 18, 20 to 28, 30 to 39" in answer.json["error"]
    game = await against_bots(player, boardId=board_id, allowGaps=True)
    states = (await player.get(board_path(game))).ok()["tile_states"]
    assert [state["position"] for state in states] == [0, 9, 19, 29]
