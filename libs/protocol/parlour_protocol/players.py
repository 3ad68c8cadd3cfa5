"""Accounts and sessions."""

import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from parlour_protocol.games import Guest
from parlour_protocol.standings import MAX_SESSION_SECONDS
from parlour_protocol.wire import Omittable, Wire

MAX_USERNAME_LENGTH = 64
MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 1024


def fold_username(username: str) -> str:
    """The form in which usernames are unique."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


def _one_line(text: str) -> str:
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("must hold no line break or control character")
    return text


Username = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_USERNAME_LENGTH),
    AfterValidator(_one_line),
]
NewPassword = Annotated[
    str, Field(min_length=MIN_PASSWORD_LENGTH, max_length=MAX_PASSWORD_LENGTH, repr=False)
]
# A password or a recovery code that is to be checked. One that is too short is merely wrong.
Proof = Annotated[str, Field(max_length=MAX_PASSWORD_LENGTH)]
ExternalId = Annotated[str, StringConstraints(min_length=1, max_length=255), AfterValidator(_one_line)]


class SignUpRequest(Wire):
    username: Username
    password: NewPassword


class SignInRequest(Wire):
    username: Username
    password: Proof = Field(repr=False)


class BackendSessionRequest(Wire):
    """`expiresIn` is in seconds."""

    external_id: ExternalId
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    expires_in: Annotated[int, Field(ge=1, le=MAX_SESSION_SECONDS)] = 24 * 3600


class PasswordChangeRequest(Wire):
    """Give either `password` or `recoveryCode`."""

    username: Username
    new_password: NewPassword
    password: Omittable[Proof] = Field(None, repr=False)
    recovery_code: Omittable[Proof] = Field(None, repr=False)

    @model_validator(mode="after")
    def _has_one_proof(self) -> Self:
        if (self.password is None) == (self.recovery_code is None):
            raise ValueError("give either password or recoveryCode")
        return self


class PlayerSession(Guest):
    """`token` is a bearer token, which works wherever a guest's does."""


class NewAccount(PlayerSession):
    """`recoveryCode` is given this once. It sets a new password if the old one is forgotten."""

    recovery_code: str


class PasswordChanged(PlayerSession):
    """It has a new `recoveryCode` if the old one was used."""

    recovery_code: Omittable[str] = None


class Me(Wire):
    """An `account` has a `username`, and an `external` player, who is a backend's user, an `externalId`."""

    player_id: str
    name: str
    kind: Literal["guest", "account", "external"]
    username: str | None
    external_id: str | None
    moderator: bool
