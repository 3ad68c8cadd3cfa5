"""What a player may send."""

from typing import Annotated, Literal

from parlour_protocol.games import Command
from pydantic import Field


class Bid(Command):
    """Claims that at least this many of all the dice on the table show this face."""

    type: Literal["BID"] = "BID"
    count: Annotated[int, Field(ge=1)]
    face: Annotated[int, Field(ge=1, le=6)]


class Challenge(Command):
    """Calls the last bidder a liar."""

    type: Literal["CHALLENGE"] = "CHALLENGE"


Move = Bid | Challenge
