import asyncio

from tests.harness.moves import KIND, RESTART, flag, flagged, reveal


async def test_nothing_is_done_before_hello(player, stored):
    socket = await player.socket(hello=False)
    assert (await socket.ask("CREATE", kind=KIND, options={}))["code"] == "UNAUTHORIZED"
    assert await stored() == []


async def test_a_bad_token_is_refused_and_a_socket_never_changes_hands(player, stranger, game):
    socket = await player.socket(hello=False)
    assert (await socket.exchange({"type": "HELLO", "token": "nonsense"}))["code"] == "UNAUTHORIZED"
    assert (await socket.ask("SUBSCRIBE", game))["code"] == "UNAUTHORIZED"
    assert (await socket.exchange({"type": "HELLO", "token": stranger.token}))["type"] == "WELCOME"
    assert (await socket.exchange({"type": "HELLO", "token": player.token}))["code"] == "FORBIDDEN"
    assert (await socket.ask("SUBSCRIBE", game))["code"] == "FORBIDDEN"


async def test_a_game_is_created_and_played_on_a_socket_as_over_http(player):
    socket = await player.socket()
    assert await socket.exchange({"type": "PING"}) == {"type": "PONG"}
    game = await socket.result("CREATE", kind=KIND, options={"level": "expert"}, key="new")
    assert await socket.result("CREATE", kind=KIND, options={"level": "expert"}, key="new") == game
    assert (game["view"]["rows"], game["view"]["cols"]) == (16, 30)
    assert await socket.act(game, flag(0), expectedVersion=game["version"]) == await player.read(game)
    stale = await socket.ask("COMMAND", game, command=flag(1), expectedVersion=game["version"])
    assert stale.keys() == {"type", "ref", "code", "message"}
    assert (stale["type"], stale["code"]) == ("ERROR", "VERSION_CONFLICT")


async def test_a_subscriber_gets_the_snapshot_and_then_each_change_with_its_events(player, game):
    socket = await player.socket()
    assert await socket.subscribe(game) == game
    changes = [await player.act(game, move) for move in (flag(0), reveal(55), RESTART)]
    await socket.reaches(changes[-1])
    updates = socket.updates(game)
    assert [update["snapshot"] for update in updates] == changes
    events = (await player.events(game, after=game["version"]))["events"]
    assert [event for update in updates for event in update["events"]] == events


async def test_one_sockets_commands_take_effect_in_the_order_sent(player, game):
    socket = await player.watch(game)
    refs = [await socket.send("COMMAND", game, command=flag(cell)) for cell in range(100)]
    for cell, ref in enumerate(refs):
        assert flagged((await socket.answer(ref))["snapshot"]) == set(range(cell + 1))
    versions = [message["snapshot"]["version"] for message in socket.received if "snapshot" in message]
    assert versions == sorted(versions)


async def test_subscribing_amid_changes_misses_none_and_repeats_none(player, game):
    writer, readers = await player.socket(), [await player.socket() for _ in range(6)]
    refs = [await writer.send("COMMAND", game, command=flag(cell)) for cell in range(60)]
    starts = [await reader.subscribe(game) for reader in readers]
    await writer.answer(refs[-1])
    last = await player.act(game, flag(99))
    for reader, start in zip(readers, starts, strict=True):
        await reader.reaches(last)
        assert reader.received[1]["type"] == "RESULT"
        assert reader.event_versions(game) == list(range(start["version"] + 1, last["version"] + 1))


async def test_unsubscribing_stops_that_games_updates_alone(player, game):
    other = await player.create(KIND)
    socket = await player.watch(game)
    await socket.subscribe(other)
    assert await socket.result("UNSUBSCRIBE", game) is None
    await player.act(game, flag(0))
    await socket.reaches(await player.act(other, flag(0)))
    assert socket.updates(game) == []


async def test_an_old_socket_closing_does_not_disturb_newer_ones(stack, player, game):
    old = await player.watch(game)
    newer = [await player.at(url).watch(game) for url in stack.gateway_urls]
    await old.close()
    moved = await player.act(game, flag(0))
    assert [await socket.reaches(moved) for socket in newer] == [moved, moved]


async def test_updates_reach_spectators_only_where_allowed_and_as_spectators(player, stranger, game):
    shown = await player.create(KIND, allowSpectators=True)
    await player.watch(game)
    socket = await stranger.watch(shown)
    assert (await socket.ask("SUBSCRIBE", game))["code"] == "FORBIDDEN"
    await player.act(game, flag(0))
    moved = await player.act(shown, flag(0))
    assert await socket.reaches(moved) == moved | {"seat": None, "legal": []}
    assert socket.updates(game) == []


async def test_a_reader_that_stalls_is_closed_and_the_others_miss_nothing(stack, player):
    player = player.at(stack.gateway_urls[0])
    games = [await player.create(KIND, rows=100, cols=100) for _ in range(8)]
    # At 10 KB an update, this is more than the gateway's backlog and the system's buffers hold together.
    moves = 160

    async def play(game):
        socket = await player.watch(game)
        for _ in range(moves):
            last = await player.act(game, flag(0))
        await socket.reaches(last)
        assert len(socket.event_versions(game)) == moves

    async with player.session.ws_connect(f"{player.url}/api/v1/ws") as stalled:
        subscriptions = [{"type": "SUBSCRIBE", "kind": KIND, "id": game["id"]} for game in games]
        for message in ({"type": "HELLO", "token": player.token}, *subscriptions):
            await stalled.send_json(message)
            await stalled.receive_json()
        await asyncio.gather(*map(play, games))
        async with asyncio.timeout(15):
            assert 0 < len([message async for message in stalled]) < moves * len(games)
