"""Whether games between four bots on `classic` end, and land where the analysis says."""

from dataclasses import dataclass, field
from statistics import NormalDist, median
from typing import Annotated

import numpy as np
import typer
from rich.console import Console
from rich.table import Table

from benchmarks.boards_landings import Comparison, Landings
from parlour_boards.design import creation, documents
from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.design.templates import template
from parlour_boards.game import Boards, board
from parlour_engine.simulation.plan import Plan
from parlour_engine.simulation.playing import Stalled, play
from parlour_engine.simulation.seeds import seeds_of_run
from parlour_protocol.boards.game import BoardsOptions

SEATS = 4
ROUNDS = 300
LEAST_BANKRUPTCY_SHARE = 0.9
# With fewer, the standard errors are themselves too uncertain to judge by.
LEAST_GAMES_TO_JUDGE = 200
# How often a game that matches its analysis would fail the comparison on some square.
FALSE_ALARMS = 0.01

app = typer.Typer(add_completion=False)


@dataclass
class Series:
    landings: Landings
    stalls: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # Of each game that ended by bankruptcy.
    rounds: list[int] = field(default_factory=list)


def play_series(seeds: range, most_steps: int) -> Series:
    layout = documents.layout(creation.unsaved(template("classic")))
    setup, options = board.copy(layout, allow_gaps=False), BoardsOptions(max_rounds=ROUNDS)
    series = Series(Landings(PlayableBoard(layout)))
    plan = Plan(Boards(), options, seats=SEATS, setup=setup, most_moves=most_steps)
    for seed in seeds:
        game = play(plan, seed)
        if not (ending := game.outcome.ending):
            if isinstance(game.error, Stalled):
                series.stalls.append(f"The game with seed {seed} stalled.")
            else:
                series.errors.append(f"The game with seed {seed} failed: {game.error!r}")
            continue
        series.landings.add([each.event for each in game.records], game.match.game, game.match.seed)
        if ending.reason == "bankruptcy":
            series.rounds.append(game.match.game.round)
    return series


def report(comparisons: dict[str, Comparison]) -> Table:
    table = Table("Landings", "Worst square", "Seen, %", "Analysis, %", "Standard errors", "RMS of all")
    for name, each in comparisons.items():
        worst = int(np.argmax(abs(each.deviations)))
        table.add_row(
            name,
            "in jail" if worst == len(each.observed) - 1 else str(worst),
            f"{each.observed[worst]:.3f} ± {each.error[worst]:.3f}",
            f"{each.expected[worst]:.3f}",
            f"{each.deviations[worst]:+.1f}",
            f"{np.sqrt(np.mean(each.deviations**2)):.2f}",
        )
    return table


def compare(landings: Landings, console: Console) -> list[str]:
    judged = landings.completed_with_decks_as_drawn()
    rows = {"As played": landings.as_played(), "Rolled on to the start": landings.completed()}
    console.print(report(rows | {"And decks as drawn": judged}))
    played, completed = landings.rolls
    limit = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / len(judged.observed))
    console.print(f"{played} rolls played, {completed - played} rolled on.")
    console.print(f"{landings.failed_tries} failed tries to leave jail were left out.")
    console.print(f"Chance alone keeps the last row within {limit:.1f} standard errors, with an RMS near 1.")
    return ["The landings differ from the analysis."] if max(abs(judged.deviations)) > limit else []


@app.command()
def main(
    games: Annotated[int, typer.Option(min=1)] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="As for `parlour simulate`.")] = 0,
    most_steps: Annotated[int, typer.Option(min=1, help="A game of more commands has stalled.")] = 50_000,
) -> None:
    """Fails on a stall, an error, too few bankruptcies, or (from 200 games) landings that disagree."""
    console, series = Console(), play_series(seeds_of_run(seed, games), most_steps)
    faults, share = [*series.stalls, *series.errors], len(series.rounds) / games
    console.print(f"{games} games, {len(series.stalls)} stalls, {len(series.errors)} errors.")
    console.print(f"{share:.1%} ended by bankruptcy within {ROUNDS} rounds.")
    if series.rounds:
        console.print(f"Those took a median of {median(series.rounds):g} rounds.")
        differences = compare(series.landings, console)
        faults += differences if games >= LEAST_GAMES_TO_JUDGE else []
    if share < LEAST_BANKRUPTCY_SHARE:
        faults.append(f"Under {LEAST_BANKRUPTCY_SHARE:.0%} of the games ended by bankruptcy.")
    if faults:
        Console(stderr=True).print("\n".join(faults), markup=False)
        raise typer.Exit(1)


if __name__ == "__main__":
    app()
