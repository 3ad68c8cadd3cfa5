"""Games that a backend arranges for its users."""

from typing import Annotated, Any

import msgspec
from pydantic import Field, StringConstraints, field_validator

from parlour_protocol.games import Snapshot
from parlour_protocol.moderation import PLAYER_ID
from parlour_protocol.queries import Word
from parlour_protocol.wire import Wire

BOT = "bot"
# Stands for the backend where a viewer is named. No player has this id.
BACKEND = "backend"
MAX_SEATS = 200
MAX_METADATA_BYTES = 16_384


class MatchRequest(Wire):
    """`seats` lists player ids or `bot`, from seat 0. `options` are those of any new game of that kind.

    `metadata`, of up to 16 KiB, comes back with the game's result. Players and spectators never see it.
    """

    kind: Word
    options: dict[str, Any] = Field(default_factory=dict)
    seats: Annotated[
        list[Annotated[str, StringConstraints(pattern=f"^({BOT}|{PLAYER_ID})$")]],
        Field(min_length=1, max_length=MAX_SEATS),
    ]
    metadata: dict[str, Any] | None = None

    @field_validator("seats")
    @classmethod
    def _check_seats(cls, seats: list[str]) -> list[str]:
        if twice := next((seat for seat in seats if seat != BOT and seats.count(seat) > 1), None):
            raise ValueError(f"{twice} cannot have two seats")
        return seats

    @field_validator("metadata")
    @classmethod
    def _check_metadata(cls, metadata: dict[str, Any] | None) -> dict[str, Any] | None:
        if (size := len(msgspec.json.encode(metadata))) > MAX_METADATA_BYTES:
            raise ValueError(f"it takes {size} bytes as JSON, and the limit is {MAX_METADATA_BYTES}")
        try:
            msgspec.msgpack.encode(metadata)  # As a checkpoint will.
        except OverflowError:
            raise ValueError("it holds an integer of more than 64 bits; send that as text") from None
        return metadata


class ArrangedGame(Snapshot[dict[str, Any], dict[str, Any]]):
    """A spectator's snapshot. `view` is that of the game's kind."""


class Entrant(msgspec.Struct, frozen=True):
    """A person for whom a seat is arranged. A guest's name is only in their token, so it is not known."""

    id: str
    name: str
    is_name_known: bool = True


class Arrangement(msgspec.Struct, frozen=True):
    """The body of the call `arrange_match`. A seat of None is a bot's, and `options` is JSON.

    With an `objection`, the service only answers the repeat of a request that it has accepted before.
    """

    options: bytes
    seats: list[Entrant | None]
    metadata: dict[str, Any] | None = None
    objection: str | None = None
