"""Minesweeper through the gateways of a real stack."""

import asyncio
import json

import psutil

from parlour_cli.local.orphans import is_alive
from parlour_minesweeper.solver import no_guess
from tests.harness.api import game_path
from tests.harness.faults import frozen
from tests.harness.waiting import until

HINT = {"type": "HINT"}
JOIN = {"type": "JOIN"}


def reveal(row, col):
    return {"type": "REVEAL", "row": row, "col": col}


async def laid_mines(analyst, game):
    async def lines():
        return await analyst.feed("minesweeper", stream=game["id"], type="MinesLaid")

    return (await until(lines))[-1]["data"]["mines"]


async def lose(player, analyst, game):
    """Opens a no-guess expert board, takes a hint and steps on a mine. Gives the mines and the answers."""
    answers = [game, await player.act(game, reveal(8, 15)), await player.act(game, HINT)]
    mines = await laid_mines(analyst, game)
    answers.append(await player.act(game, reveal(*divmod(mines[0], 30))))
    assert answers[-1]["view"]["status"] == "LOST"
    return mines, answers


def starred(snapshot):
    return [cell for cell, mark in enumerate("".join(snapshot["view"]["cells"])) if mark == "*"]


async def test_two_players_on_two_gateways_clear_one_board_while_a_spectator_watches(stack, player, stranger):
    ada, grace = player.at(stack.gateway_urls[0]), stranger.at(stack.gateway_urls[1])
    game = await ada.create(
        "minesweeper", level="intermediate", coop=True, noGuess=True, allowSpectators=True
    )
    await ada.act(game, reveal(4, 4))
    assert (await grace.act(game, JOIN))["seat"] == 1
    spectator = await grace.guest()
    sockets = [await each.watch(game) for each in (ada, grace, spectator)]
    latest, mover, other = await ada.read(game), grace, ada
    while latest["status"] == "playing":
        hint = (await other.act(game, HINT))["view"]["hint"]
        latest = await mover.act(game, reveal(hint["row"], hint["col"]))
        mover, other = other, mover
    assert latest["result"] == {"winners": [0, 1], "reason": "cleared"}
    seen = [await socket.reaches(latest) for socket in sockets]
    assert [(each["seat"], each["view"]) for each in seen] == [
        (seat, latest["view"]) for seat in (0, 1, None)
    ]
    for socket in sockets:
        versions = socket.event_versions(game)
        assert versions == list(range(versions[0], versions[-1] + 1))
    assert (await spectator.attempt(game, HINT)).refusal[1] == "NOT_SEATED"


async def test_a_coop_game_goes_on_without_its_creator(player, stranger):
    game = await player.create("minesweeper", rows=3, cols=3, mines=8, firstClick="safe", coop=True)
    await stranger.act(game, JOIN)
    await player.act(game, {"type": "LEAVE"})
    assert (await player.attempt(game, reveal(0, 0))).refusal[1] == "NOT_SEATED"
    assert (await stranger.act(game, reveal(0, 0)))["result"]["winners"] == [1]


async def test_by_default_nobody_else_joins_or_watches(player, stranger):
    game = await player.create("minesweeper")
    assert (await stranger.attempt(game, JOIN)).refusal == (409, "ROOM_FULL")
    assert (await stranger.get(game_path(game))).refusal == (403, "FORBIDDEN")
    assert (await (await stranger.socket()).ask("SUBSCRIBE", game))["code"] == "FORBIDDEN"


async def test_reveal_on_end_shows_the_mines_and_a_seed_that_lays_them_again(player, analyst):
    game = await player.create("minesweeper", level="expert", noGuess=True, revealOnEnd=True)
    mines, (*before, lost) = await lose(player, analyst, game)
    assert [(starred(each), each["fairness"]["seed"]) for each in before] == [([], None)] * 3
    assert starred(lost) == mines
    assert list(no_guess.lay(16, 30, 99, 8 * 30 + 15, lost["fairness"]["seed"], ())) == mines


async def test_without_reveal_on_end_no_route_gives_the_mines_or_the_seed(player, stranger, analyst):
    game = await player.create("minesweeper", level="expert", noGuess=True, allowSpectators=True, public=True)
    sockets = [await each.watch(game) for each in (player, stranger)]
    mines, snapshots = await lose(player, analyst, game)
    snapshots += [await player.act(game, HINT), last := await player.act(game, {"type": "RESTART"})]
    others = []
    for viewer, socket in zip((player, stranger), sockets, strict=True):
        await socket.reaches(last)
        snapshots += [update["snapshot"] for update in socket.updates(game)]
        snapshots += [await viewer.read(game, version=n) for n in range(1, last["version"] + 1)]
        others += [socket.received, await viewer.events(game), await viewer.games("minesweeper")]
    assert {cell for snapshot in snapshots for cell in starred(snapshot)} == {mines[0]}
    [created] = await analyst.feed("minesweeper", stream=game["id"], type="GameCreated")
    everything = json.dumps([snapshots, others])
    assert created["data"]["seed"] not in everything
    assert json.dumps(mines) not in everything


async def test_a_board_too_dense_is_refused_and_nothing_is_stored(player):
    game = await player.create("minesweeper", rows=2, cols=4, mines=1, noGuess=True)
    assert (await player.attempt(game, reveal(0, 1))).refusal == (409, "TOO_DENSE")
    assert await player.read(game) == game


def workers_of(stack):
    children = psutil.Process(stack.pids("minesweeper")[0]).children()
    return [child for child in children if is_alive(child) and "spawn_main" in " ".join(child.cmdline())]


async def test_a_stuck_killed_or_orphaned_worker_harms_nobody(new_stack, connect):
    stack = await asyncio.to_thread(new_stack)
    greedy, other = [await connect(stack.url).guest() for _ in range(2)]
    games = [await greedy.create("minesweeper", level="expert", noGuess=True) for _ in range(12)]
    await greedy.act(games.pop(), reveal(0, 0))
    spare, plain = games.pop(), await other.create("minesweeper")

    [worker] = workers_of(stack)
    with frozen(worker.pid):
        clicks = [asyncio.create_task(greedy.attempt(game, reveal(0, 0))) for game in games]
        await until(lambda: sum(click.done() for click in clicks) >= 6)
        refused = [click.result() for click in clicks if click.done()]
        assert (await other.act(plain, reveal(0, 0)))["view"]["cells"][0][0] == "0"
    assert [(each.refusal, each.headers["Retry-After"]) for each in refused] == [
        ((429, "RATE_LIMITED"), "1")
    ] * 6
    assert [answer.status for answer in await asyncio.gather(*clicks)].count(200) == 4

    worker.kill()
    await greedy.insist(spare, reveal(0, 0), key="after-the-kill")
    [replacement] = workers_of(stack)
    assert replacement != worker

    children = replacement.parent().children()
    with frozen(stack.process.pid):
        stack.kill("minesweeper")
        await until(lambda: not any(map(is_alive, children)))
