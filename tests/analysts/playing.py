"""Games that give the projections something to count."""

from parlour_protocol.minesweeper import LEVELS
from tests.boards_game.test_service import against_bots, play_until
from tests.harness.waiting import until
from tests.integration.moves import mines_of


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
