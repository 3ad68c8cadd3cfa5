"""What the players service tells gateways about players, in MessagePack. The rules in `rpc` hold."""

from parlour_protocol.rpc import Message

# A time that never comes.
FOR_GOOD = 2**62
MAX_SESSION_SECONDS = 365 * 24 * 3600


class Standing(Message, frozen=True):
    """All that bears on one player's tokens. A session's id is the time at which it began."""

    guest_tokens_ended: bool = False
    # Every earlier session has ended, but for those that are kept.
    ended_before: int = 0
    kept_sessions: tuple[int, ...] = ()
    banned_until: int = 0
    is_moderator: bool = False

    def has_ended(self, session: int | None) -> bool:
        """Whether this session has ended, or with None, the tokens that the player had as a guest."""
        if session is None:
            return self.guest_tokens_ended
        return session < self.ended_before and session not in self.kept_sessions

    def matters(self, now: int) -> bool:
        """False once its ban has lapsed, and every session that it ends would have expired."""
        lapses = max(self.banned_until, self.ended_before + MAX_SESSION_SECONDS * 1000)
        return self.guest_tokens_ended or self.is_moderator or now < lapses


class StandingsPage(Message, frozen=True):
    """The players whose standing changed after one revision, up to the revision `reached`."""

    standings: dict[str, Standing]
    reached: int
    has_more: bool
