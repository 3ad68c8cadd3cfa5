"""What a square or a card can do. Actions are data, never code."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints

from parlour_protocol.wire import Omittable, Wire

MAX_SIZE = 25
MAX_POSITIONS = MAX_SIZE**2
MAX_ACTION_PARTS = 32

Money = Annotated[int, Field(ge=0, le=1_000_000_000)]
Place = Annotated[int, Field(ge=0, lt=MAX_POSITIONS)]
# The name of a deck or of a group.
Label = Annotated[
    str, StringConstraints(max_length=80, pattern=r"^[^\s\x00-\x1f]([^\x00-\x1f]*[^\s\x00-\x1f])?$")
]


class Definition(Wire):
    model_config = ConfigDict(alias_generator=None)


class Transfer(Definition):
    """From or to the bank, or from or to each other player who is still in the game."""

    type: Literal["collect", "pay", "collect_from_each", "pay_each"]
    amount: Money


class Repairs(Definition):
    type: Literal["repairs"] = "repairs"
    per_house: Money
    per_hotel: Money


class DrawCard(Definition):
    type: Literal["draw_card"] = "draw_card"
    deck: Label


class SendToJail(Definition):
    """To the board's first jail, unless `target_position` names another."""

    type: Literal["send_to_jail"] = "send_to_jail"
    target_position: Omittable[Place] = None


class Plain(Definition):
    """`jail_check` is a visit, `rest` collects any vacation cash, and a `jail_card` is kept until used."""

    type: Literal["jail_check", "rest", "jail_card"]


class MoveTo(Definition):
    """Forwards, with the salary if that passes the start."""

    type: Literal["move_to"] = "move_to"
    position: Place


class MoveBy(Definition):
    """Backwards if negative, which never earns the salary."""

    type: Literal["move_by"] = "move_by"
    steps: Annotated[int, Field(ge=-MAX_POSITIONS, le=MAX_POSITIONS)]


class MoveToNearest(Definition):
    """Forwards to a group's next square. Its rent is multiplied, or is so many times the dice."""

    type: Literal["move_to_nearest"] = "move_to_nearest"
    group: Label
    rent_multiplier: Annotated[int, Field(ge=0, le=100)] = 1
    dice_multiplier: Omittable[Annotated[int, Field(ge=0, le=1_000_000)]] = None


class Condition(Definition):
    """About the player who is acting. `rolled_doubles` takes no value."""

    type: Literal["cash_at_least", "owns_at_least", "roll_at_least", "rolled_doubles"]
    value: Money = 0


class Sequence(Definition):
    type: Literal["sequence"] = "sequence"
    actions: Annotated[list["Action"], Field(min_length=1)]


class If(Definition):
    type: Literal["if"] = "if"
    condition: Condition
    then: "Action"
    otherwise: Omittable["Action"] = Field(default=None, alias="else")


class Ownable(Definition):
    """Makes a tile a property, and so can only be a square's whole action.

    `rents` goes by how many of the group the owner has: sums for a station, multiples of the dice for a
    utility. What is left out follows from `kind`, which is also the default group.
    """

    type: Literal["ownable"] = "ownable"
    kind: Literal["station", "utility"]
    group: Omittable[Label] = None
    price: Omittable[Money] = None
    mortgage_value: Omittable[Money] = None
    rents: Omittable[Annotated[list[Money], Field(min_length=1, max_length=32)]] = None


Step = Transfer | Repairs | DrawCard | SendToJail | Plain | MoveTo | MoveBy | MoveToNearest
Nestable = Step | Sequence | If
Action = Annotated[Nestable, Field(discriminator="type")]
Sequence.model_rebuild()
If.model_rebuild()


def parts(action: Nestable | Ownable | None) -> Iterator[Nestable | Ownable]:
    """The action, and every action inside it."""
    if action is not None:
        yield action
        inner = action.actions if isinstance(action, Sequence) else ()
        for part in (action.then, action.otherwise) if isinstance(action, If) else inner:
            yield from parts(part)


def _bounded(action: Nestable | Ownable | None) -> Nestable | Ownable | None:
    if sum(1 for _ in parts(action)) > MAX_ACTION_PARTS:
        raise ValueError(f"an action has at most {MAX_ACTION_PARTS} parts")
    return action


CardAction = Annotated[Action, AfterValidator(_bounded)]
# An empty object is no action, as null is.
SquareAction = Annotated[
    Annotated[Nestable | Ownable, Field(discriminator="type")] | None,
    BeforeValidator(lambda value: None if value == {} else value),
    AfterValidator(_bounded),
]
