"""Callers, and what each may do."""

import secrets
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import Player

_CALLED = {"moderator": "a moderator's session"}


class Access(Enum):
    """The tokens that a route accepts. The empty name means that it needs none."""

    # Not an empty tuple, which the Enum of Python 3.11.2 replaces with a bare object.
    OPEN = None
    READER = ("", "guest")
    PLAYER = ("guest",)
    EDITOR = ("guest", "admin")
    ANALYST = ("analyst", "admin")
    ANYONE_OR_BACKEND = ("", "backend")
    BACKEND = ("backend",)
    BACKEND_OR_ADMIN = ("backend", "admin")
    MODERATOR = ("moderator", "admin")
    ADMIN = ("admin",)

    @property
    def needs_token(self) -> bool:
        return self.value is not None and "" not in self.value


@dataclass(frozen=True)
class Caller:
    """A player, or the holder of a role's token, or neither."""

    player: Player | None = None
    role: Literal["analyst", "admin", "backend"] | None = None
    is_moderator: bool = False
    # The id of an account's session, or of a backend's user's. A guest has none.
    session: int | None = None
    # In epoch seconds, if the token expires.
    expires: int | None = None

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    def as_player(self) -> Player:
        if self.player:
            return self.player
        if self.role:
            raise Refusal(Code.FORBIDDEN, f"The {self.role} token cannot do this; use a guest's.")
        raise Refusal(Code.UNAUTHORIZED, "This needs a bearer token; POST /api/v1/guests gives one.")

    def require(self, access: Access) -> None:
        accepted = access.value or ()
        if self.role in accepted or (self.is_moderator and "moderator" in accepted):
            return
        if "guest" in accepted:
            self.as_player()
        else:
            tokens = " or ".join(_CALLED.get(role, f"the {role} token") for role in accepted)
            code = Code.FORBIDDEN if self.player or self.role else Code.UNAUTHORIZED
            raise Refusal(code, f"This needs {tokens}.")


NOBODY = Caller()


def new_player_id() -> str:
    return f"p_{secrets.token_hex(12)}"


def guest_name(player_id: str) -> str:
    return f"Guest {player_id[-4:].upper()}"
