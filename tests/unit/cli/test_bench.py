import pytest

from parlour_cli.bench.figures import MoveRecorder
from tests.harness.cli import parlour


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--game", "boards", "--players", "3"], "must be even"), (["--players", "4"], "at least 5 players")],
)
def test_players_who_cannot_all_be_seated_are_refused(tmp_path, arguments, cause):
    done = parlour("bench", "--data", tmp_path, *arguments)
    assert done.returncode == 1
    assert cause in done.stderr


def test_a_percentile_is_the_latency_that_its_share_of_moves_did_not_exceed():
    recorder = MoveRecorder()
    assert recorder.milliseconds(0.5) is None
    for milliseconds in range(200, 0, -1):
        recorder.moved(milliseconds / 1000)
    assert (recorder.milliseconds(0.5), recorder.milliseconds(0.99)) == (100, 198)
