"""What a game may add to `parlour simulate`. Its `Game.simulation` names a `SimulationHooks`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from parlour_engine.core.events import Event
from parlour_engine.simulation.plan import Choose, any_legal
from parlour_protocol.games import Options


@dataclass(frozen=True)
class BoardChoice:
    """The file that `--board` names, the `--map` entries, and which of its boards, counting from 1."""

    content: bytes
    mapping: Sequence[str] = ()
    number: int | None = None


@dataclass(frozen=True)
class Setup:
    """The options to record, the events to copy into each game, and any warnings for the user."""

    options: Options
    events: Sequence[Event] = ()
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class SimulationHooks:
    # In place of the service's `setup`. It is given the options, and may raise a Refusal.
    setup: Callable[[Any], Setup] = Setup
    # As `setup`, for a game that can be played on a board from a file.
    setup_from_file: Callable[[Any, BoardChoice], Setup] | None = None
    # The bot called `random`, for a game whose `legal` does not list its moves.
    random_bot: Choose = any_legal
