from typer.testing import CliRunner

from benchmarks.jackaroo_games import Series, app
from benchmarks.simulation import Simulation
from parlour_jackaroo.game import Jackaroo
from parlour_protocol.jackaroo import JackarooOptions
from tests.harness.games.race import Race, RaceOptions


def test_a_few_games_of_each_kind_finish_and_the_bot_beats_random_play():
    result = CliRunner().invoke(app, ["--games", "8"])
    assert (result.exit_code, result.stdout.count("8/8")) == (0, 4)


def test_a_stalled_game_fails_the_run_and_names_its_seed():
    result = CliRunner().invoke(app, ["--games", "1", "--seed", "7", "--most-turns", "3"])
    assert result.exit_code == 1
    assert "seed 7 stalled" in result.stderr


def test_a_weak_bot_is_a_fault_only_with_two_players():
    cases = [(2, 75), (2, 74), (4, 10)]
    series = [Series(JackarooOptions(player_count=count), 100, bot_wins=wins) for count, wins in cases]
    assert [len(each.faults) for each in series] == [0, 1, 0]


def test_one_seed_always_gives_the_same_game():
    simulations = [
        Simulation(Jackaroo(), JackarooOptions(), seats=2, bots={0}, seed=seed) for seed in (1, 1, 2)
    ]
    for simulation in simulations:
        simulation.play(40)
    assert simulations[0].match == simulations[1].match != simulations[2].match


def test_the_simulation_plays_other_rules_too():
    outcome = Simulation(Race(), RaceOptions(goal=30), seats=2, bots={1}, seed=0).play(30)
    assert outcome.ending.reason == "goal"
