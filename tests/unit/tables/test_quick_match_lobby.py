import pytest

from parlour_engine.core import quick_match
from parlour_protocol.wire import timestamp
from tests.harness.events import names
from tests.harness.games.race import Race
from tests.harness.tables import DAY, MINUTE, SECOND, Party, Table


def waiting(*people, **options):
    game = Table(Party()).open(people[0], quick=True, **options)
    for who in people:
        game.join(who)
        game.connect(who)
    return game


def is_offered(game):
    return game.summary.match_key == quick_match.key_of(game.match.settings.options)


def test_a_lobby_is_offered_and_listed_only_while_someone_is_there():
    game, seen = waiting("ann", "bob"), []
    for change, who in [(game.drop, "ann"), (game.drop, "bob"), (game.connect, "ann")]:
        change(who)
        seen.append((is_offered(game), game.summary.listed))
    assert seen == [(True, True), (False, False), (True, True)]


def test_a_stranger_who_finds_a_deserted_lobby_does_not_play_an_absent_person():
    game = Table(Race()).open("ann", quick=True)
    game.connect("ann")
    game.drop("ann")

    game.join("bob")

    assert (game.names, game.match.status, game.match.host, is_offered(game)) == (
        {1: "Bob"},
        "waiting",
        1,
        True,
    )
    assert game.faults() == []


def test_a_friend_who_is_invited_starts_the_game_though_its_host_has_stepped_away():
    game = Table(Race()).open("ann")
    game.connect("ann")
    game.drop("ann")
    game.pass_time(DAY)
    assert "GameStarted" in names(game.join("bob"))


@pytest.mark.parametrize(("turn_seconds", "kept"), [(0, MINUTE), (30, MINUTE), (86_400, DAY)])
@pytest.mark.parametrize("has_had_a_socket", [True, False])
def test_one_who_is_away_loses_the_seat_and_the_empty_lobby_closes(turn_seconds, kept, has_had_a_socket):
    game = Table(Race()).open("ann", quick=True, turnSeconds=turn_seconds)
    if has_had_a_socket:
        game.connect("ann")
        game.pass_time(2 * DAY)
        game.drop("ann")
    assert game.tick(kept - 1) == []
    assert names(game.tick(1)) == ["SeatFreed", "GameAbandoned"]
    assert game.faults() == []


def test_one_who_keeps_asking_over_http_keeps_the_seat_for_few_events():
    game = Table(Race()).open("ann", quick=True)
    for _ in range(120):
        game.pass_time(SECOND)
        game.join("ann")
    assert (game.names, game.match.version, game.faults()) == ({0: "Ann"}, 2 + 6, [])


def test_it_starts_by_itself_without_those_who_are_away_or_not_ready():
    game = waiting("ann", "bob", "cat", "dan")
    game.drop("ann")
    game.command("cat", "READY")
    assert game.snapshot(1)["lobby"]["startsAt"] is None
    game.command("dan", "READY")
    assert game.snapshot(1)["lobby"]["startsAt"] == timestamp(game.now + 20 * SECOND)

    game.pass_time(20 * SECOND)

    assert (game.match.status, game.names, game.faults()) == ("playing", {0: "Cat", 1: "Dan"}, [])


def test_a_host_who_is_there_and_never_says_start_holds_nobody_up():
    game = waiting("ann", "bob")
    game.command("bob", "READY")
    game.pass_time(20 * SECOND)
    assert (game.match.status, game.names) == ("playing", {0: "Ann", 1: "Bob"})


def test_newcomers_get_time_to_be_ready_but_cannot_put_the_start_off_for_a_minute():
    game = waiting("ann", "bob")
    game.command("bob", "READY")
    statuses = []
    for _ in range(4):
        game.command("cat", "JOIN")
        game.pass_time(14 * SECOND)
        statuses.append(game.match.status)
        if "Cat" in game.names.values():
            game.command("cat", "LEAVE")
    assert statuses == ["waiting", "waiting", "waiting", "playing"]


def test_bots_alone_start_no_game():
    game = waiting("ann")
    for _ in range(2):
        game.command("ann", "ADD_BOT")
    game.drop("ann")
    game.pass_time(2 * MINUTE)
    assert (game.match.started, game.match.abandoned) == (False, True)


def test_a_game_among_friends_waits_for_its_host():
    game = Table(Party()).open("ann", public=True)
    game.join("bob")
    game.command("bob", "READY")
    game.pass_time(DAY)
    assert game.match.status == "waiting"
