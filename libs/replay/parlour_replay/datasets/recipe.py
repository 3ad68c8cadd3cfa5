"""Which tables a dataset has, and which of their columns."""

from dataclasses import dataclass, field
from functools import cache

from parlour_engine.errors import PluginError
from parlour_replay.datasets.columns import SHARED_TABLES, Column, Row, columns_of
from parlour_replay.datasets.publishing import Pseudonyms
from parlour_replay.datasets.tables import Tables
from parlour_replay.errors import ReplayError
from parlour_replay.kinds import kind_named


@dataclass(frozen=True)
class Recipe:
    """What a dataset is to hold. It is public if its pseudonyms have a key."""

    has_views: bool = False
    pseudonyms: Pseudonyms = field(default_factory=Pseudonyms)

    @property
    def is_public(self) -> bool:
        return self.pseudonyms.key is not None

    def columns(self, table: str, row: type[Row]) -> list[Column]:
        is_left_out = {("decisions", "view"): not self.has_views, ("seats", "name"): self.is_public}
        return [column for column in columns_of(row) if not is_left_out.get((table, column.name))]


@cache
def own_part(kind: str) -> type[Tables]:
    """Raises ReplayError if the kind is not installed, or its `Tables` cannot be used."""
    game = kind_named(kind).game
    try:
        part: type[Tables] = game.resolve(game.tables) if game.tables else Tables
        if not issubclass(part, Tables):
            raise TypeError("it is no subclass of Tables")
        for name, row in part.rows.items():
            if not name.isidentifier():
                raise TypeError(f"a table cannot be called {name!r}")
            columns_of(row)
    except PluginError as error:
        raise ReplayError(str(error)) from None
    except TypeError as error:
        raise ReplayError(f"The game {kind} cannot use {game.tables}: {error}.") from None
    return part


@cache
def tables_of(kind: str) -> dict[str, type[Row]]:
    """The tables in which a kind's games have rows, by name."""
    return SHARED_TABLES | {f"{kind}_{name}": row for name, row in own_part(kind).rows.items()}
