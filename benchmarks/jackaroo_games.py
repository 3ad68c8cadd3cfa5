"""Whether Jackaroo games always finish, and how well the bot does against random play."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

import typer
from rich.console import Console
from rich.table import Table

from benchmarks.simulation import Simulation
from parlour_jackaroo.game import Jackaroo
from parlour_protocol.jackaroo import JackarooOptions, RulesetName

LEAST_TWO_PLAYER_RATE = 0.75
PLAYER_COUNTS: tuple[Literal[2, 4], ...] = (2, 4)

app = typer.Typer(add_completion=False)


@dataclass
class Series:
    """The games of one ruleset and player count."""

    options: JackarooOptions
    games: int
    stalled_seeds: list[int] = field(default_factory=list)
    bot_wins: int = 0
    longest_game: int = 0
    slowest_decision: float = 0.0

    @property
    def name(self) -> str:
        return f"{self.options.ruleset} for {self.options.player_count}"

    @property
    def win_rate(self) -> float:
        return self.bot_wins / self.games

    @property
    def faults(self) -> list[str]:
        faults = [f"{self.name}: the game with seed {seed} stalled." for seed in self.stalled_seeds]
        if self.options.player_count == 2 and self.win_rate < LEAST_TWO_PLAYER_RATE:
            faults.append(f"{self.name}: the bot won {self.win_rate:.1%}, under {LEAST_TWO_PLAYER_RATE:.0%}.")
        return faults


def play_series(options: JackarooOptions, seeds: range, most_turns: int) -> Series:
    series, seats = Series(options, len(seeds)), options.player_count
    for seed in seeds:
        bot = seed % seats
        outcome = Simulation(Jackaroo(), options, seats=seats, bots={bot}, seed=seed).play(most_turns)
        if outcome.ending:
            series.bot_wins += bot in outcome.ending.winners
        else:
            series.stalled_seeds.append(seed)
        series.longest_game = max(series.longest_game, outcome.steps)
        series.slowest_decision = max(series.slowest_decision, outcome.slowest_decision)
    return series


def report(results: list[Series]) -> Table:
    table = Table("Games", "Finished", "Bot wins", "Most turns", "Slowest decision (CPU)")
    for series in results:
        table.add_row(
            series.name,
            f"{series.games - len(series.stalled_seeds)}/{series.games}",
            f"{series.win_rate:.1%}",
            str(series.longest_game),
            f"{series.slowest_decision * 1000:.1f} ms",
        )
    return table


@app.command()
def main(
    games: Annotated[int, typer.Option(min=1, help="Games for each ruleset and player count.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="The first game's seed. The others count up.")] = 0,
    most_turns: Annotated[int, typer.Option(min=1, help="A longer game counts as stalled.")] = 50_000,
) -> None:
    """One bot, in each seat by turns, plays against others who pick at random, its partner included."""
    console, notes = Console(), Console(stderr=True)
    results = []
    for ruleset in get_args(RulesetName):
        for count in PLAYER_COUNTS:
            options = JackarooOptions(ruleset=ruleset, player_count=count)
            results.append(series := play_series(options, range(seed, seed + games), most_turns))
            notes.print(f"Played {series.name}: the bot won {series.bot_wins} of {games}.")
    console.print(report(results))
    if faults := [fault for series in results for fault in series.faults]:
        notes.print("\n".join(faults))
        raise typer.Exit(1)


if __name__ == "__main__":
    app()
