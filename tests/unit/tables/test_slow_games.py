import pytest

from parlour_engine.core.match_events import BotSteppedIn, GameAbandoned
from parlour_engine.core.rules import Wait
from parlour_jackaroo.game import Jackaroo
from tests.harness.games.race import Add, Race
from tests.harness.tables import DAY, MINUTE, Table


def begun(rules, *people, **options):
    game = Table(rules).open("ann", **options)
    for who in people:
        game.join(who)
    return game


def test_a_game_of_a_day_a_move_goes_on_for_weeks_with_nobody_connected():
    game = begun(Race(), "bob", turnSeconds=86_400)
    for move in range(14):
        game.pass_time(DAY - 1)
        game.command(("ann", "bob")[move % 2], "ADD")
    assert (game.state.total, game.match.status) == (14, "playing")


@pytest.mark.parametrize("turn_seconds", [1, 200, 3_600, 86_400])
@pytest.mark.parametrize("people", [("bob",), ("bob", "cat", "dan")])
def test_every_persons_clock_runs_out_before_a_game_is_abandoned(people, turn_seconds):
    game = begun(
        Jackaroo(), *people, playerCount=len(people) + 1, turnSeconds=turn_seconds, botDelayMs=20_000
    )
    began = game.now

    game.pass_time(9 * DAY)

    stood_in = {record.event.seat for record in game.records if isinstance(record.event, BotSteppedIn)}
    assert (game.match.abandoned, stood_in, game.faults()) == (True, {*range(len(people) + 1)}, [])
    assert game.records[-1].at - began >= 5 * MINUTE


def test_an_invitation_to_a_slow_game_lasts_as_long_as_a_turn():
    game = begun(Race(), turnSeconds=86_400)
    assert game.tick(DAY - 1) == []
    assert game.tick(1) == [GameAbandoned()]


class PassingRace(Race):
    def waits(self, state):
        return [Wait(state.turn, state.since, Add())]


def test_clocks_that_end_in_default_moves_do_not_keep_a_game_for_ever():
    game = begun(PassingRace(), "bob", turnSeconds=86_400)
    game.pass_time(3 * DAY)
    assert (game.match.abandoned, game.state.total) == (True, 2)


@pytest.mark.parametrize(("after", "is_sound"), [(5 * MINUTE, True), (5 * MINUTE - 1, False)])
def test_a_slow_game_that_format_1_abandoned_still_verifies(after, is_sound):
    game = begun(Race(), "bob", turnSeconds=86_400)
    game.now += after
    game.commit([GameAbandoned()])
    assert (game.faults() == []) == is_sound
