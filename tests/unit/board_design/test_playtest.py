import math
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from benchmarks.board_analysis import largest_board
from parlour_boards import jobs
from parlour_boards.design import creation
from parlour_boards.design.templates import template
from parlour_boards.playtest import findings, series
from parlour_boards.playtest.tally import Tally
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.boards.playtests import Playtest, PlaytestQuery
from parlour_protocol.errors import Code, Refusal
from tests.harness.board_strategies import board_files
from tests.harness.sketches import JAIL, gold_mine, playable, sketch

NOTHING_TO_BUY = sketch(12, {1: JAIL})


def answers(file, seconds=math.inf, **terms):
    source = creation.unsaved(BoardFile.model_validate(file))
    while source:
        answer, source = jobs.playtest(source, PlaytestQuery(version=1, **terms), seconds)
        yield Playtest.model_validate_json(answer)


def playtest(file, **terms):
    [result] = answers(file, **terms)
    return result


def test_the_result_depends_on_the_seed_and_not_on_where_play_was_paused():
    terms = {"players": 2, "games": 2, "starting_cash": 300, "max_rounds": 30}
    *paused, last = answers(template("quick"), seconds=0, **terms)

    assert len(paused) > 50
    assert not any(each.done for each in paused)
    assert [each.progress for each in paused] == sorted(each.progress for each in paused)
    assert last == playtest(template("quick"), **terms) != playtest(template("quick"), seed=1, **terms)
    assert (last.done, last.progress, last.played) == (True, 1, 2)


@pytest.mark.parametrize(
    ("transfer", "verdicts"), [("collect_from_each", "above below"), ("pay_each", "below above")]
)
def test_a_board_that_the_first_roll_decides_is_found_out(transfer, verdicts):
    squares = {place: {"type": transfer, "amount": 100_000} for place in range(2, 13)}
    result = playtest(sketch(13, squares | {1: JAIL}), players=2, games=20)

    assert [seat.verdict for seat in result.seats] == verdicts.split()
    assert (result.endings.bankruptcy.count, result.rounds.median) == (20, 1)


def test_a_set_that_wins_is_found_out():
    gold, dust = playtest(gold_mine(), players=2, games=50).sets

    assert (gold.name, gold.positions, gold.wins.count, gold.wins.verdict) == ("Gold", [7], 50, "above")
    # The winner inherits Dust from the loser, which must not count as winning with it.
    assert (dust.name, dust.wins.verdict) == ("Dust", "unclear")


def test_games_that_never_end_have_no_length_and_ties_have_no_winner():
    result = playtest(NOTHING_TO_BUY, games=20, max_rounds=5)

    assert result.endings.round_limit.percent == 100
    assert set(dict(result.rounds).values()) == {None}
    assert sum(seat.count for seat in result.seats) == result.seats[0].total < 20
    assert result.sets == []


@pytest.mark.parametrize("file", [NOTHING_TO_BUY, largest_board()], ids=["endless", "625 squares"])
def test_the_work_is_bounded_for_each_game_and_in_all(file, monkeypatch):
    monkeypatch.setattr(series, "MOST_WORK_A_GAME", 300)
    monkeypatch.setattr(series, "MEAN_WORK_A_GAME", 1)

    result = playtest(file, players=8, games=850, max_rounds=1000)

    assert (result.done, result.played, result.endings.cut_off.count) == (True, 3, 3)
    assert {(seat.total, seat.low, seat.high, seat.verdict) for seat in result.seats} == {
        (0, 0, 100, "unclear")
    }


@settings(max_examples=20, derandomize=True, deadline=None)
@given(board_files())
def test_any_board_is_played_or_refused_as_unplayable(file):
    try:
        outcome = playtest(file, games=1, max_rounds=10).played
    except Refusal as refusal:
        outcome = refusal.code
    assert outcome in (1, Code.BOARD_UNPLAYABLE)


@pytest.mark.parametrize(
    ("finished", "stopped", "expected"),
    [
        # The 95% interval for the median of 100 runs from the 40th to the 61st.
        (range(1, 101), [], (10, 50, 90, 40, 61)),
        (range(1, 56), [200] * 45, (10, 50, None, 40, None)),
        (range(1, 100), [45], (10, None, None, 40, None)),
        (range(1, 6), [], (1, 3, 5, None, None)),
        ([], [], (None,) * 5),
    ],
)
def test_lengths_are_given_only_as_far_as_they_are_known(finished, stopped, expected):
    tally = Tally(len(finished) + len(stopped), finished_at=Counter(finished), stopped_at=Counter(stopped))

    assert tuple(dict(findings.length(tally)).values()) == expected


@pytest.mark.parametrize(
    ("wins", "verdict"), [(39, "below"), (40, "unclear"), (60, "unclear"), (61, "above")]
)
def test_the_first_seat_is_judged_by_an_exact_test(wins, verdict):
    assert findings.seats(Tally(seat_wins=Counter({0: wins, 1: 100 - wins})), 2)[0].verdict == verdict


def test_luck_rarely_gives_any_of_many_fair_sets_a_verdict():
    board, random, alarms = playable(template("classic")), Random(0), 0
    games = Counter({places[0]: random.randint(1, 200) for places in board.sets.values()})
    for _ in range(300):
        wins = Counter({first: sum(random.random() < 0.25 for _ in range(n)) for first, n in games.items()})
        found = findings.sets(Tally(set_games=games, set_wins=wins), 4, board)
        alarms += any(each.wins.verdict != "unclear" for each in found)

    assert alarms <= 0.05 * 300
    assert {"Stations", "Utilities"} < {each.name for each in found}
