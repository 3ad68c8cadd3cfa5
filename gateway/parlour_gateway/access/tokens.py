"""Signing tokens, and finding whose a token is."""

import hmac
import time
import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import jwt
from pydantic_core import SchemaValidator, core_schema

from parlour_gateway.access.identity import Caller, guest_name
from parlour_gateway.access.revocations import Revocations
from parlour_gateway.settings import GatewaySettings
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Guest
from parlour_protocol.rpc import Player

_ALGORITHM = "HS256"
_GUEST = "api"
# Format 1 knows nothing of revocations. It refuses this audience, and so cannot reissue one as a guest's.
_SESSION = "session"
# Pydantic's regular expressions know Unicode's properties, and Python's do not. U+2800 is a blank in braille.
_VISIBLE = SchemaValidator(
    core_schema.str_schema(pattern=r"[^\p{Default_Ignorable_Code_Point}\p{Z}\p{Cf}\p{M}\x{2800}]")
)


class Tokens:
    def __init__(self, settings: GatewaySettings, revocations: Revocations) -> None:
        self._secrets = [secret.get_secret_value() for secret in (settings.secret, *settings.old_secrets)]
        self._longest_name = settings.max_name_length
        self._revocations = revocations
        roles = {
            Caller(role="admin"): settings.admin_token,
            Caller(role="analyst"): settings.analyst_token,
            Caller(role="backend"): settings.backend_token,
        }
        self._roles = {caller: token.get_secret_value().encode() for caller, token in roles.items() if token}
        # A player's requests come in runs, and a signature costs more to check than a move does to route.
        self.signed_for = lru_cache(maxsize=10_000)(self._signed_for)

    def caller(self, token: str) -> Caller:
        return self.admitted(self.signed_for(token))

    def admitted(self, caller: Caller) -> Caller:
        """The caller with their present rights. Refused if their token has ended, or they are banned."""
        if caller.player is None:
            return caller
        if caller.expires is not None and time.time() >= caller.expires:
            raise expired_token()
        is_moderator = self._revocations.admit(caller.player.id, caller.session)
        return caller if is_moderator == caller.is_moderator else replace(caller, is_moderator=is_moderator)

    def checked_name(self, name: str) -> str:
        if len(name) > self._longest_name:
            raise Refusal(Code.VALIDATION_ERROR, f"A name has at most {self._longest_name} characters.")
        if any(unicodedata.category(character) == "Cc" for character in name):
            raise Refusal(Code.VALIDATION_ERROR, "A name cannot hold line breaks or control characters.")
        if not _VISIBLE.isinstance_python(name):
            raise Refusal(Code.VALIDATION_ERROR, "A name needs at least one character that can be seen.")
        return name

    def guest(self, player_id: str, name: str | None) -> Guest:
        return self.issue(Caller(Player(player_id, self.checked_name(name or guest_name(player_id)))))

    def issue(self, caller: Caller) -> Guest:
        """A token that stands for this player, with their session and expiry if they have them."""
        player = caller.as_player()
        claims: dict[str, str | int] = {"sub": player.id, "name": player.name}
        if player.named_at:
            claims["named_at"] = str(player.named_at)
        if caller.expires is not None:
            claims["exp"] = caller.expires
        if caller.session is not None:
            claims |= {"jti": str(caller.session), "iat": caller.session // 1000}
        token = self.sign(_GUEST if caller.session is None else _SESSION, **claims)
        return Guest(player_id=player.id, name=player.name, token=token)

    def sign(self, audience: str, **claims: str | int) -> str:
        return jwt.encode({"aud": audience, **claims}, self._secrets[0], _ALGORITHM)

    def verify(self, audience: str | list[str], token: str) -> dict[str, Any] | None:
        """The claims of a token that one of the secrets signed, if it names a player. See `holder`."""
        for secret in self._secrets if token.isascii() else ():
            with suppress(jwt.InvalidTokenError):
                # `admitted` checks the expiry each time. `iat` is on Postgres's clock, which may be ahead.
                claims: dict[str, Any] = jwt.decode(
                    token,
                    secret,
                    [_ALGORITHM],
                    audience=audience,
                    options={"verify_exp": False, "verify_iat": False},
                )
                return claims if _is_whole(claims) else None
        return None

    def _signed_for(self, token: str) -> Caller:
        """Whom a token was made for, even if it has since ended."""
        for caller, expected in self._roles.items():
            if hmac.compare_digest(token.encode(errors="replace"), expected):
                return caller
        if claims := self.verify([_GUEST, _SESSION], token):
            return holder(claims)
        raise Refusal(Code.UNAUTHORIZED, "The token is not one that this server issued.")


def holder(claims: dict[str, Any]) -> Caller:
    """The caller that verified claims stand for. They have yet to be `admitted`."""
    return Caller(
        Player(claims["sub"], claims["name"], named_at=int(claims.get("named_at", 0))),
        session=int(claims["jti"]) if _SESSION in claims["aud"] else None,
        expires=int(claims["exp"]) if "exp" in claims else None,
    )


def expired_token() -> Refusal:
    return Refusal(Code.UNAUTHORIZED, "The token has expired.")


def _is_whole(claims: dict[str, Any]) -> bool:
    try:
        player = holder(claims).as_player()
    except (KeyError, TypeError, ValueError, OverflowError):
        return False
    return all(isinstance(text, str) and text for text in (player.id, player.name))
