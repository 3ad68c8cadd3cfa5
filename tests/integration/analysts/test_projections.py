"""The projections through a gateway, with two replicas of each service."""

import asyncio
import secrets
from collections import Counter

import pytest

from tests.harness.moves import CLASSIC, RESTART, log_end, mines_of, reveal
from tests.harness.playing import caught_up, duel, sweep, trade_to_the_end
from tests.harness.servers import query
from tests.harness.waiting import until

RESIGN = {"type": "RESIGN"}


@pytest.fixture
def admin(stack, visitor):
    return visitor.holding(stack.admin_token)


@pytest.fixture
async def board(player):
    """A board that no other test plays on."""
    return (await player.post("/api/v1/boards", {"name": "Ours", "template": "quick"})).ok(201)["board"]["id"]


async def leaders(analyst, **query):
    await caught_up(analyst, "minesweeper")
    return (await analyst.get("/api/v1/leaderboards/minesweeper/beginner", limit=100, **query)).ok()[
        "entries"
    ]


async def games_ranked(analyst, player, **query):
    return [
        each["gameId"] for each in await leaders(analyst, **query) if each["playerId"] == player.player_id
    ]


async def record(analyst, player, service):
    await caught_up(analyst, service)
    found = (await player.get("/api/v1/players/me/record")).ok()["games"][service]
    return found["played"], found["won"]


async def wins(analyst, service):
    """Games and wins by seat, by ruleset and number of players."""
    await caught_up(analyst, service)
    tables = (await analyst.get(f"/api/v1/stats/{service}/wins")).ok()["tables"]
    assert all(each["winRates"] == [won / each["games"] for won in each["wins"]] for each in tables)
    return {(each["ruleset"], each["players"]): (each["games"], each["wins"]) for each in tables}


async def assert_squares_match_the_feed(analyst, board, games):
    landings, rents = Counter(), Counter()
    for game in games:
        for line in await analyst.feed("boards", stream=game["id"], type="RollEnded,CashPaid"):
            data = line["data"]
            if line["type"] == "RollEnded":
                landings["jail" if data["inJail"] else data["position"]] += 1
            elif data["reason"] == "rent":
                rents[data["position"]] += data["amount"]
    await caught_up(analyst, "boards")
    totals = (await analyst.get(f"/api/v1/stats/boards/{board}/squares")).ok()

    assert rents, "no rent was paid, so these games prove nothing"
    assert totals["rolls"] == landings.total()
    counted = Counter({each["position"]: each["landings"] for each in totals["squares"]})
    assert counted + Counter(jail=totals["inJail"]) == landings
    assert Counter({each["position"]: each["rent"] for each in totals["squares"]}) == rents
    for each in totals["squares"]:
        assert each["share"] == pytest.approx(100 * each["landings"] / landings.total())


def time_of(game):
    return game["view"]["stats"]["timeMs"]


async def test_a_leaderboard_ranks_each_players_fastest_win(player, stranger, analyst):
    rounds = {who: [await sweep(who, analyst) for _ in range(3)] for who in (player, stranger)}

    entries = await leaders(analyst)

    assert [each["rank"] for each in entries] == list(range(1, len(entries) + 1))
    assert [each["timeMs"] for each in entries] == sorted(each["timeMs"] for each in entries)
    for (who, played), name in zip(rounds.items(), ("Ada", "Grace"), strict=True):
        [entry] = [each for each in entries if each["playerId"] == who.player_id]
        best = min(played, key=time_of)
        figures = {key: best["view"]["stats"][key] for key in ("timeMs", "clicks", "bbbv")}
        assert entry.items() >= {"name": name, "gameId": best["id"], **figures}.items()
    assert (await analyst.get("/api/v1/leaderboards/minesweeper/beginner", limit=1)).ok()[
        "entries"
    ] == entries[:1]
    expert = (await analyst.get("/api/v1/leaderboards/minesweeper/expert")).ok()["entries"]
    assert player.player_id not in [each["playerId"] for each in expert]


async def test_hinted_lost_custom_and_co_op_rounds_are_not_ranked(player, analyst):
    for options in ({"hint": True}, {"lose": True}, {"rows": 9, "cols": 9, "mines": 11}, {"coop": True}):
        await sweep(player, analyst, **options)

    assert await games_ranked(analyst, player) == []
    # All but the co-op round are in the record.
    assert await record(analyst, player, "minesweeper") == (3, 2)


async def test_with_any_first_click_only_a_round_that_a_restart_cuts_short_is_added(player, analyst):
    game = await player.create("minesweeper", firstClick="any")
    for ending in ("lost", "cut short", "untouched", "lost", "untouched", "cut short"):
        mines = await mines_of(analyst, game["id"])
        if ending != "untouched":
            beside_one = next(
                cell for cell in range(99) if cell not in mines and {cell - 10, cell + 10} & {*mines}
            )
            await player.act(game, reveal(mines[0] if ending == "lost" else beside_one))
        await player.act(game, RESTART)

    assert await record(analyst, player, "minesweeper") == (4, 0)


async def test_a_classic_round_counts_for_no_one(stack, visitor, analyst):
    session, before = {"sessionId": secrets.token_hex(8)}, await log_end(analyst)
    (await visitor.post(f"{CLASSIC}/new", session)).ok()
    stream = (await analyst.feed("minesweeper", after=before, type="MinesLaid"))[-1]["stream"]
    for cell in set(range(100)) - set(await mines_of(analyst, stream)):
        click = session | {"row": cell // 10, "col": cell % 10}
        if (status := (await visitor.post(f"{CLASSIC}/click", click)).ok()["status"]) != "PLAYING":
            break

    assert status == "WON"
    assert "classic" not in [each["playerId"] for each in await leaders(analyst)]
    assert query(stack.database_url, "SELECT count(*) FROM minesweeper.totals WHERE scope = 'classic'") == 0


async def test_no_guess_boards_are_ranked_apart_and_together(player, analyst):
    ordinary, no_guess = await sweep(player, analyst), await sweep(player, analyst, noGuess=True)

    assert await games_ranked(analyst, player, noGuess="true") == [no_guess["id"]]
    assert await games_ranked(analyst, player, noGuess="false") == [ordinary["id"]]
    assert await games_ranked(analyst, player) == [min(ordinary, no_guess, key=time_of)["id"]]


async def test_a_leaver_has_played_but_does_not_win_with_their_seat(player, stranger, analyst):
    await stranger.act(await duel(player, stranger), RESIGN)
    await duel(player, stranger)
    left = await duel(player, stranger, botDelayMs=5_000)
    await player.act(left, {"type": "LEAVE"})

    assert (await stranger.act(left, RESIGN))["result"]["winners"] == [0]
    assert await record(analyst, player, "jackaroo") == (2, 1)
    assert await record(analyst, stranger, "jackaroo") == (2, 0)


async def test_wins_are_counted_by_seat_and_ruleset(player, stranger, analyst):
    for ruleset, loser in [("quick", player), ("quick", player), ("quick", stranger), ("classic", stranger)]:
        await loser.act(await duel(player, stranger, ruleset=ruleset), RESIGN)

    # Other tests' bots may still be finishing games, so the two are read until they are of one moment.
    async def agrees_with_the_feed():
        options, tables = {}, {}
        for line in await analyst.feed("jackaroo", type="GameCreated,GameWon"):
            if line["type"] == "GameCreated":
                options[line["stream"]] = line["data"]["options"]
                continue
            key = (options[line["stream"]]["ruleset"], options[line["stream"]]["playerCount"])
            games, by_seat = tables.get(key, (0, [0] * key[1]))
            tables[key] = (games + 1, [won + (n in line["data"]["winners"]) for n, won in enumerate(by_seat)])
        return await wins(analyst, "jackaroo") == tables and tables

    assert (await until(agrees_with_the_feed)).keys() >= {("quick", 2), ("classic", 2)}


async def test_rebuilding_during_play_repairs_totals_and_counts_nothing_twice(
    stack, player, analyst, admin, board
):
    games = [await trade_to_the_end(player, boardId=board)]
    await assert_squares_match_the_feed(analyst, board, games)
    query(stack.database_url, f"UPDATE boards.tallies SET total = total + 1000 WHERE scope ~ '^{board}(/|$)'")
    assert (await wins(analyst, "boards"))[str(board), 3][0] == 1001

    async def rebuild_twice():
        for _ in range(2):
            asked = [
                admin.at(url).post("/api/v1/projections/boards/rebuild", {}) for url in stack.gateway_urls
            ]
            assert [answer.status for answer in await asyncio.gather(*asked)] == [202, 202]
            await caught_up(analyst, "boards")

    rebuilding = asyncio.create_task(rebuild_twice())
    while not rebuilding.done():
        games.append(await trade_to_the_end(player, boardId=board))
        played = (await player.get("/api/v1/players/me/record")).ok()["games"]["boards"]["played"]
        assert 1 <= played <= len(games), "readers saw a rebuild that was half done"
    await rebuilding

    await assert_squares_match_the_feed(analyst, board, games)
    by_seat = [sum(seat in game["result"]["winners"] for game in games) for seat in range(3)]
    assert (await wins(analyst, "boards"))[str(board), 3] == (len(games), by_seat)
    assert await record(analyst, player, "boards") == (len(games), by_seat[0])


async def test_a_rebuild_gives_the_same_leaderboard_without_a_forged_time(stack, player, analyst, admin):
    await sweep(player, analyst)
    before = await leaders(analyst)
    forge = "UPDATE minesweeper.bests SET score = -1, detail = (detail::jsonb || '{\"timeMs\": -1}')::json"
    query(stack.database_url, f"{forge} WHERE key = '{player.player_id}'")
    assert (await leaders(analyst))[0]["timeMs"] == -1

    (await admin.post("/api/v1/projections/minesweeper/rebuild", {})).ok(202)

    assert await leaders(analyst) == before


async def test_only_an_administrator_may_rebuild(player, analyst):
    for caller in (player, analyst):
        assert (await caller.post("/api/v1/projections/boards/rebuild", {})).refusal == (403, "FORBIDDEN")
