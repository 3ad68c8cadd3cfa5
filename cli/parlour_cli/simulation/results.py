"""A run's results, as tables and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from parlour_cli.printing import columns
from parlour_cli.simulation.request import Request
from parlour_cli.simulation.running import Run
from parlour_engine.simulation.summary import Share

_INTERVAL = "95% interval"


def tables(run: Run) -> Iterator[str]:
    summary, recipe = run.summary, run.recipe
    if not (lengths := summary.lengths()):
        return
    played = f"{_counted(summary.games, 'game')} of {recipe.kind} for {_counted(recipe.seats, 'seat')}"
    yield f"{played}, from seed {run.seeds[0]}: {_counted(summary.moves, 'move')}."
    yield ""
    seats = enumerate(summary.wins_by_seat())
    yield from columns(("Seat", "Wins", "Rate", _INTERVAL), ((seat, *_cells(won)) for seat, won in seats))
    yield ""
    bots = (
        (bot, f"{won.total:,}", f"{summary.seats_a_game(bot):.3g}", *_cells(won))
        for bot, won in summary.wins_by_bot().items()
    )
    yield from columns(("Bot", "Games", "Seats a game", "Wins", "Rate", _INTERVAL), bots)
    yield ""
    endings = ((reason, *_cells(share)) for reason, share in summary.endings().items())
    yield from columns(("Ending", "Games", "Rate", _INTERVAL), endings)
    yield ""
    mean, margin = lengths.mean, lengths.margin
    interval = "" if margin is None else f"{max(0, mean - margin):,.1f} to {mean + margin:,.1f}"
    ranked = (lengths.least, lengths.p10, lengths.median, lengths.p90, lengths.most)
    yield from columns(
        ("Length", "Mean", _INTERVAL, "Least", "10th", "Median", "90th", "Most"),
        [("moves", f"{mean:,.1f}", interval, *(f"{moves:,}" for moves in ranked))],
    )


def document(run: Run, request: Request) -> dict[str, object]:
    summary = run.summary
    return {
        "kind": run.recipe.kind,
        "seed": run.seeds[0],
        "games": summary.games,
        "moves": summary.moves,
        "events": run.events,
        "winsBySeat": summary.wins_by_seat(),
        "winsByBot": {
            bot: asdict(won) | {"seatsAGame": summary.seats_a_game(bot)}
            for bot, won in summary.wins_by_bot().items()
        },
        "endings": summary.endings(),
        "lengths": summary.lengths(),
        "failed": run.failed,
        "failures": [
            {"seed": each.seed, "cause": each.cause, "repeat": request.command_line(each.seed)}
            for each in run.failures
        ],
    }


def failures(run: Run, request: Request) -> Iterator[str]:
    """A game that is played alone is being looked into, so it gets its traceback."""
    for each in run.failures:
        if len(run.seeds) == 1:
            yield from each.trace.splitlines()
        yield f"The game with seed {each.seed} {each.cause}"
        yield f"  To repeat it: {request.command_line(each.seed)}"
    if more := run.failed - len(run.failures):
        yield f"And {more:,} more."


def _cells(share: Share) -> tuple[str, str, str]:
    return f"{share.count:,}", f"{share.rate:.1%}", f"{share.low:.1%} to {share.high:.1%}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
