"""Which of the commands that this replica has just stored ended a game, so that it need not replay them."""

from collections import OrderedDict
from contextlib import suppress
from typing import Any

from parlour_engine.core.match import Match
from parlour_engine.runtime.results.lines import Finish, finish
from parlour_engine.runtime.store.repository import Outcome

# Some seconds of the busiest service. A replica that does not follow the log takes none of them.
_KEPT = 20_000

# A command's game, its last version and its time. After a restore, another may have the first two.
CommandKey = tuple[str, int, int]


class OwnCommands:
    """Only a shortcut: any command that is not here is replayed."""

    def __init__(self) -> None:
        self._ended: OrderedDict[CommandKey, Finish | None] = OrderedDict()

    def add(self, outcome: Outcome[Match[Any]]) -> None:
        before, match = outcome.before, outcome.state
        # One that finds the game over and leaves it so may have begun and ended a round in between.
        if match.ending and before and before.ending:
            return
        with suppress(TypeError):  # Faulty rules must not fail a stored command. Its replay reports them.
            self._ended[match.id, match.version, match.last_activity_at] = finish(match)
        if len(self._ended) > _KEPT:
            self._ended.popitem(last=False)

    def take(self, command: CommandKey) -> Finish | None:
        """How it ended the game, if it did. Raises KeyError if that is not known."""
        return self._ended.pop(command)
