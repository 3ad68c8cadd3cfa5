"""The interface that a game implements. Seats, clocks, chat, rematches and storage are the engine's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar, TypeVarTuple, cast

from msgspec import Struct
from msgspec.structs import replace
from pydantic import TypeAdapter

from parlour_engine.core.chance import GENERATOR, Chance, seed_hash
from parlour_engine.core.events import Data, Event, Upcasters
from parlour_engine.core.match_events import SeedRenewed
from parlour_engine.core.seats import Seat, Seating
from parlour_protocol.games import Command, Options, Status
from parlour_protocol.wire import Wire

S = TypeVar("S")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
OptionsT = TypeVar("OptionsT", bound=Options)


class Job(Struct, frozen=True):
    """A pure, top-level function and its arguments, to be called in a worker process."""

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]


class WorkNeeded(Exception):
    """Raised by `Context.work_out`. The runtime runs the job in a worker process, and then decides again."""

    def __init__(self, job: Job) -> None:
        self.job = job


class Unfounded(Exception):
    """Raised by `Rules.audit` for a recorded event that cannot have happened. The message says why."""


class Context(Struct, frozen=True):
    """The clock and the randomness, which is all that the rules may know besides the state."""

    now: int
    seed: str
    entropy: tuple[str, ...]
    # Fresh from the operating system, for a command that begins a new round.
    spare_seed: str
    # The jobs that the runtime has done for this command. With None, jobs are done on the spot.
    results: Mapping[Job, Any] | None = None

    def work_out(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`function(*arguments)`, run in a worker process.

        Use it for more than a few milliseconds of work.
        """
        if self.results is None:
            return function(*arguments)
        job = Job(function, cast("tuple[Hashable, ...]", arguments))
        if job not in self.results:
            raise WorkNeeded(job)
        return cast("T", self.results[job])

    def chance(self, purpose: str) -> Chance:
        """The random draws for a purpose. Never use one purpose twice under one seed: the draws repeat."""
        return Chance(self.seed, self.entropy, purpose)

    def renewed(self) -> tuple[SeedRenewed, "Context"]:
        """The event that begins a new round, and the context of what follows it."""
        seed = self.spare_seed
        return SeedRenewed(seed, seed_hash(seed), GENERATOR), replace(self, seed=seed)


class Wait(Struct, frozen=True):
    """A seat that must act, and the time `since` which its clock has been running.

    When the clock runs out a bot steps in, unless the wait has a `default`, which is played instead.
    """

    seat: int
    since: int
    default: Command | None = None


class Ending(Struct, frozen=True):
    winners: tuple[int, ...]
    reason: str


class Scene(Struct, frozen=True):
    """The engine's part of a game's state, for `Rules.view` to use. Only the player ids are secret."""

    status: Status
    seats: Mapping[int, Seat]
    host: int
    ending: Ending | None
    deadline: int | None
    # The time of the latest event.
    at: int


class ViewParts(Struct, Generic[S], frozen=True):
    """A view's fields, split by who sees them, so that each part is encoded only once.

    Each function gives fields as they are spelled on the wire, from an allow-list. Their values are JSON data
    or wire models, and a model that is cached keeps its JSON. No field is in two parts, and together they
    equal what `Rules.view` gives.
    """

    # What every viewer is shown alike.
    shared: Callable[[S, Scene], Data]
    # What differs between viewers. A seat of None is a spectator.
    private: Callable[[S, int | None, Scene], Data] | None = None
    # What every viewer is shown, and never changes. Cache it: only a new object is encoded again.
    constant: Callable[[S], Data] | None = None

    def fields(self, state: S, seat: int | None, scene: Scene) -> Data:
        """All the parts together, from which `Rules.view` can build its model."""
        return {
            **(self.constant(state) if self.constant else {}),
            **self.shared(state, scene),
            **(self.private(state, seat, scene) if self.private else {}),
        }


class Script(Generic[S]):
    """For rules that decide in steps: collects events, and keeps `state` up to date with them."""

    def __init__(self, state: S, evolve: Callable[[S, Event, int], S], context: Context) -> None:
        self.state = state
        self.context = context
        self.events: list[Event] = []
        self._evolve = evolve

    def run(self, step: Callable[[Self, *Arguments], None], *arguments: *Arguments) -> list[Event]:
        step(self, *arguments)
        return self.events

    def emit(self, *events: Event) -> None:
        for event in events:
            self.state = self._evolve(self.state, event, self.context.now)
            self.events.append(event)


class Rules(ABC, Generic[S, OptionsT]):
    """A game, as pure functions of its state `S`: a frozen msgspec Struct that is never changed in place."""

    kind: str
    state_type: type[S]
    options_type: type[OptionsT]
    # The game's own commands, and those of the engine's that it allows.
    commands: TypeAdapter[Any]
    events: Sequence[type[Event]]
    upcasters: Upcasters = MappingProxyType({})
    # Those of the events that the service's `setup` copies into a new game, which no command decides.
    setup_events: Sequence[type[Event]] = ()
    # Raise it when `evolve` changes, so that checkpoints made by the old one are discarded.
    revision = 1
    # Whether commands reach `decide` after the game has ended, as a restart must.
    plays_on = False
    # A cheaper way to the JSON of `view`. Without it, `view` is called and encoded for each viewer.
    view_parts: ViewParts[S] | None = None

    @abstractmethod
    def seating(self, options: OptionsT) -> Seating: ...

    @abstractmethod
    def initial(self, options: OptionsT) -> S:
        """The state before any event of the game's own."""

    @abstractmethod
    def start(self, state: S, seats: int, context: Context) -> Sequence[Event]: ...

    @abstractmethod
    def decide(self, state: S, seat: int, command: Any, context: Context) -> Sequence[Event]:
        """The command's events, which may be none. Raise a Refusal for a command that is not allowed."""

    @abstractmethod
    def evolve(self, state: S, event: Event, at: int, /) -> S:
        """The state after an event. It must not run the rules again, or a later fix would alter old games."""

    @abstractmethod
    def ending(self, state: S) -> Ending | None: ...

    @abstractmethod
    def view(self, state: S, seat: int | None, scene: Scene, /) -> Wire:
        """What one seat may see, built from an allow-list. A seat of None is a spectator."""

    @abstractmethod
    def show(self, event: Event, seat: int | None) -> Data:
        """An event's data for one viewer, from an allow-list. Its type is shown to all."""

    @abstractmethod
    def legal(self, state: S, seat: int, /) -> Sequence[Command]: ...

    def recover(self, state: S, seat: int, events: Sequence[Event], /) -> Iterable[Command] | None:
        """For verifying: the commands, besides those in `legal`, that may have made these recorded events.

        A wrong guess does no harm, since each is decided again. An empty answer says that there is no such
        command. None, the default, leaves the verifier to guess, and to say so if it cannot.
        """
        return None

    def audit(self, state: S, ahead: Sequence[Event], context: Context, /) -> Sequence[Event]:
        """The events that a log must hold from `ahead[0]` on, or none. May raise Unfounded.

        The verifier asks only about a command that it could not recover. Prefer `recover`, which checks all.
        """
        return ()

    def discloses_seed(self, state: S) -> bool:
        """Whether a round's seed and whole events are public once it is over."""
        return True

    def is_untouched(self, state: S) -> bool:
        """Whether a one-player game has had no move yet, so that lists of games may put it last."""
        return False

    def waits(self, state: S) -> Sequence[Wait]:
        """Who must act. Each of them has a legal command."""
        return ()

    def bot(self, view: Any, seat: int, legal: Sequence[Command], random: Random) -> Command:
        """A bot's choice among the legal commands. It is given its own seat's view and no more."""
        return random.choice(legal)

    def timer(self, state: S) -> int | None:
        """When the game takes a step by itself."""
        return None

    def on_timer(self, state: S, context: Context) -> Sequence[Event]:
        return ()

    def resign(self, state: S, seat: int, context: Context) -> Sequence[Event] | None:
        """The events of conceding. None means that the others play on, with a bot in the seat."""
        return None
