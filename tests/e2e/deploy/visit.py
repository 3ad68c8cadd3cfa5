"""What must work at any deployment's public address."""

from tests.harness.playing import against_bots, duel, play_until, sweep
from tests.harness.waiting import until


async def wait_ready(visitor):
    async def is_ready():
        return (await visitor.get("/readyz")).status == 200

    await until(is_ready, timeout=60)


async def play_every_game(visitor, analyst_token):
    await wait_ready(visitor)
    ada, grace = await visitor.guest(name="Ada"), await visitor.guest(name="Grace")
    assert (await sweep(ada, visitor.holding(analyst_token)))["view"]["status"] == "WON"

    game = await duel(ada, grace)
    socket = await ada.watch(game)
    for player in (ada, grace) * 5:
        if legal := (await player.read(game))["legal"]:
            moved = await player.act(game, legal[0])
    assert (await socket.reaches(moved))["version"] > game["version"]

    game = await against_bots(ada, maxRounds=3)
    assert (await play_until(ada, game, lambda game: game["result"]))["status"] == "finished"
