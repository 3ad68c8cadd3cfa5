import asyncio

from tests.harness.room import KIND, entered, play_legal, started


async def test_two_room_sockets_play_to_a_winner_with_one_state_for_each_action(gateways, analyst):
    sockets = await started(*gateways)

    ends = await asyncio.gather(*(socket.play() for socket in sockets))

    [winner] = ends[0]["winners"]
    assert ends[1]["winners"] == [winner]
    champion = ends[0]["players"][winner]
    assert {ends[0]["marbles"][marble]["position"] for marble in champion["marbles"]} == {"HOME"}
    assert champion["color"] in ends[0]["lastActionLog"][-1].lower()
    lines = await analyst.feed(KIND, stream=sockets[0].code)
    actions = [line for line in lines if line["last"] and not line["type"].startswith("Player")]
    attacks = [line for line in lines if line["type"] == "PlayerAttacked"]
    for socket in sockets:
        # One of those commands is the join that started the game.
        assert len(socket.all_of("STATE_UPDATE")) == len(actions) + len(attacks) - 1
    await sockets[1].close()
    assert await sockets[0].pending() == []


async def test_two_players_finish_a_game_by_legal_alone(player, stranger):
    game = await player.create(KIND, turnSeconds=0)
    await stranger.act(game, (await stranger.read(game))["legal"][0])

    mine, theirs = await asyncio.gather(play_legal(player, game), play_legal(stranger, game))

    assert mine["result"] == theirs["result"]
    assert mine["result"]["reason"] == "home"
    assert mine["fairness"]["seed"]


async def test_both_surfaces_and_bots_play_classic_as_partners(player, visitor):
    game = await player.create(KIND, playerCount=4, ruleset="classic", turnSeconds=0, botDelayMs=0)
    socket = await entered(visitor, "JOIN_ROOM", roomCode=game["id"])
    for _ in range(2):
        await player.act(game, {"type": "ADD_BOT"})

    snapshot, state = await asyncio.gather(play_legal(player, game), socket.play())

    assert snapshot["result"]["winners"] == state["winners"]
    assert state["winners"] in ([0, 2], [1, 3])
    assert [each["isBot"] for each in state["players"]] == [False, False, True, True]
