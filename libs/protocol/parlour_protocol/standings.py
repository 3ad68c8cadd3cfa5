"""What the players service tells gateways about players, in MessagePack. The rules in `rpc` hold."""

from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import Message, Player
from parlour_protocol.wire import timestamp

# A time that never comes.
FOR_GOOD = 2**62
MAX_SESSION_SECONDS = 365 * 24 * 3600
# The longest session, and a day for clocks that differ.
_REMEMBERED_MS = (MAX_SESSION_SECONDS + 24 * 3600) * 1000


class Standing(Message, frozen=True):
    """All that bears on one player's tokens. A session's id is the time at which it began."""

    guest_tokens_ended: bool = False
    # Every earlier session has ended, but for those that are kept.
    ended_before: int = 0
    kept_sessions: tuple[int, ...] = ()
    banned_until: int = 0
    ban_reason: str = ""
    is_moderator: bool = False

    def require_good(self, session: int | None, now: int) -> None:
        """Refuse this session, or with None a guest's token, if it has ended or the player is banned."""
        if session is None:
            if self.guest_tokens_ended:
                message = "This guest's token has ended. If they have made an account, sign in to it."
                raise Refusal(Code.UNAUTHORIZED, message)
        elif session < self.ended_before and session not in self.kept_sessions:
            raise Refusal(Code.UNAUTHORIZED, "This session has ended; sign in again.")
        self.require_no_ban(now)

    def require_no_ban(self, now: int) -> None:
        if now < self.banned_until:
            until = "" if self.banned_until == FOR_GOOD else f" until {timestamp(self.banned_until)}"
            raise Refusal(Code.BANNED, f"You are banned{until}: {self.ban_reason}")

    def matters(self, now: int) -> bool:
        """False once its ban has lapsed, and every session that it ends would have expired."""
        lapses = max(self.banned_until, self.ended_before + _REMEMBERED_MS)
        return self.guest_tokens_ended or self.is_moderator or now < lapses


class StandingsPage(Message, frozen=True):
    """The players whose standing changed after one revision, up to the revision `reached`."""

    standings: dict[str, Standing]
    reached: int
    has_more: bool


class OpenedSession(Message, frozen=True):
    """A session that has just begun, for which the gateway signs a token."""

    player: Player
    session: int
