"""Seats, and how a game fills them."""

from typing import Literal

from msgspec import Struct


class Seating(Struct, frozen=True):
    """How a game fills. It starts when `full`, when its `host` says so, or at once and stays `open`.

    `teams` lists the seats that will play as partners, for the lobby to show.
    """

    least: int
    most: int
    starts: Literal["full", "host", "open"] = "full"
    teams: tuple[tuple[int, ...], ...] = ()


SOLO = Seating(1, 1)
# The `named_at` of a seat whose name only stands in for its player's: older than any token's.
UNNAMED = -1


class Seat(Struct, frozen=True):
    name: str
    # None for a bot.
    player: str | None = None
    joined_at: int = 0
    ready: bool = False
    # A bot is standing in for the player, who ran out of time.
    auto: bool = False
    resumed_at: int = 0
    # Where the player has sockets. One who uses HTTP alone has none, and has not dropped either.
    gateways: tuple[str, ...] = ()
    dropped_at: int | None = None
    grace_ms: int | None = None
    forfeits: bool = False
    ready_at: int = 0
    named_at: int = 0
    # The player's last sign of life in the lobby: joining, getting ready, connecting or dropping.
    seen_at: int = 0
    # For a bot, the name of the person who gave the seat up.
    replaces: str | None = None

    @property
    def is_bot(self) -> bool:
        return self.player is None

    @property
    def is_played_by_bot(self) -> bool:
        return self.player is None or self.auto

    @property
    def connected(self) -> bool:
        return self.dropped_at is None


class Hold(Struct, frozen=True):
    """The player for whom a seat in a rematch is kept."""

    player: str
    name: str


def bot_name(seat: int) -> str:
    return f"Bot {seat + 1}"
