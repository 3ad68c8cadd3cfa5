"""What the creator of a game may choose."""

from typing import Annotated

from parlour_protocol.games import TableOptions
from pydantic import Field


class DiceOptions(TableOptions):
    dice_each: Annotated[int, Field(ge=1, le=5)] = 5
    wild_ones: Annotated[bool, Field(description="A one counts as any face.")] = True
