"""Leaving, resigning, graces, stand-ins and chat, in memory. Jackaroo has the seats for all of them."""

import pytest

from parlour_engine.core import commands, presence, views
from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_protocol.errors import Refusal
from parlour_protocol.rpc import Player
from tests.harness.events import names

MINUTE = 60_000
DAY = 24 * 60 * MINUTE


def table(*people, seats=None, **options):
    game = InMemoryGame(Jackaroo()).create(
        people[0], playerCount=seats or len(people), **{"turnSeconds": 0} | options
    )
    for person in people[1:]:
        game.join(person)
    return game


def by_socket(name, forfeits=False):
    return Player(name, name.title(), grace_ms=MINUTE, forfeits=forfeits)


def connect(game, who, gateway="g1"):
    return game.commit(presence.connect(game.match, who, gateway), who)


def drop(game, who, gateway="g1"):
    return game.commit(presence.drop(game.match, who, gateway), who)


def burn(game, who, **terms):
    return game.command(who, "BURN", cardId=game.state.hands[game.match.seat_of(who)][0].id, **terms)


def test_a_seat_left_before_play_goes_to_the_next_to_join():
    game = table("ann", "bob", "cat", seats=4)
    game.command("bob", "LEAVE")
    game.join("dan")
    assert [seat["name"] for seat in game.snapshot(0)["seats"]] == ["Ann", "Dan", "Cat"]


def test_only_the_host_adds_bots_and_they_start_the_game():
    game = table("ann", "bob", seats=4)
    with pytest.raises(Refusal, match="FORBIDDEN"):
        game.command("bob", "ADD_BOT")
    game.command("ann", "ADD_BOT")
    assert "GameStarted" in names(game.command("ann", "ADD_BOT"))


def test_a_waiting_game_with_only_bots_left_closes():
    game = table("ann", seats=4)
    game.command("ann", "ADD_BOT")
    game.command("ann", "LEAVE")
    with pytest.raises(Refusal, match="GAME_OVER"):
        game.join("bob")


def test_one_who_leaves_loses_the_seat_and_the_sight_of_its_hand_to_a_bot():
    game = table("ann", "bob")
    game.command("ann", "LEAVE")
    player = game.snapshot(views.admit(game.match, "ann"))["view"]["players"][0]
    assert (player["isBot"], {card["rank"] for card in player["hand"]}) == (True, {"hidden"})
    with pytest.raises(Refusal, match="ROOM_FULL"):
        game.join("ann")
    assert "CardDiscarded" in names(game.tick())


def test_resigning_from_a_game_of_two_loses_it_even_out_of_turn():
    game = table("ann", "bob")
    game.command("bob", "RESIGN")
    assert game.snapshot(None)["result"] == {"winners": [0], "reason": "resigned"}
    with pytest.raises(Refusal, match="GAME_OVER"):
        game.command("ann", "RESIGN")


def test_resigning_from_a_game_of_four_hands_the_seat_to_a_bot():
    game = table("ann", "bob", "cat", "dan")
    assert (names(game.command("bob", "RESIGN")), game.match.status) == (["SeatGivenUp"], "playing")


def test_nobody_resigns_before_play():
    with pytest.raises(Refusal, match="GAME_NOT_STARTED"):
        table("ann", seats=2).command("ann", "RESIGN")


@pytest.mark.parametrize(("leaver", "winner"), [("ann", 1), ("bob", 0)])
def test_a_seat_given_up_forfeits_if_either_of_two_plays_on_those_terms(leaver, winner):
    game = table(by_socket("ann", forfeits=True), "bob")
    game.command(leaver, "LEAVE")
    assert game.match.ending.winners == (winner,)


def test_nobody_forfeits_a_game_of_four():
    game = table(by_socket("ann", forfeits=True), "bob", "cat", "dan")
    assert names(game.command("ann", "LEAVE")) == ["SeatGivenUp"]


@pytest.mark.parametrize(
    ("seats", "forfeits", "events"),
    [
        (4, False, ["SeatFreed"]),
        (2, False, ["SeatGivenUp"]),
        (2, True, ["SeatGivenUp", "PlayerResigned", "GameWon"]),
    ],
)
def test_a_dropped_player_loses_the_seat_when_the_grace_ends(seats, forfeits, events):
    game = table("ann", by_socket("bob", forfeits), seats=seats)
    connect(game, "bob")
    assert game.tick(5 * MINUTE) == []
    drop(game, "bob")
    assert game.tick(MINUTE - 1) == game.tick(1, holding=True) == []
    assert names(game.tick(0)) == events


def test_a_seat_with_no_grace_is_kept_and_a_command_brings_its_player_back():
    game = table("ann", "bob")
    connect(game, "ann")
    drop(game, "ann")
    assert game.tick(DAY) == []
    burn(game, "ann")
    assert game.snapshot(1)["seats"][0]["connected"]


def test_a_dead_gateway_drops_only_those_with_no_socket_elsewhere():
    game = table("ann", "bob")
    for who, gateway in (("ann", "g1"), ("bob", "g1"), ("bob", "g2")):
        connect(game, who, gateway)
    game.commit(presence.drop_dead_gateways(game.match, {"g2"}))
    assert [seat["connected"] for seat in game.snapshot(0)["seats"]] == [False, True]


def test_quick_match_skips_a_game_while_a_player_is_disconnected():
    game = table("ann", seats=2, public=True)
    is_offered = []
    for change in (connect, drop, connect):
        change(game, "ann")
        is_offered.append(game.aggregate.summarise(game.match).match_key is not None)
    assert is_offered == [True, False, True]


def stood_in():
    """It is ann's turn again, after she has missed one."""
    game = table("ann", "bob", turnSeconds=10, botDelayMs=500)
    assert names(game.tick(10_000))[0] == "BotSteppedIn"
    while game.state.turn.seat == 1:
        burn(game, "bob")
    return game


def test_a_bot_that_has_stepped_in_does_not_wait_for_the_clock():
    game = stood_in()
    assert game.tick(499) == []
    assert "CardDiscarded" in names(game.tick(1))


def test_resuming_takes_the_seat_back_with_a_fresh_clock():
    game = stood_in()
    game.now += 400
    assert names(game.command("ann", "RESUME")) == ["PlayerResumed"]
    assert game.tick(9_999) == []
    assert names(game.tick(1))[0] == "BotSteppedIn"


def test_resuming_does_not_extend_the_clock_of_one_who_never_lost_the_seat():
    game = table("ann", "bob", turnSeconds=10)
    game.now += 9_000
    assert game.command("ann", "RESUME") == []
    assert names(game.tick(1_000))[0] == "BotSteppedIn"


def test_a_game_with_no_clock_is_abandoned_after_thirty_idle_days():
    game = table("ann", "bob")
    game.now += 20 * DAY
    burn(game, "ann")
    assert game.tick(30 * DAY - 1) == []
    game.tick(1)
    assert game.snapshot(1)["result"] == {"winners": [], "reason": "abandoned"}
    assert game.snapshot(1)["legal"] == []


def test_an_open_socket_keeps_a_game_from_being_abandoned():
    game = table("ann", seats=2, turnSeconds=30)
    connect(game, "ann")
    assert game.tick(DAY) == []
    drop(game, "ann")
    assert game.tick(5 * MINUTE - 1) == []
    assert names(game.tick(1)) == ["GameAbandoned"]


def test_a_game_that_everyone_has_left_is_abandoned_after_five_minutes():
    game = table("ann", "bob", botDelayMs=10 * MINUTE)
    game.command("ann", "LEAVE")
    game.command("bob", "LEAVE")
    assert names(game.tick(5 * MINUTE)) == ["GameAbandoned"]


def test_the_seated_chat_at_any_time_for_all_to_read_and_no_clock_moves():
    game = table("ann", "bob", turnSeconds=10)
    before = game.snapshot(0)
    game.now += 5_000
    game.command("bob", "CHAT", text="مرحبا")
    assert game.events(None)[-1]["data"] == {"seat": 1, "name": "Bob", "text": "مرحبا"}
    assert game.snapshot(0)["deadline"] == before["deadline"]
    with pytest.raises(Refusal, match="NOT_SEATED"):
        game.command("eve", "CHAT", text="hello")


def test_connects_and_drops_do_not_trip_an_expected_version():
    game = table("ann", "bob")
    seen = game.match.version
    connect(game, "bob")
    drop(game, "bob")
    assert game.match.version == seen + 2
    with pytest.raises(Refusal, match="VERSION_CONFLICT"):
        burn(game, "ann", expected=seen + 3)
    assert "CardBurnt" in names(burn(game, "ann", expected=seen))


def test_a_rematch_waits_for_the_end():
    game = table("ann", "bob")
    with pytest.raises(Refusal, match="INVALID_MOVE"):
        commands.rematch_seat(game.match, "bob", None)
    game.command("ann", "RESIGN")
    assert commands.rematch_seat(game.match, "bob", None) == 1
