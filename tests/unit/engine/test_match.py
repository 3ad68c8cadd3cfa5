"""Seats, clocks and presence, in memory."""

import pytest

from parlour_engine.core import presence
from parlour_engine.core.chance import seed_hash
from parlour_engine.testing import InMemoryGame
from parlour_protocol.errors import Refusal
from tests.harness.events import names
from tests.harness.games.race import Race


def race(**options):
    game = InMemoryGame(Race()).create("ann", **options)
    game.join("bob", "salt")
    return game


def test_play_begins_when_the_last_seat_is_taken():
    game = InMemoryGame(Race()).create("ann")
    with pytest.raises(Refusal, match="GAME_NOT_STARTED"):
        game.command("ann", "ADD")
    assert names(game.join("bob")) == ["PlayerJoined", "GameStarted", "RaceBegan"]
    with pytest.raises(Refusal, match="ROOM_FULL"):
        game.join("cat")


def test_a_waiting_game_closes_when_its_last_person_leaves():
    assert names(InMemoryGame(Race()).create("ann").command("ann", "LEAVE")) == ["SeatFreed", "GameAbandoned"]


def test_one_who_leaves_can_no_longer_act():
    game = race()
    game.command("ann", "LEAVE")
    with pytest.raises(Refusal, match="NOT_SEATED"):
        game.command("ann", "ADD")
    assert names(game.tick()) == ["Added"]


def test_the_seed_is_secret_until_the_end():
    game = race(goal=1)
    before = game.snapshot(0)["fairness"]
    assert game.match.seed not in str([before, game.events(0), game.events(None)])
    game.command("ann", "ADD")
    assert seed_hash(game.snapshot(None)["fairness"]["seed"]) == before["seedHash"]
    assert game.match.entropy == ("salt",)


def test_a_bot_plays_for_a_late_player_until_they_act():
    game = race(turnSeconds=5)
    assert game.tick(4_999) == []
    assert game.tick(1, holding=True) == []
    assert names(game.tick(0)) == ["BotSteppedIn", "Added"]
    game.command("bob", "ADD")
    assert names(game.command("ann", "ADD")) == ["PlayerResumed", "Added"]
    assert game.fold() == game.match


def test_a_game_with_a_clock_is_abandoned_after_five_unattended_minutes():
    game = race(turnSeconds=100, goal=10_000)
    began = game.now
    while not game.match.ending:
        game.tick()
    assert (game.match.ending.reason, game.now - began) == ("abandoned", 300_000)


def test_a_connect_does_not_trip_an_expected_version_but_a_move_does():
    game = race()
    seen = game.match.version
    assert game.commit(presence.connect(game.match, "bob", "g1"), "bob")
    game.command("ann", "ADD", expected=seen)
    with pytest.raises(Refusal, match="VERSION_CONFLICT"):
        game.command("bob", "ADD", expected=seen)


def test_a_player_is_connected_until_their_last_gateway_drops_them():
    game = race()
    connected = []
    for change in (presence.connect, presence.drop):
        for gateway in ("g1", "g2"):
            game.commit(change(game.match, "bob", gateway), "bob")
            connected.append(game.snapshot(0)["seats"][1]["connected"])
    assert connected == [True, True, True, False]
