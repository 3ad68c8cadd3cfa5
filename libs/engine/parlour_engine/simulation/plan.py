"""What the games of a simulation have in common."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any, NamedTuple

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Rules
from parlour_engine.simulation.seeds import place_in_run
from parlour_protocol.games import Command, Options
from parlour_protocol.ids import LOWER_AND_DIGITS, IdFormat

# As `Rules.bot`: given a seat's view, the seat, its legal commands and a generator, it returns a command.
# That may also be a dict, spelled as on the wire.
Choose = Callable[[Any, int, Sequence[Command], Random], object]

MOST_MOVES = 100_000
_IDS = IdFormat(LOWER_AND_DIGITS, 8)


class Bot(NamedTuple):
    name: str
    choose: Choose


def any_legal(_view: object, _seat: int, legal: Sequence[Command], random: Random) -> Command:
    return random.choice(legal)


RANDOM_BOT = Bot("random", any_legal)


def default_bot(rules: Rules[Any, Any]) -> Bot:
    return Bot("default", rules.bot)


@dataclass(frozen=True)
class Plan:
    """`setup` is what the service would copy into a new game. With no `bots`, the game's own plays."""

    rules: Rules[Any, Any]
    options: Options
    _: KW_ONLY
    seats: int
    bots: Sequence[Bot] = ()
    setup: Sequence[Event] = ()
    # A longer game counts as stalled.
    most_moves: int = MOST_MOVES
    ids: IdFormat = _IDS

    def lineup(self, seed: int) -> list[Bot]:
        """The bot in each seat. They move round by one seat a game, so that none keeps a better seat."""
        bots = self.bots or [default_bot(self.rules)]
        return [bots[(seat - place_in_run(seed)) % len(bots)] for seat in range(self.seats)]
