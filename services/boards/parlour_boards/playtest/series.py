"""A play-test's games, which can be put down after any move and taken up in another process."""

from parlour_boards.game import Boards, board
from parlour_boards.game.events import DeedPassed
from parlour_boards.playtest import findings
from parlour_boards.playtest.tally import Tally
from parlour_engine.simulation.plan import Plan
from parlour_engine.simulation.playing import Table
from parlour_engine.simulation.seeds import seeds_of_run
from parlour_protocol.boards.documents import Layout
from parlour_protocol.boards.game import BoardsOptions
from parlour_protocol.boards.playtests import Playtest, PlaytestQuery

# Work is counted, and not timed, so that every machine plays the same games. A unit is about one move on
# the classic board. A move costs more with each property that is owned and each event that it sets off.
_WORK_A_PROPERTY = 1 / 40
_WORK_AN_EVENT = 1 / 10
# A game is cut off at this.
MOST_WORK_A_GAME = 40_000
# No more games begin once this much has been done for each that was asked for.
MEAN_WORK_A_GAME = 3_000

_RULES = Boards()


class Series:
    """One board and query always give the same games, wherever play is paused."""

    def __init__(self, layout: Layout, terms: PlaytestQuery) -> None:
        """Raises a Refusal if the board cannot be played."""
        options = BoardsOptions(
            max_players=terms.players, starting_cash=terms.starting_cash, max_rounds=terms.max_rounds
        )
        self._terms = terms
        self._tally = Tally()
        self._plan = Plan(_RULES, options, seats=terms.players, setup=board.copy(layout, terms.allow_gaps))
        self._seeds = seeds_of_run(terms.seed, terms.games)
        self._work = 0.0
        self.is_done = False
        self._begin_game()

    def __setstate__(self, state: dict[str, object]) -> None:
        _forget_boards()
        self.__dict__.update(state)

    def step(self) -> None:
        """Plays one move."""
        table = self._table
        table.step()
        state = table.match.game
        self._work += 1 + len(state.holdings) * _WORK_A_PROPERTY + len(table.records) * _WORK_AN_EVENT
        self._note_completed_sets()
        table.records.clear()
        if state.ending or self._work >= self._cut_off_at:
            self._tally.add(state, self._completed_by)
            self.is_done = self._progress() == 1
            if not self.is_done:
                self._begin_game()

    def report(self) -> Playtest:
        tally, players = self._tally, self._terms.players
        return Playtest(
            version=self._terms.version or 0,
            done=self.is_done,
            progress=self._progress(),
            played=tally.played,
            endings=findings.endings(tally),
            rounds=findings.length(tally),
            seats=findings.seats(tally, players),
            sets=findings.sets(tally, players, self._table.match.game.playable_board),
            assumptions=list(findings.ASSUMPTIONS),
        )

    def _progress(self) -> float:
        """From 0 to 1, by whichever of the games and the work will run out first."""
        return min(1, max(self._tally.played, self._work / MEAN_WORK_A_GAME) / self._terms.games)

    def _begin_game(self) -> None:
        _forget_boards()
        self._table = Table(self._plan, self._seeds[self._tally.played])
        self._cut_off_at = self._work + MOST_WORK_A_GAME
        self._completed_by: dict[int, int] = {}

    def _note_completed_sets(self) -> None:
        """Only until the first bankruptcy: after it the odds are no longer even, and winners inherit sets."""
        state = self._table.match.game
        for record in self._table.records:
            match record.event:
                case DeedPassed(place, int(owner)) if state.has_set(owner, place):
                    if not any(token.is_bankrupt for token in state.tokens):
                        self._completed_by.setdefault(state.playable_board.sets[place][0], owner)


def _forget_boards() -> None:
    """Keeps a worker from hoarding every version that was tested."""
    board.shared_board.cache_clear()
