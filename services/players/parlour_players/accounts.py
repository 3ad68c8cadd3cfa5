"""Signing up, signing in, and changing a password. No transaction is open while a password is hashed."""

import hmac
from typing import Any

from sqlalchemy import bindparam, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.database import Database
from parlour_players.passwords import Passwords, recovery_hash
from parlour_players.registry import Registry
from parlour_players.revocations import Revocations, standing_of
from parlour_players.sessions import Sessions
from parlour_players.tables import accounts, players
from parlour_players.throttle import Throttle
from parlour_process.rpc_server import expired
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.players import fold_username

# For so long after a password is set, a call with the same key and that password is a retry.
_RETRY_MS = 3600 * 1000
_BY_USERNAME = select(accounts).where(accounts.c.folded_username == bindparam("folded"))


class Accounts:
    def __init__(
        self,
        database: Database,
        registry: Registry,
        revocations: Revocations,
        sessions: Sessions,
        passwords: Passwords,
        throttle: Throttle,
    ) -> None:
        self._database = database
        self._clock = database.clock
        self._registry = registry
        self._revocations = revocations
        self._sessions = sessions
        self._passwords = passwords
        self._throttle = throttle

    async def sign_up(self, call: rpc.Call, expires: int) -> bytes:
        assert call.player is not None
        player, password = call.player, call.params["password"]
        await self._throttle.count(self._throttle.on_sign_ups(call.params["address"]))
        password_hash = await self._passwords.hash(password, expires)
        if repeated := await self._repeat(call, password, expires):
            return repeated
        new = insert(accounts).values(
            player_id=player.id,
            username=call.params["username"],
            folded_username=_username(call),
            **self._secrets(call, password_hash),
        )
        async with self._database.transaction() as connection:
            row = await self._registry.lock(connection, player.id)
            standing_of(row).require_good(None, self._clock.now())
            if not await connection.scalar(new.on_conflict_do_nothing().returning(accounts.c.player_id)):
                raise Refusal(Code.USERNAME_TAKEN, "That username is taken. If it is yours, sign in.")
            if call.params["is_guest"]:
                await self._revocations.change(connection, player.id, guest_tokens_ended=True)
            naming = update(players).where(players.c.id == player.id).returning(players)
            row = (await connection.execute(naming.values(name=player.name, named_at=player.named_at))).one()
            self._require_in_time(expires)
            return await self._sessions.open(connection, row)

    async def sign_in(self, call: rpc.Call, expires: int) -> bytes:
        password, changes = call.params["password"], {}
        account = await self._with_password(call, password, expires)
        if account is None:
            raise _wrong("password")
        if self._passwords.is_outdated(account.password_hash):
            changes["password_hash"] = await self._passwords.hash(password, expires)
        return await self._enter(account, changes, expires)

    async def change_password(self, call: rpc.Call, expires: int) -> bytes:
        password = call.params["new_password"]
        if repeated := await self._repeat(call, password, expires):
            return repeated
        if (code := call.params["recovery_code"]) is None:
            account = await self._with_password(call, call.params["password"], expires)
        else:
            account = await self._with_code(call, code)
        if account is None:
            raise _wrong("password" if code is None else "recovery code")
        changes = self._secrets(call, await self._passwords.hash(password, expires))
        return await self._enter(account, changes, expires, end_others=True)

    async def _repeat(self, call: rpc.Call, password: str, expires: int) -> bytes | None:
        """If this call has already set that password, its answer was lost, and it is given another."""
        assert call.key is not None
        account = await self._find(call)
        if not account or account.request_key != call.key.value:
            return None
        if self._clock.now() > account.changed_at + _RETRY_MS:
            return None
        account = await self._with_password(call, password, expires)
        return await self._enter(account, _new_code(call), expires) if account else None

    async def _with_password(self, call: rpc.Call, password: str, expires: int) -> Any:
        """The account that the call names, or None if there is none with that password."""

        async def check() -> Any:
            account = await self._find(call)
            stored = account.password_hash if account else None
            return account if await self._passwords.matches(stored, password, expires) else None

        limits = self._throttle.on_passwords(_username(call), call.params["address"])
        return await self._throttle.attempt(limits, check, self._passwords.require_room)

    async def _with_code(self, call: rpc.Call, code: str) -> Any:
        async def check() -> Any:
            account = await self._find(call)
            stored = account.recovery_hash if account else ""
            return account if hmac.compare_digest(stored, recovery_hash(code)) else None

        return await self._throttle.attempt(self._throttle.on_codes(call.params["address"]), check)

    async def _find(self, call: rpc.Call) -> Any:
        return next(iter(await self._database.run(_BY_USERNAME, {"folded": _username(call)})), None)

    async def _enter(
        self, account: Any, changes: dict[str, Any], expires: int, end_others: bool = False
    ) -> bytes:
        """Store the changes and open a session, unless the account has changed since it was checked."""
        async with self._database.transaction() as connection:
            row = await self._registry.lock(connection, account.player_id)
            await _require_unchanged(connection, account)
            if changes:
                await connection.execute(
                    update(accounts).where(accounts.c.player_id == row.id).values(changes)
                )
            self._require_in_time(expires)
            return await self._sessions.open(connection, row, end_others)

    def _secrets(self, call: rpc.Call, password_hash: str) -> dict[str, Any]:
        assert call.key is not None
        request = {"request_key": call.key.value, "changed_at": self._clock.now()}
        return {"password_hash": password_hash, **request, **_new_code(call)}

    def _require_in_time(self, expires: int) -> None:
        """A late attempt could otherwise replace the recovery code that its retry has given out."""
        if self._clock.now() > expires:
            raise expired()


async def _require_unchanged(connection: AsyncConnection, account: Any) -> None:
    now = (
        await connection.execute(select(accounts).where(accounts.c.player_id == account.player_id))
    ).first()
    if not now or (now.changed_at, now.recovery_hash) != (account.changed_at, account.recovery_hash):
        raise Refusal(Code.UNAUTHORIZED, "The account has just changed; try again.")


def _username(call: rpc.Call) -> str:
    return fold_username(call.params["username"])


def _new_code(call: rpc.Call) -> dict[str, Any]:
    return {"recovery_hash": recovery_hash(code)} if (code := call.params["new_code"]) else {}


def _wrong(what: str) -> Refusal:
    return Refusal(Code.UNAUTHORIZED, f"The username or the {what} is wrong.")
