import pytest

from parlour_cli.bench.figures import MoveRecorder
from parlour_cli.bench.setups import allocate_players
from parlour_cli.errors import CommandError
from tests.harness import BUILT_IN


@pytest.mark.parametrize(
    ("players", "kinds", "cause"),
    [(3, ["boards"], "seat 2, so --players 2"), (4, BUILT_IN, "at least 5 players")],
)
def test_players_who_cannot_all_be_seated_are_refused(players, kinds, cause):
    with pytest.raises(CommandError, match=cause):
        allocate_players(players, kinds)


@pytest.mark.parametrize(("players", "shares"), [(5, [1, 2, 2]), (64, [24, 20, 20]), (None, [24, 20, 20])])
def test_each_game_gets_about_an_equal_share_in_whole_tables(players, shares):
    assert [*allocate_players(players, BUILT_IN).values()] == shares


def test_a_percentile_is_the_latency_that_its_share_of_moves_did_not_exceed():
    recorder = MoveRecorder()
    assert recorder.milliseconds(0.5) is None
    for milliseconds in range(200, 0, -1):
        recorder.moved(milliseconds / 1000)
    assert (recorder.milliseconds(0.5), recorder.milliseconds(0.99)) == (100, 198)
