"""Callers, and the tokens that identify them."""

import hmac
import secrets
import unicodedata
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Literal

import jwt
from pydantic_core import SchemaValidator, core_schema

from parlour_gateway.settings import GatewaySettings
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Guest
from parlour_protocol.rpc import Player

_ALGORITHM = "HS256"
_API = "api"
# Pydantic's regular expressions know Unicode's properties, and Python's do not. U+2800 is a blank in braille.
_VISIBLE = SchemaValidator(
    core_schema.str_schema(pattern=r"[^\p{Default_Ignorable_Code_Point}\p{Z}\p{Cf}\p{M}\x{2800}]")
)


class Access(Enum):
    """The tokens that a route accepts. The empty name means that it needs none."""

    # Not an empty tuple, which the Enum of Python 3.11.2 replaces with a bare object.
    OPEN = None
    READER = ("", "guest")
    PLAYER = ("guest",)
    EDITOR = ("guest", "admin")
    ANALYST = ("analyst", "admin")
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
            tokens = " or ".join(f"the {role} token" for role in accepted)
            code = Code.FORBIDDEN if self.player or self.role else Code.UNAUTHORIZED
            raise Refusal(code, f"This needs {tokens}.")


NOBODY = Caller()


def new_player_id() -> str:
    return f"p_{secrets.token_hex(12)}"


def guest_name(player_id: str) -> str:
    return f"Guest {player_id[-4:].upper()}"


class Tokens:
    def __init__(self, settings: GatewaySettings) -> None:
        self._secret = settings.secret.get_secret_value()
        self._longest_name = settings.max_name_length
        roles = {Caller(role="admin"): settings.admin_token, Caller(role="analyst"): settings.analyst_token}
        roles[Caller(role="backend")] = settings.backend_token
        self._roles = {caller: token.get_secret_value().encode() for caller, token in roles.items() if token}
        # A player's requests come in runs, and a signature costs more to check than a move does to route.
        self.caller = lru_cache(maxsize=10_000)(self._caller)

    def guest(self, player_id: str, name: str | None, named_at: int = 0) -> Guest:
        name = name or guest_name(player_id)
        if len(name) > self._longest_name:
            raise Refusal(Code.VALIDATION_ERROR, f"A name has at most {self._longest_name} characters.")
        if any(unicodedata.category(character) == "Cc" for character in name):
            raise Refusal(Code.VALIDATION_ERROR, "A name cannot hold line breaks or control characters.")
        if not _VISIBLE.isinstance_python(name):
            raise Refusal(Code.VALIDATION_ERROR, "A name needs at least one character that can be seen.")
        claims = {"sub": player_id, "name": name} | ({"named_at": str(named_at)} if named_at else {})
        return Guest(player_id=player_id, name=name, token=self.sign(_API, **claims))

    def sign(self, audience: str, **claims: str) -> str:
        """A JWT for one audience. It never expires."""
        return jwt.encode({"aud": audience, **claims}, self._secret, _ALGORITHM)

    def verify(self, audience: str, token: str) -> dict[str, str] | None:
        try:
            return (
                jwt.decode(token, self._secret, [_ALGORITHM], audience=audience) if token.isascii() else None
            )
        except jwt.InvalidTokenError:
            return None

    def _caller(self, token: str) -> Caller:
        for caller, expected in self._roles.items():
            if hmac.compare_digest(token.encode(errors="replace"), expected):
                return caller
        if claims := self.verify(_API, token):
            return Caller(Player(claims["sub"], claims["name"], named_at=int(claims.get("named_at", 0))))
        raise Refusal(Code.UNAUTHORIZED, "The token is not one that this server issued.")
