"""Logs that real stacks wrote. If one of these fails, change the code: deployments hold such logs."""

import json
from itertools import chain, zip_longest

import pytest

from parlour_replay import replay, replay_all, verify_all
from tests.harness import BUILT_IN
from tests.harness.logs import RECORDINGS, known_part, recorded_lines, recorded_views


@pytest.mark.parametrize("recording", RECORDINGS)
def test_recorded_logs_replay_to_their_final_views(recording):
    views = recorded_views(recording)
    assert {view["kind"] for view in views["games"]} == set(BUILT_IN)
    for view in views["games"]:
        game = replay(recorded_lines(view["kind"], recording), view["kind"], view["id"], view["version"])
        assert known_part(game.snapshot(view["seat"]), view) == view
    for view in views["boards"]:
        board = replay(recorded_lines("boards", recording), "boards", f"board-{view['board']['id']}")
        assert known_part(board.snapshot(), view) == view


@pytest.mark.parametrize("recording", RECORDINGS)
def test_recorded_logs_verify(recording):
    lines = [line for kind in BUILT_IN for line in recorded_lines(kind, recording)]
    verdicts = list(verify_all(lines))
    assert [verdict for verdict in verdicts if not verdict.verified] == []
    assert sum(verdict.checked for verdict in verdicts) == len(lines)


@pytest.mark.parametrize(
    ("kind", "wanted"),
    [
        ("minesweeper", "HintGiven SeedRenewed MineHit FieldCleared FlagPlaced ChatSaid"),
        ("jackaroo", "SelectionMade BonusEarned SevenSplit MarblesSwapped PlayerAttacked CardBurnt GameWon"),
        ("boards", "BoardCreated CityChanged AuctionClosed TradeClosed DeckShuffled CardDrawn GameWon"),
    ],
)
def test_the_first_recording_has_the_events_that_matter(kind, wanted):
    assert set(wanted.split()) <= {json.loads(line)["type"] for line in recorded_lines(kind)}


def test_interleaved_streams_replay_together_as_each_does_alone():
    logs = [recorded_lines(kind) for kind in BUILT_IN]
    # Copies under other names make the log long enough to be spilled in several parts.
    board = [line for line in recorded_lines("boards") if b'"board-1"' in line]
    logs += ([line.replace(b'"board-1"', b'"board-%d"' % n) for line in board] for n in range(2, 60))
    lines = list(filter(None, chain.from_iterable(zip_longest(*logs))))
    assert sum(map(len, lines)) > 2_000_000

    together = list(replay_all(lines))

    assert sum(each.version for each in together) == len(lines)
    assert together == [replay(lines, each.kind, each.id) for each in together]
