"""The room protocol, frame by frame."""

import pytest

from tests.harness.room import IDLE_BOTS_MS, KIND, RoomSocket, entered, started
from tests.harness.waiting import until

STATE_FIELDS = {
    *("players", "marbles", "board", "deck", "discardPile", "currentPlayerIndex", "currentRound", "phase"),
    *("selectedCardId", "selectedMarbleId", "possibleMoves", "split7State", "pendingAttackerIndex"),
    *("repeatTurn", "lastActionLog", "turnTimeRemaining", "turnStartedAt", "autoModePlayerIndices"),
    *("winners", "ruleset", "playerCount"),
}


def came(seat):
    return {"type": "PLAYER_JOINED", "playerIndex": seat}


def left(seat):
    return {"type": "PLAYER_LEFT", "playerIndex": seat}


async def test_a_room_fills_and_starts_with_exactly_these_frames(gateways):
    host, guest = [await RoomSocket.open(gateway) for gateway in gateways]

    created = await host.ask("CREATE_ROOM", playerCount=2)
    joined = await guest.ask("JOIN_ROOM", roomCode=f" {host.code.lower()} ")

    room = {"roomCode": host.code}
    players = [{"index": 0, "connected": True}, {"index": 1, "connected": True}]
    assert created == room | {"type": "ROOM_CREATED", "playerIndex": 0, "sessionToken": host.token}
    assert joined == room | {
        "type": "ROOM_JOINED",
        "playerIndex": 1,
        "players": players,
        "sessionToken": guest.token,
    }
    assert await host.next() == came(1)
    for socket in (host, guest):
        assert await socket.next() == {"type": "GAME_STARTED", "state": socket.state}
        assert await socket.pending() == []


async def test_the_opening_state_has_the_shape_that_clients_draw(gateways):
    host, _ = await started(*gateways, turnSeconds=30)
    state = host.state
    red, yellow = state["players"]

    assert state.keys() == STATE_FIELDS
    assert (state["phase"], state["currentPlayerIndex"], state["currentRound"]) == ("TURN_START", 0, 1)
    assert (state["deck"], state["split7State"], state["turnTimeRemaining"]) == ([], None, 30)
    assert red.keys() == {"id", "color", "team", "hand", "marbles", "isFinished", "isBot"}
    assert [card.keys() for card in red["hand"]] == [{"id", "suit", "rank", "value"}] * 4
    assert [(card["suit"], card["rank"]) for card in yellow["hand"]] == [("hidden", "hidden")] * 4
    assert state["marbles"]["yellow_m_0"] == {
        "id": "yellow_m_0",
        "ownerId": "player_yellow",
        "color": "yellow",
        "position": "node_26",
        "isSafe": True,
    }
    assert state["board"]["node_51"] == {
        "id": "node_51",
        "type": "home_entrance",
        "next": ["node_0", "home_red_1"],
        "prev": "node_50",
        "isSafe": False,
        "isHomeEntranceFor": "red",
    }


async def test_what_cannot_be_done_is_refused_by_name_and_the_socket_stays_open(gateways, visitor):
    host, guest = await started(*gateways)
    alone = await entered(visitor, "CREATE_ROOM", playerCount=2)
    outsider = await RoomSocket.open(visitor)
    burn = {"type": "BURN_CARD"}

    assert await outsider.refusal("GAME_ACTION", action=burn) == "NOT_IN_ROOM"
    assert await outsider.refusal("LEAVE_ROOM") == "NOT_IN_ROOM"
    assert await outsider.refusal("EXIT_AUTO_MODE") == "NOT_IN_ROOM"
    assert await outsider.refusal("JOIN_ROOM", roomCode=host.code) == "ROOM_FULL"
    assert await outsider.refusal("JOIN_ROOM", roomCode="IIIIII") == "ROOM_NOT_FOUND"
    assert await outsider.refusal("RECONNECT", sessionToken="made up") == "SESSION_EXPIRED"
    assert await outsider.refusal("CREATE_ROOM", playerCount=3) == "VALIDATION_ERROR"
    assert await alone.refusal("GAME_ACTION", action=burn) == "GAME_NOT_STARTED"
    assert await guest.refusal("GAME_ACTION", action=burn) == "NOT_YOUR_TURN"
    assert await host.refusal("GAME_ACTION", action={"type": "SELECT_CARD", "cardId": "x"}) == "INVALID_CARD"
    for action in ("START_GAME", "RESOLVE_TURN", "CONFIRM_MOVE"):
        assert await host.refusal("GAME_ACTION", action={"type": action}) == "INVALID_MOVE"
    assert await host.refusal("CREATE_ROOM", playerCount=2) == "VALIDATION_ERROR"
    for socket in (host, guest, alone, outsider):
        assert await socket.pending() == []


async def test_a_marble_that_the_card_cannot_move_is_refused(gateways):
    host, _ = await started(*gateways)
    card = next(card for card in host.hand if card["rank"] != "Q" or card["suit"] in ("clubs", "spades"))
    await host.act("SELECT_CARD", cardId=card["id"])
    if card["rank"] == "10":
        await host.act("RESOLVE_10_DECISION", choice="MOVE")

    in_anothers_base = {"type": "SELECT_MARBLE", "marbleId": "yellow_m_3"}
    assert await host.refusal("GAME_ACTION", action=in_anothers_base) == "INVALID_MARBLE"


async def test_a_session_token_is_good_for_reconnecting_only(visitor, player):
    host = await entered(visitor, "CREATE_ROOM", playerCount=2)

    assert (await visitor.holding(host.token).attempt(host.game, {"type": "LEAVE"})).refusal[0] == 401
    assert await host.refusal("RECONNECT", sessionToken=player.token) == "SESSION_EXPIRED"


async def test_the_server_ends_a_turn_that_its_player_leaves_on_show(gateways):
    host, guest = await started(*gateways)
    card = host.hand[0]
    await host.act("SELECT_CARD", cardId=card["id"])

    assert (await host.act("BURN_CARD"))["phase"] == "RESOLVING_MOVE"
    await host.next()

    assert (host.state["phase"], host.state["currentPlayerIndex"]) == ("TURN_START", 1)
    assert host.state["discardPile"] == [card]
    phases = [(await guest.next())["state"]["phase"] for _ in range(3)]
    assert phases == ["TURN_START", "RESOLVING_MOVE", "TURN_START"]


async def test_a_player_who_ends_a_turn_after_the_server_has_is_refused_and_plays_on(gateways):
    host, guest = await started(*gateways)
    await host.act("SELECT_CARD", cardId=host.hand[0]["id"])
    await host.act("BURN_CARD")
    while (await guest.next())["state"]["currentPlayerIndex"] == 0:
        pass

    await host.end_turn()
    await guest.play(turns=1)
    await host.skip_to("STATE_UPDATE")

    assert [error["code"] for error in host.all_of("ERROR")] == ["NOT_YOUR_TURN"]


async def test_a_drop_and_a_return_are_announced_and_send_the_others_no_state(gateways):
    host, guest = await started(*gateways)

    await guest.close()
    assert await host.next() == left(1)
    back = await entered(gateways[0], "RECONNECT", sessionToken=guest.token)

    assert (back.code, back.seat) == (guest.code, 1)
    assert await back.next() == {"type": "STATE_UPDATE", "state": guest.state}
    assert await host.next() == came(1)
    assert await host.pending() == await back.pending() == []


@pytest.mark.parametrize("through", [0, 1], ids=["the same gateway", "the other gateway"])
async def test_a_reconnect_wins_over_a_half_open_socket_and_survives_its_closing(gateways, through):
    old, guest = await started(*gateways)
    new = await entered(gateways[through], "RECONNECT", sessionToken=old.token)
    await new.skip_to("STATE_UPDATE")
    assert await guest.next() == came(0)

    async def drop_is_recorded():
        return "PlayerDropped" in [event["type"] for event in (await gateways[0].events(old.game))["events"]]

    await old.close()
    if through:
        await until(drop_is_recorded)
    await new.act("SELECT_CARD", cardId=new.hand[0]["id"])

    assert (await guest.next())["type"] == "STATE_UPDATE"
    assert [seat["connected"] for seat in (await gateways[0].read(old.game))["seats"]] == [True, True]


async def test_leaving_frees_a_seat_and_the_last_to_leave_closes_the_room(gateways):
    host = await entered(gateways[0], "CREATE_ROOM", playerCount=4)
    guest = await entered(gateways[1], "JOIN_ROOM", roomCode=host.code)

    await guest.send("LEAVE_ROOM")
    assert [await host.next(), await host.next()] == [came(1), left(1)]
    assert await guest.refusal("RECONNECT", sessionToken=guest.token) == "SESSION_EXPIRED"
    await host.send("LEAVE_ROOM")

    assert await host.pending() == []
    assert await guest.refusal("JOIN_ROOM", roomCode=host.code) == "ROOM_NOT_FOUND"


async def test_the_clock_counts_down_and_then_a_bot_stands_in_until_told_to_stop(gateways, player):
    host = await entered(gateways[0], "CREATE_ROOM", playerCount=2, turnSeconds=3, botDelayMs=IDLE_BOTS_MS)
    guest = await entered(gateways[1], "JOIN_ROOM", roomCode=host.code)
    auto = {"type": "AUTO_MODE_CHANGED", "playerIndex": 0}

    for socket in (host, guest):
        assert await socket.skip_to("AUTO_MODE_CHANGED") == auto | {"isAutoMode": True}
        assert (await socket.next())["state"]["autoModePlayerIndices"] == [0]
        tick = {"type": "TIMER_UPDATE", "timeRemaining": 1, "currentPlayerIndex": 0}
        assert tick in socket.received
    await host.send("EXIT_AUTO_MODE")

    for socket in (host, guest):
        assert await socket.next() == auto | {"isAutoMode": False}
    assert not (await player.read(host.game))["seats"][0]["auto"]


async def test_at_the_root_creating_is_a_quick_match_and_a_seat_given_up_forfeits(gateways):
    first, second = [await entered(each, "CREATE_ROOM", "/", playerCount=2) for each in gateways]
    await first.skip_to("GAME_STARTED")

    assert [first.received[0]["type"], second.received[0]["type"]] == ["ROOM_CREATED", "ROOM_JOINED"]
    assert first.code == second.code
    await second.send("LEAVE_ROOM")

    assert await first.next() == left(1)
    state = (await first.next())["state"]
    assert (state["phase"], state["winners"]) == ("GAME_OVER", [0])
    assert "red" in state["lastActionLog"][-1].lower()
    await second.close()
    assert await first.pending() == []


async def test_asking_twice_for_a_quick_match_keeps_one_seat(visitor):
    socket = await entered(visitor, "CREATE_ROOM", "/", playerCount=2, turnSeconds=70)
    code = socket.code

    again = await socket.ask("CREATE_ROOM", playerCount=2, turnSeconds=70)

    assert (again["roomCode"], again["players"]) == (code, [{"index": 0, "connected": True}])


async def test_a_quick_match_passes_over_a_game_whose_player_has_dropped(visitor):
    options = {"playerCount": 2, "turnSeconds": 71}
    gone = await entered(visitor, "CREATE_ROOM", "/", **options)
    await gone.close()

    async def has_dropped():
        return not (await visitor.read(gone.game))["seats"][0]["connected"]

    await until(has_dropped)
    other = await entered(visitor, "CREATE_ROOM", "/", **options)
    back = await entered(visitor, "RECONNECT", sessionToken=gone.token)

    assert back.code == gone.code != other.code
    waiting = (await visitor.games(KIND, status="waiting"))["games"]
    assert {gone.code, other.code} <= {game["id"] for game in waiting}
