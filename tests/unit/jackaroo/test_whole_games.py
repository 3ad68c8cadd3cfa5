import pytest

from parlour_engine.simulation.plan import RANDOM_BOT, Plan, default_bot
from parlour_engine.simulation.playing import play
from parlour_engine.simulation.seeds import seeds_of_run
from parlour_jackaroo.game import Jackaroo
from parlour_protocol.jackaroo import JackarooOptions


@pytest.mark.parametrize("ruleset", ["quick", "classic"])
@pytest.mark.parametrize("seats", [2, 4])
def test_games_finish_and_the_bot_beats_random_play(ruleset, seats):
    options = JackarooOptions(ruleset=ruleset, player_count=seats)
    bots = [default_bot(Jackaroo()), *[RANDOM_BOT] * (seats - 1)]
    plan = Plan(Jackaroo(), options, seats=seats, bots=bots)
    outcomes = [play(plan, seed).outcome for seed in seeds_of_run(0, 8)]
    assert sum(each.bots.index("default") in each.ending.winners for each in outcomes) >= 6
