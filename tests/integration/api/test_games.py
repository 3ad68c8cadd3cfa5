import asyncio
import json

import pytest

from tests.harness.api import game_path
from tests.harness.moves import GAMES, KIND, RESTART, flag, flagged, mines_of, reveal


async def test_a_new_game_seats_its_creator(game):
    assert " ".join(sorted(game)) == (
        "createdAt deadline fairness id kind lastActivityAt legal next result seat seats status version view"
    )
    assert (game["status"], game["seat"], game["result"]) == ("playing", 0, None)
    assert game["view"]["cells"] == ["#" * 10] * 10


async def test_opening_every_safe_cell_wins(player, analyst):
    game = await player.create(KIND, firstClick="any")
    for cell in set(range(100)) - set(await mines_of(analyst, game["id"])):
        game = await player.act(game, reveal(cell))
    assert (game["status"], game["view"]["status"], game["result"]["winners"]) == ("finished", "WON", [0])


async def test_a_repeated_key_gets_the_snapshot_that_it_made(stack, player, game):
    first = await player.act(game, flag(0), key="first")
    latest = await player.act(game, flag(1))
    for url in stack.gateway_urls:
        assert await player.at(url).act(game, flag(0), key="first") == first
    assert await (await player.socket()).act(game, flag(0), key="first") == first
    assert await player.read(game) == latest


async def test_one_key_sent_many_times_at_once_creates_one_game(stack, player, stored):
    games = await asyncio.gather(*(player.at(url).create(KIND, key="once") for url in stack.gateway_urls * 5))
    assert games == [games[0]] * 10
    assert len(await stored(type="GameCreated")) == 1


async def test_a_key_with_another_body_or_game_is_refused(player, game):
    other = await player.create(KIND)
    await player.act(game, flag(0), key="used")
    for answer in (
        await player.attempt(game, flag(1), key="used"),
        await player.attempt(other, flag(0), key="used"),
        await player.post(GAMES, {}, key="used"),
    ):
        assert answer.refusal == (409, "KEY_REUSED")


async def test_a_key_belongs_to_its_player(player, stranger):
    assert (await player.create(KIND, key="same"))["id"] != (await stranger.create(KIND, key="same"))["id"]


async def test_of_commands_that_expect_one_version_exactly_one_is_accepted(stack, player, game):
    expected = {"expectedVersion": game["version"]}
    urls = stack.gateway_urls * 4
    answers = await asyncio.gather(
        *(player.at(url).attempt(game, flag(n), key=str(n), **expected) for n, url in enumerate(urls))
    )
    [winner] = flagged(await player.read(game))
    assert await player.act(game, flag(winner), key=str(winner), **expected) == answers.pop(winner).ok()
    assert {answer.refusal for answer in answers} == {(409, "VERSION_CONFLICT")}


async def test_any_version_reads_as_it_was(player, game):
    history = [game] + [await player.act(game, move) for move in (flag(0), reveal(55), RESTART, flag(1))]
    assert [await player.read(game, version=past["version"]) for past in history] == history
    # The first reveal both lays the mines and opens cells.
    assert await player.read(game, version=history[1]["version"] + 1) == history[1]
    beyond = await player.get(game_path(game), version=history[-1]["version"] + 1)
    assert beyond.refusal == (404, "VERSION_NOT_FOUND")


async def test_others_see_a_game_only_if_it_allows_spectators(visitor, player, stranger, game):
    for path in (game_path(game), f"{game_path(game)}/events", f"{game_path(game)}?version=1"):
        assert (await visitor.get(path)).refusal == (401, "UNAUTHORIZED")
        assert (await stranger.get(path)).refusal == (403, "FORBIDDEN")
    shown = await player.create(KIND, allowSpectators=True)
    for spectator in (visitor, stranger):
        assert await spectator.read(shown) == shown | {"seat": None, "legal": []}
    assert (await stranger.attempt(shown, flag(0))).refusal[0] == 403


async def test_my_games_are_paged_newest_first(player):
    ids = [(await player.create(KIND))["id"] for _ in range(3)]
    first = await player.games(KIND, mine="true", limit=2)
    second = await player.games(KIND, mine="true", limit=2, cursor=first["nextCursor"])
    assert [game["id"] for game in first["games"] + second["games"]] == ids[::-1]
    assert second["nextCursor"] is None


async def test_listings_hold_public_games_and_filter_by_status(visitor, player, analyst, game):
    public = await player.create(KIND, public=True, firstClick="any")

    async def listed(caller, **query):
        return {each["id"] for each in (await caller.games(KIND, **query))["games"]}

    assert await listed(visitor) & {game["id"], public["id"]} == {public["id"]}
    await player.act(public, reveal((await mines_of(analyst, public["id"]))[0]))
    assert await listed(player, mine="true", status="finished") == {public["id"]}
    assert await listed(player, mine="true", status="playing") == {game["id"]}
    assert (await visitor.get(GAMES, mine="true")).refusal == (401, "UNAUTHORIZED")


async def test_events_are_paged_by_version(player, game):
    for cell in range(3):
        await player.act(game, flag(cell))
    start = game["version"]
    page = await player.events(game, after=start, limit=2)
    assert [event["version"] for event in page["events"]] == [start + 1, start + 2]
    assert (page["version"], page["more"]) == (start + 3, True)
    assert await player.events(game, after=start + 3) == {"events": [], "version": start + 3, "more": False}


@pytest.mark.parametrize("reveal_on_end", [False, True])
async def test_seed_and_mines_reach_a_player_only_after_a_round_that_reveals_them(
    player, analyst, reveal_on_end
):
    game = await player.create(KIND, firstClick="any", revealOnEnd=reveal_on_end)
    socket = await player.watch(game)

    async def disclosed():
        """For each round's seed, then its mines, whether any route shows it."""
        latest = await player.read(game)
        past = [await player.read(game, version=n + 1) for n in range(latest["version"])]
        seen = json.dumps(
            [past, await player.events(game), await player.games(KIND, mine="true"), socket.received]
        )
        log = [line["data"] for line in await analyst.feed(KIND, stream=game["id"])]
        return [json.dumps(data[name]) in seen for data in log for name in ("seed", "mines") if name in data]

    assert await disclosed() == [False, False]
    lost = await player.act(game, reveal((await mines_of(analyst, game["id"]))[0]))
    assert "".join(lost["view"]["cells"]).count("*") == (10 if reveal_on_end else 1)
    await socket.reaches(await player.act(game, RESTART))
    assert await disclosed() == [reveal_on_end, reveal_on_end, False, False]


async def test_what_does_not_exist_is_named(player):
    assert (await player.get(f"{GAMES}/{'a' * 16}")).refusal == (404, "GAME_NOT_FOUND")
    assert (await player.post("/api/v1/games/chess", {})).refusal == (404, "NOT_FOUND")
    assert (await player.get("/api/v1/nothing")).refusal == (404, "NOT_FOUND")
    assert (await player.request("DELETE", GAMES)).refusal == (405, "METHOD_NOT_ALLOWED")
