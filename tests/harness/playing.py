"""Playing whole games through a gateway."""

from parlour_protocol.minesweeper import LEVELS
from tests.harness.moves import mines_of
from tests.harness.waiting import until


async def sweep(player, analyst, *, hint=False, lose=False, **options):
    """One round of Minesweeper, a beginner's unless `options` give a size. Gives the last snapshot."""
    game = await player.create(
        "minesweeper", **(options if "rows" in options else {"level": "beginner"} | options)
    )
    cols = options.get("cols", LEVELS["beginner"][1])

    async def reveal(cell):
        return await player.act(game, {"type": "REVEAL", "row": cell // cols, "col": cell % cols})

    game = await reveal(0)
    mines = await mines_of(analyst, game["id"])
    if hint:
        await player.act(game, {"type": "HINT"})
    while game["view"]["status"] == "PLAYING":
        closed = [cell for cell, mark in enumerate("".join(game["view"]["cells"])) if mark == "#"]
        game = await reveal(next(cell for cell in closed if (cell in mines) == lose))
    return game


async def duel(host, guest, **options):
    """A game of Jackaroo that has begun."""
    game = await host.create("jackaroo", turnSeconds=0, **options)
    return await guest.act(game, {"type": "JOIN"})


async def against_bots(player, bots=1, **options):
    game = await player.create("boards", botDelayMs=0, turnSeconds=0, **options)
    for _ in range(bots):
        await player.act(game, {"type": "ADD_BOT"})
    return await player.act(game, {"type": "START"})


async def play_until(player, game, is_enough):
    """Always with the first command that is listed."""

    async def ours():
        snapshot = await player.read(game)
        return (snapshot["legal"] or snapshot["result"]) and snapshot

    while not is_enough(game):
        if not game["legal"]:
            game = await until(ours, timeout=60)
            continue
        answer = await player.attempt(game, game["legal"][0], expectedVersion=game["version"])
        assert answer.status == 200 or answer.refusal == (409, "VERSION_CONFLICT")
        game = answer.json if answer.status == 200 else await player.read(game)
    return game


async def trade_to_the_end(player, **options):
    # Enough rounds that some rent is all but sure to be paid.
    game = await against_bots(player, bots=2, maxRounds=18, **options)
    return await play_until(player, game, lambda game: game["result"])


async def caught_up(analyst, service):
    """Wait until no rebuild is under way, and all that is now in the log has been counted."""

    async def status():
        return (await analyst.get(f"/api/v1/projections/{service}")).ok()

    end = (await status())["end"]

    async def has_counted():
        now = await status()
        return now["position"] >= end and now.get("rebuilding") is None

    await until(has_counted, timeout=60)


async def next_turn(game, players):
    """Wait until one of these players must move, or the game ends. Gives that player and their snapshot."""

    async def found():
        for player in players:
            snapshot = await player.read(game)
            is_theirs = snapshot["view"].get("waitingFor", snapshot["seat"]) == snapshot["seat"]
            if snapshot["result"] or snapshot["kind"] == "minesweeper" or (is_theirs and snapshot["legal"]):
                return player, snapshot
        return None

    return await until(found, timeout=60)


async def finish(game, players):
    """Play any kind of game to its end, for all its people. Gives the last snapshot."""
    while True:
        player, snapshot = await next_turn(game, players)
        if snapshot["result"]:
            return snapshot
        await player.act(game, _first_move(snapshot))


def _first_move(snapshot):
    if snapshot["kind"] != "minesweeper":
        return snapshot["legal"][0]
    row, col = divmod("".join(snapshot["view"]["cells"]).index("#"), snapshot["view"]["cols"])
    return {"type": "REVEAL", "row": row, "col": col}
