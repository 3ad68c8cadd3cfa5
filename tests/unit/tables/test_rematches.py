import json

import pytest

from parlour_engine.core import rematch, views
from parlour_protocol.errors import Refusal
from tests.harness.tables import Party, Table


def ended(**options):
    """Ann, a bot, Cat and Dan have played."""
    game = Table(Party()).open("ann", **{"goal": 1, "starts": "full", "public": True} | options)
    game.command("ann", "ADD_BOT")
    for who in ("cat", "dan"):
        game.join(who)
    game.command("ann", "ADD")
    return game


def test_everyone_sits_where_they_sat_whoever_asks_and_whoever_comes_first():
    last = ended()
    game = last.open_rematch("cat")
    assert game.snapshot(2)["lobby"]["held"] == [{"seat": 0, "name": "Ann"}, {"seat": 3, "name": "Dan"}]

    game.command("cat", "ADD_BOT")
    for who in ("dan", "ann"):
        game.join(who)

    assert (game.names, game.match.status) == (last.names, "playing")
    assert game.faults() == last.faults() == []


@pytest.mark.parametrize("seat", [None, 0])
def test_a_held_seat_goes_to_no_stranger_bot_or_neighbour(seat):
    game = ended().open_rematch("cat")
    game.command("cat", "ADD_BOT")
    for who, command in [
        ("eve", "JOIN"),
        ("cat", "ADD_BOT"),
        *[("dan", "JOIN"), ("cat", "JOIN")] * (seat == 0),
    ]:
        with pytest.raises(Refusal, match=r"ROOM_FULL.*held"):
            game.command(who, command, seat=seat)
    assert (game.summary.listed, game.summary.match_key) == (False, None)


def test_only_its_player_is_offered_a_held_seat_even_where_there_are_no_spectators():
    game = ended(allowSpectators=False).open_rematch("cat")
    game.command("cat", "ADD_BOT")

    anns = json.loads(views.snapshot(game.rules, game.match, views.admit(game.match, "ann"), "ann"))

    assert (anns["legal"], anns["lobby"]["yourSeat"]) == ([{"type": "JOIN"}], 0)
    assert (game.snapshot(None)["legal"], game.snapshot(None)["lobby"]["yourSeat"]) == ([], None)
    with pytest.raises(Refusal, match="FORBIDDEN"):
        views.admit(game.match, "eve")


def test_a_seat_that_is_declined_or_freed_is_anyones():
    game = ended().open_rematch("cat")
    game.command("ann", "LEAVE")
    game.command("cat", "KICK", seat=3)
    assert game.summary.listed

    game.join("eve")
    game.command("dan", **rematch.join_command(game.match, "dan", 3).model_dump())

    assert (game.names, game.faults()) == ({0: "Eve", 2: "Cat", 3: "Dan"}, [])


def test_no_seat_is_held_for_one_who_left_the_last_game():
    last = Table(Party()).open("ann", goal=1, starts="full", seats=3)
    for who in ("bob", "cat"):
        last.join(who)
    last.command("cat", "LEAVE")
    last.command("ann", "ADD")
    assert last.open_rematch("bob").snapshot(1)["lobby"]["held"] == [{"seat": 0, "name": "Ann"}]


def test_a_rematch_closes_when_its_last_person_leaves_and_the_log_may_name_another():
    last = ended()
    first = last.open_rematch("cat")
    assert not rematch.has_closed(first.match)
    first.command("cat", "LEAVE")

    assert rematch.has_closed(first.match)
    with pytest.raises(Refusal, match="GAME_OVER"):
        first.join("ann")
    assert last.open_rematch("ann").match.id == last.match.next != first.match.id
    assert last.faults() == []
