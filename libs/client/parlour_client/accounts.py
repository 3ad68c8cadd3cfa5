"""Accounts, their sessions, and what is held about the caller."""

import json
from typing import TypeVar

from parlour_client.errors import ParlourError
from parlour_client.transport import Transport
from parlour_protocol.erasure import Erasure
from parlour_protocol.players import Me, NewAccount, PasswordChanged, PlayerSession

S = TypeVar("S", bound=PlayerSession)


class Accounts:
    """After a call that gives a session, the client acts as its player."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def sign_up(self, username: str, password: str, *, key: str | None = None) -> NewAccount:
        """A guest keeps their id, and so their games. Keep the recovery code, which is given only now."""
        return await self._enter(NewAccount, "accounts", key, username=username, password=password)

    async def sign_in(self, username: str, password: str) -> PlayerSession:
        return await self._enter(PlayerSession, "sessions", None, username=username, password=password)

    async def sign_out(self, *, everywhere: bool = False) -> None:
        """A session that has ended already is signed out here, but cannot sign the others out."""
        try:
            await self._transport.send("DELETE", f"/api/v1/sessions{'' if everywhere else '/current'}")
        except ParlourError as error:
            if everywhere or error.code != "UNAUTHORIZED":
                raise
        self._transport.token = None

    async def change_password(
        self, username: str, password: str, new_password: str, *, key: str | None = None
    ) -> PasswordChanged:
        """Ends every other session."""
        fields = {"username": username, "password": password, "newPassword": new_password}
        return await self._enter(PasswordChanged, "accounts/password", key, **fields)

    async def recover(
        self, username: str, recovery_code: str, new_password: str, *, key: str | None = None
    ) -> PasswordChanged:
        """As `change_password`, for one that is forgotten. The answer has the next recovery code."""
        fields = {"username": username, "recoveryCode": recovery_code, "newPassword": new_password}
        return await self._enter(PasswordChanged, "accounts/password", key, **fields)

    async def me(self) -> Me:
        return await self._transport.ask(Me, "GET", "/api/v1/me")

    async def erase(self) -> Erasure:
        """It cannot be undone. The account and its tokens end now; names, chat and boards go soon after."""
        erasure = await self._transport.ask(Erasure, "DELETE", "/api/v1/me")
        self._transport.token = None
        return erasure

    async def _enter(self, answer: type[S], path: str, key: str | None, **fields: str) -> S:
        # Not through a model, whose error would quote the password.
        body = json.dumps(fields).encode()
        session = await self._transport.ask(answer, "POST", f"/api/v1/{path}", body, key=key)
        self._transport.token = session.token
        return session
