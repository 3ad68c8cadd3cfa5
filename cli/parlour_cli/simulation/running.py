"""A whole run: handing out seeds, and gathering the games in order, whichever process played them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from parlour_cli.exports.formats import format_of
from parlour_cli.parallel import in_order
from parlour_cli.saving import saving
from parlour_cli.simulation.request import Recipe
from parlour_cli.simulation.worker import Failed, Finished, Worker
from parlour_engine.simulation.summary import Summary

# Enough that passing a batch costs little beside playing it, and few enough that the last ones end together.
_MOVES_A_BATCH = 500
_MOST_FAILURES_KEPT = 10


class _NoGames(Exception):
    """Leaves the output as it was."""


class Run:
    """Only the games that ended are counted and written. `failures` holds the first few of the others."""

    def __init__(self, recipe: Recipe, seeds: range) -> None:
        self.recipe = recipe
        self.seeds = seeds
        self.summary = Summary(recipe.seats)
        self.failures: list[Failed] = []
        self.failed = 0
        self.events = 0

    def play(self, jobs: int, output: Path | None, report: Callable[[int], None]) -> None:
        """`report` is given the number of games played so far."""
        worker = Worker(self.recipe, wants_lines=output is not None)
        with suppress(_NoGames), ExitStack() as held:
            write = held.enter_context(_export(output)) if output else None
            batches = in_order(worker, self._batches(), min(jobs, len(self.seeds)))
            for batch in held.enter_context(closing(batches)):
                for game in batch:
                    self._take(game, write)
                report(self.summary.games + self.failed)
            if not self.summary.games:
                raise _NoGames

    def _take(self, game: Finished | Failed, write: Callable[[Sequence[bytes]], object] | None) -> None:
        if isinstance(game, Failed):
            self.failed += 1
            self.failures += [game] if self.failed <= _MOST_FAILURES_KEPT else []
            return
        self.summary.add(game.outcome)
        # One game at a time, since a writer's bytes may depend on how its lines are grouped.
        if write:
            write([b'{"position":%d%b' % each for each in enumerate(game.lines, self.events + 1)])
            self.events += len(game.lines)

    def _batches(self) -> Iterator[range]:
        """Their size follows from the games so far, and has no bearing on any result."""
        rest, summary = self.seeds, self.summary
        while rest:
            size = max(1, min(summary.games, _MOVES_A_BATCH * summary.games // max(1, summary.moves)))
            yield rest[:size]
            rest = rest[size:]


@contextmanager
def _export(output: Path) -> Iterator[Callable[[Sequence[bytes]], object]]:
    make_writer = format_of(output).writer
    with saving(output) as file:
        if make_writer is None:
            yield lambda lines: file.write(b"\n".join(lines) + b"\n")
        else:
            with closing(make_writer(file)) as writer:
                yield writer.write
