import gc
import json
import pickle
import sys
from collections import Counter
from types import FunctionType, ModuleType

import pytest

from parlour_boards.game import Boards
from parlour_boards.simulating import from_template
from parlour_engine.core import views
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.core.verifying.verifier import Verifier
from parlour_engine.simulation.plan import RANDOM_BOT, Bot, Plan
from parlour_engine.simulation.playing import Stalled, Table, play
from parlour_engine.simulation.seeds import game_id, seeds_of_run
from parlour_engine.simulation.summary import Summary, share, spread
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.events import DeckShuffled
from parlour_minesweeper.game import Minesweeper
from parlour_minesweeper.game.events import CellsOpened, HintGiven, MineHit
from parlour_protocol.boards.game import BoardsOptions
from parlour_protocol.errors import Refusal
from parlour_protocol.ids import IdFormat
from parlour_protocol.jackaroo import JackarooOptions
from parlour_protocol.minesweeper import MinesweeperOptions
from tests.harness.games.race import Add, Race, RaceBegan, RaceOptions

TABLES = {
    "jackaroo": (Jackaroo(), JackarooOptions(player_count=4), 4, ()),
    "boards": (Boards(), BoardsOptions(), 3, from_template(BoardsOptions()).events),
    "minesweeper": (Minesweeper(), MinesweeperOptions(level="expert", coop=True), 2, ()),
}


def plan_of(kind, *bots):
    rules, options, seats, setup = TABLES[kind]
    return Plan(rules, options, seats=seats, bots=bots, setup=setup)


def race(*bots, rules=None, goal=12, **more):
    return Plan(rules or Race(), RaceOptions(goal=goal), seats=2, bots=bots, **more)


def always(command, name="mine"):
    return Bot(name, lambda *_: command)


def reachable(*roots):
    """All the data that these objects hold."""
    seen, unvisited = {}, list(roots)
    while unvisited:
        each = unvisited.pop()
        if id(each) not in seen and not isinstance(each, type | FunctionType | ModuleType):
            seen[id(each)] = each
            unvisited += gc.get_referents(each)
    return seen.values()


@pytest.mark.parametrize("kind", TABLES)
def test_a_bot_is_given_its_seat_s_snapshot_and_nothing_that_leads_to_a_secret(kind):
    rules, given = TABLES[kind][0], []

    def spy(*arguments):
        given.append(arguments)
        return rules.bot(*arguments)

    table = Table(plan_of(kind, Bot("spy", spy)), 1)
    for _ in range(12):
        before = table.match
        table.step()
        view, seat, legal, _ = given[-1]
        snapshot = json.loads(views.snapshot(rules, before, seat))
        assert json.loads(view.to_json()) == snapshot["view"]
        assert [json.loads(each.to_json()) for each in legal] == snapshot["legal"]
    held = reachable(given[-1])
    assert not [each for each in held if isinstance(each, Match | rules.state_type | Event | Card)]
    secrets = {before.seed, getattr(before.game, "solution", before.seed)}
    assert not [each for each in held if isinstance(each, str) and each in secrets]


def test_the_cards_do_not_depend_on_what_the_bots_draw():
    games = [play(plan_of("jackaroo", *bots), 5) for bots in ([], [RANDOM_BOT])]
    decks = [[each.event for each in game.records if isinstance(each.event, DeckShuffled)] for game in games]
    assert decks[0][:2] == decks[1][:2]
    assert games[0].records != games[1].records


def test_minesweeper_s_bot_opens_each_hinted_cell_and_loses_only_by_a_guess():
    plan, reasons = Plan(Minesweeper(), MinesweeperOptions(rows=6, cols=6, mines=8), seats=1), Counter()
    for seed in seeds_of_run(0, 20):
        game, hint = play(plan, seed), None
        reasons[game.outcome.ending.reason] += 1
        for event in (each.event for each in game.records):
            if isinstance(event, HintGiven):
                hint = event.advice
            elif isinstance(event, CellsOpened | MineHit):
                assert event.cell == hint.cell
                assert isinstance(event, CellsOpened) or hint.odds is not None
    assert set(reasons) == {"cleared", "mine"}


def test_a_game_is_the_same_however_it_is_put_down_and_taken_up():
    table = Table(race(), 3)
    while not table.match.ending:
        table.step()
        table.records.clear()
        table = pickle.loads(pickle.dumps(table))
    assert table.match == play(race(), 3).match != play(race(), 4).match


def test_rotation_tells_a_good_seat_from_a_good_bot():
    """With a goal of 1 the first seat always wins, and with 3 a move against 1 the better bot does."""
    small, large = always(Add(amount=1), "small"), always(Add(amount=3), "large")
    for goal, by_seat, by_bot in (
        (1, [10, 0], {"large": 5, "small": 5}),
        (3, [5, 5], {"large": 10, "small": 0}),
    ):
        summary = Summary(2)
        for seed in seeds_of_run(7, 10):
            summary.add(play(race(small, large, goal=goal), seed).outcome)
        assert [each.count for each in summary.wins_by_seat()] == by_seat
        assert {bot: each.count for bot, each in summary.wins_by_bot().items()} == by_bot


@pytest.mark.parametrize("names", ["ab", "abc", "abcd", "abcde"])
def test_every_bot_has_every_seat_equally_often(names):
    plan = plan_of("jackaroo", *(always(None, name) for name in names))
    sat = Counter(each for seed in seeds_of_run(9, 60) for each in enumerate(plan.lineup(seed)))
    assert (len(sat), set(sat.values())) == (4 * len(names), {60 // len(names)})


def test_runs_from_neighbouring_seeds_share_no_game_and_a_run_s_ids_all_differ():
    assert set(seeds_of_run(1, 1000)).isdisjoint(seeds_of_run(2, 1000))
    fewest = IdFormat("0123456789", 6)
    assert len({game_id(fewest, seed) for seed in seeds_of_run(1, 20_000)}) == 20_000


class Stuck(Race):
    def legal(self, state, seat):
        return []


class Unattended(Race):
    def waits(self, state):
        return []


class WithNoTurns(Race):
    waits = Rules.waits


class Timed(Race):
    """Nobody is waited for until the timer has run."""

    def waits(self, state):
        return super().waits(state) if state.since % 1000 else []

    def timer(self, state):
        return None if state.since % 1000 else state.since + 5001

    def on_timer(self, state, context):
        return [RaceBegan()]


@pytest.mark.parametrize("rules", [WithNoTurns(), Timed()])
def test_a_game_that_waits_for_nobody_at_times_ends_and_verifies(rules):
    table, verifier = Table(race(rules=rules), 0), Verifier(rules, "")
    while not (before := table.match).ending:
        table.records.clear()
        table.step()
        assert verifier.check(before, table.records) is None


def test_a_game_s_timer_runs_when_it_falls_due_and_is_no_move():
    game = play(race(always(Add(amount=3)), rules=Timed()), 0)
    began, timed = (each.at for each in game.records if isinstance(each.event, RaceBegan))
    assert (timed - began, game.outcome.moves, game.error) == (5001, 4, None)


@pytest.mark.parametrize(
    ("plan", "error", "cause"),
    [
        (race(most_moves=3), Stalled, "not ended after 3 moves"),
        (race(rules=Stuck()), Stalled, "waits for seat 0, which has no legal command"),
        (race(rules=Unattended()), Stalled, "waits for no seat"),
        (race(always(Add(amount=0))), Stalled, "changed nothing"),
        (race(always(None)), TypeError, "must return a command, not NoneType"),
        (race(always({"type": "ADD", "amount": 9})), Refusal, "amount"),
        (race(always({"type": "RESIGN"})), TypeError, "the game's own moves"),
        (race(Bot("quitter", lambda *_: sys.exit(0))), SystemExit, "0"),
    ],
)
def test_a_game_that_cannot_go_on_says_why_and_is_not_counted(plan, error, cause):
    game, summary = play(plan, 0), Summary(2)
    summary.add(game.outcome)
    assert (type(game.error), game.outcome.ending, summary.games) == (error, None, 0)
    assert cause in str(game.error)


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (10, 10, 0.7225, 1)],
)
def test_wilson_s_interval(count, total, low, high):
    found = share(count, total)
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


def test_the_spread_of_one_to_a_hundred():
    found = spread(Counter(range(1, 101)))
    assert (found.mean, found.least, found.p10, found.median, found.p90, found.most) == (
        50.5,
        1,
        10,
        50,
        90,
        100,
    )
    assert found.margin == pytest.approx(1.96 * 29.0115 / 10, abs=1e-3)
    assert spread(Counter([7])).margin is None
