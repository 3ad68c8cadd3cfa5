"""A game's own types, and the shared models narrowed to it."""

from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import Field, create_model

from parlour_engine.core import commands
from parlour_engine.game import Game
from parlour_gateway.specs.schemas import pascal_case
from parlour_protocol.games import Snapshot
from parlour_protocol.wire import Wire


class GameTypes:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.id: Any = Annotated[str, Field(pattern=game.ids.pattern)]
        self.options = game.rules.options_type
        # A TypeAdapter has no public way to give its type back.
        self.command: Any = commands.accepted(game.rules)._type

    @cached_property
    def view(self) -> Any:
        """What the rules' `view` is annotated to return, or else any object."""
        with suppress(NameError):
            if (hint := get_type_hints(self.game.rules.view).get("return", Wire)) is not Wire:
                return hint
        return dict[str, Any]

    @cached_property
    def snapshot(self) -> type[Wire]:
        return self.narrowed(Snapshot, view=self.view, legal=list[self.command])  # type: ignore[name-defined]

    def narrowed(self, model: type[Wire], **fields: Any) -> type[Wire]:
        name = f"{pascal_case(self.game.kind)}{model.__name__}"
        fields["kind"] = Literal[self.game.kind]
        return create_model(name, __base__=model, __doc__=model.__doc__, **fields)
