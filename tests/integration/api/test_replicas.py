import asyncio
import itertools

from tests.harness.faults import frozen
from tests.harness.moves import KIND, RESTART, flag, flagged


async def test_fifty_commands_at_once_leave_no_gap_and_all_subscribers_agree(stack, player, game):
    callers = [player.at(url) for url in stack.gateway_urls]
    sockets = [await caller.watch(game) for caller in callers]
    answers = await asyncio.gather(*(callers[cell % 2].act(game, flag(cell)) for cell in range(50)))

    versions = list(range(game["version"] + 1, game["version"] + 51))
    assert sorted(answer["version"] for answer in answers) == versions
    final = await player.read(game)
    assert flagged(final) == set(range(50))
    for socket in sockets:
        assert await socket.reaches(final) == final
        assert socket.event_versions(game) == versions


async def test_a_replica_with_a_stale_cache_gives_no_wrong_read_refusal_or_no_op(new_stack, connect):
    stack = await asyncio.to_thread(new_stack, scale={KIND: 2})
    player = await connect(stack.url).guest()
    one, other = stack.pids(KIND)
    keys = map(str, itertools.count())

    with frozen(other):
        games = await asyncio.gather(*(player.create(KIND, firstClick="safe") for _ in range(4)))
        opened = {"type": "REVEAL", "row": 0, "col": 0}
        for game in games:
            await player.insist(game, opened, next(keys))
    with frozen(one):
        moved = await asyncio.gather(*(player.insist(game, RESTART, game["id"]) for game in games))
    # The first replica remembers each game with its corner open, and has seen no restart.
    with frozen(other):
        read, expected, flagging, repeated = await asyncio.gather(
            player.read(games[0]),
            player.act(games[1], flag(5), expectedVersion=moved[1]["version"]),
            player.act(games[2], flag(0)),
            player.act(games[3], RESTART, key=games[3]["id"]),
        )
    assert read == moved[0]
    assert flagged(expected) == {5}
    assert flagged(flagging) == {0}
    assert repeated == moved[3] == await player.read(games[3])
