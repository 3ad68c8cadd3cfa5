import json
from typing import Annotated, Literal

import pytest
from pydantic import Field, TypeAdapter

from parlour_engine.core import commands, views
from parlour_jackaroo.game import Jackaroo
from parlour_minesweeper.game import Minesweeper
from parlour_protocol.errors import Refusal
from parlour_protocol.games import Command, SeatCommand
from parlour_protocol.rpc import Player
from tests.harness.boards_game import BoardsGame
from tests.harness.events import names
from tests.harness.games.race import Added, Race
from tests.harness.tables import Party, Table


def partners():
    return Table(Jackaroo()).open("ann", playerCount=4, ruleset="classic", turnSeconds=0)


def seen_by(game, player):
    return json.loads(views.snapshot(game.rules, game.match, views.admit(game.match, player), player))


def test_two_friends_sit_as_partners_against_two_bots():
    game = partners()
    game.command("bob", "JOIN", seat=2)
    game.command("ann", "ADD_BOT", seat=3)
    lobby = game.snapshot(0)["lobby"]
    game.command("ann", "ADD_BOT")

    assert (lobby["teams"], lobby["options"]["ruleset"], lobby["most"]) == ([[0, 2], [1, 3]], "classic", 4)
    assert game.names == {0: "Ann", 1: "Bot 2", 2: "Bob", 3: "Bot 4"}
    assert [player["team"] for player in game.snapshot(0)["view"]["players"]] == [0, 1, 0, 1]
    assert "lobby" not in game.snapshot(0)
    assert game.faults() == []


@pytest.mark.parametrize(("seats", "ruleset"), [(2, "classic"), (4, "quick")])
def test_a_game_with_no_partners_shows_no_teams(seats, ruleset):
    game = Table(Jackaroo()).open("ann", playerCount=seats, ruleset=ruleset)
    assert game.snapshot(0)["lobby"]["teams"] == []


def test_the_host_moves_to_a_free_seat_and_stays_the_host():
    game = partners()
    game.join("bob")
    assert game.command("ann", "JOIN", seat=0) == []
    game.command("ann", "JOIN", seat=3)
    game.join("cat")

    assert (game.names, game.snapshot(0)["lobby"]["host"]) == ({0: "Cat", 1: "Bob", 3: "Ann"}, 3)
    with pytest.raises(Refusal, match="FORBIDDEN"):
        game.command("cat", "ADD_BOT")
    assert game.faults() == []


@pytest.mark.parametrize(("who", "command"), [("cat", "JOIN"), ("ann", "JOIN"), ("ann", "ADD_BOT")])
@pytest.mark.parametrize(
    ("seat", "refusal"), [(1, "ROOM_FULL: That seat is taken"), (4, "from 0 to 3"), (-1, "VALIDATION_ERROR")]
)
def test_a_seat_that_cannot_be_had_is_refused_and_no_other_is_given(who, command, seat, refusal):
    game = partners()
    game.join("bob")
    with pytest.raises(Refusal, match=refusal):
        game.command(who, command, seat=seat)


def test_nobody_changes_seats_in_play():
    game = Table(Minesweeper()).open("ann", coop=True)
    game.command("bob", "JOIN", seat=5)
    with pytest.raises(Refusal, match="no longer waiting"):
        game.command("bob", "JOIN", seat=1)


def test_the_host_removes_a_bot_and_a_joiner_who_cannot_come_back():
    game = Table(Party()).open("ann")
    game.join("bob")
    game.command("ann", "ADD_BOT")
    assert "KICK" not in {command["type"] for command in game.snapshot(0)["legal"]}

    game.command("ann", "KICK", seat=2)
    game.command("ann", "KICK", seat=1)

    assert game.names == {0: "Ann"}
    with pytest.raises(Refusal, match="FORBIDDEN: The host has removed you"):
        game.join("bob")
    shown = [seen_by(game, who) for who in ("bob", "cat")]
    assert [(each["legal"], each["lobby"]["removed"]) for each in shown] == [
        ([], True),
        ([{"type": "JOIN"}], False),
    ]
    assert game.faults() == []


@pytest.mark.parametrize(
    ("who", "seat", "refusal"),
    [
        ("bob", 0, "FORBIDDEN"),
        ("eve", 1, "NOT_SEATED"),
        ("ann", 0, "own seat"),
        ("ann", 2, "free"),
        ("ann", 9, "0 to 3"),
    ],
)
def test_a_kick_that_makes_no_sense_says_why(who, seat, refusal):
    game = Table(Party()).open("ann")
    game.join("bob")
    with pytest.raises(Refusal, match=refusal):
        game.command(who, "KICK", seat=seat)


def test_nobody_is_kicked_once_play_has_begun():
    game = Table(Race()).open("ann")
    game.join("bob")
    with pytest.raises(Refusal, match="no longer waiting"):
        game.command("ann", "KICK", seat=1)


class Kick(Command):
    type: Literal["KICK"] = "KICK"
    amount: int


class Football(Race):
    commands = TypeAdapter(Annotated[Kick | SeatCommand, Field(discriminator="type")])


def test_a_game_with_a_kick_of_its_own_keeps_it():
    game = Table(Football()).open("ann")
    game.join("bob")
    assert game.command("ann", "KICK", amount=7) == [Added(7)]


def test_a_seat_that_was_given_up_is_a_bots_by_name_in_the_result_too():
    game = Table(Party()).open("ann", seats=3, starts="full", goal=1, botDelayMs=0)
    for who in ("bob", "cat"):
        game.join(who)
    game.command("ann", "RESIGN")
    game.tick()

    ended = game.snapshot(1)
    assert ended["result"]["winners"] == [0]
    assert [ended["seats"][0][field] for field in ("name", "bot", "replaces")] == ["Bot 1", True, "Ann"]
    assert "replaces" not in ended["seats"][1] | game.summary.summary["seats"][0]


def jackaroo(*people, seats):
    game = Table(Jackaroo()).open("ann", playerCount=seats)
    for who in people:
        game.join(who)
    return game


@pytest.mark.parametrize(
    ("game", "who", "leave", "resign"),
    [
        (lambda: jackaroo(seats=2), "ann", "frees", "nothing"),
        (lambda: jackaroo("bob", seats=2), "ann", "bot", "concedes"),
        (lambda: jackaroo(Player("bob", "Bob", forfeits=True), seats=2), "ann", "concedes", "concedes"),
        (lambda: jackaroo("bob", "cat", "dan", seats=4), "ann", "bot", "bot"),
        (BoardsGame, "0", "bot", "concedes"),
    ],
)
def test_a_player_can_ask_what_leaving_and_resigning_would_do(game, who, leave, resign):
    game = game()
    exits = commands.exits(game.rules, game.match, Player(who, ""), game.inputs())
    assert (exits.leave, exits.resign) == (leave, resign)


def test_a_new_name_trips_no_expected_version():
    game = Table(Race()).open("ann")
    game.join("bob")
    seen = game.match.version
    assert commands.rename(game.match, "bob", "Bob") == commands.rename(game.match, "eve", "Eve") == []
    game.commit(commands.rename(game.match, "bob", "Robert"), "bob")

    assert names(game.command("ann", "ADD", expected=seen)) == ["Added"]
    assert (game.names[1], game.faults()) == ("Robert", [])


def test_a_game_waits_for_whoever_must_get_ready_start_it_or_move():
    game = Table(Party()).open("ann", turnSeconds=10, botDelayMs=60_000)
    awaited = []

    def note():
        awaited.append([seat for seat in game.match.seats if views.is_awaited(game.rules, game.match, seat)])

    for who, command in [("bob", "JOIN"), ("bob", "READY"), ("ann", "START"), ("ann", "ADD")]:
        note()
        game.command(who, command)
    note()
    game.tick()
    game.command("ann", "ADD")
    note()

    assert awaited == [[], [1], [0], [0], [1], []], "at the end, a bot is standing in"
