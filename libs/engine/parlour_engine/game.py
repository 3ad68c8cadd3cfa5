"""`Game`: the one place that says what a game's package has. docs/reference/games.md describes each part."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

from parlour_engine.core.personal import Text
from parlour_engine.core.projection import Projection, Results
from parlour_engine.core.rules import Rules
from parlour_engine.errors import PluginError
from parlour_engine.scenario import Scenario
from parlour_protocol.ids import CODE_LETTERS, IdFormat

_DEFAULT_IDS = IdFormat(CODE_LETTERS, 8, typed_by_people=True)


@dataclass(frozen=True)
class Game:
    """A game's rules, and whatever it has in place of the defaults."""

    rules: Rules[Any, Any]
    _: KW_ONLY
    # By default, the kind in words, and the first line of the rules' docstring.
    title: str = ""
    description: str = ""
    # Games are listed by rank, and then by kind.
    rank: int = 100
    ids: IdFormat = _DEFAULT_IDS
    projection: Projection = field(default_factory=Results)
    scenario: Scenario = field(default_factory=Scenario)
    # What people wrote in its own events and its options. The engine declares names and chat.
    personal: Sequence[Text] = ()
    # By default, the folder `web` beside the module that the entry point names.
    web: Path | None = None
    # An Alembic chain for tables of its own, and the oldest revision of it that the game works with.
    migrations: Path | None = None
    schema_revision: str = "0001"
    # For the OpenAPI document. Generated clients name a class after the tag, which is the title by default.
    api_tag: str = ""
    example_options: Mapping[str, Any] | None = None
    example_command: Mapping[str, Any] | None = None
    # Ends the sentence "The seed is secret until ...".
    seed_secret_until: str = "the game ends"

    # The rest are names, as "module:attribute", so that each process imports only the parts that it runs.
    # A function that adds to the `GameService` before it starts.
    handlers: str | None = None
    # A `RouteTable` for the gateway.
    routes: str | None = None
    # A function that draws a snapshot in the terminal.
    drawing: str | None = None
    # A `Documents`, for a service that stores streams besides games.
    documents: str | None = None
    # An async function of the `GameService` and a stream in which an erased player has text, to delete it if
    # it is theirs. It is called more than once.
    on_erasure: str | None = None
    # A `Tables` subclass, for the game's own tables in `parlour dataset`.
    tables: str | None = None
    # The game's own plots in `parlour report`.
    plots: str | None = None
    # A `SimulationHooks`, for what `parlour simulate` needs besides the rules.
    simulation: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.rules, Rules):
            raise TypeError("a Game's first argument is an instance of a Rules subclass")
        docstring = (type(self.rules).__doc__ or "").strip()
        object.__setattr__(self, "title", self.title or self.kind.replace("_", " ").capitalize())
        object.__setattr__(self, "description", self.description or docstring.partition("\n")[0])

    @property
    def kind(self) -> str:
        return self.rules.kind

    def resolve(self, name: str) -> Any:
        """Import one of the parts that are given by name."""
        try:
            return pkgutil.resolve_name(name)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise PluginError(f"The game {self.kind} cannot load {name}. {cause}") from error
