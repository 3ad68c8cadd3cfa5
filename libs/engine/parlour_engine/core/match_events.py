"""The events that all games share: creation, seeds, seats, presence and chat.

No game can have an event of the same name as one of these, so give a new one a name that none would choose.
"""

from parlour_engine.core.events import Data, Event, pick


class MatchEvent(Event, frozen=True):
    pass


class GameCreated(MatchEvent, frozen=True, omit_defaults=True):
    """The first event of every game. `options` has every default filled in.

    `quickMatch` is stored only where it is true. A replica that ignores it sees an ordinary public game.
    """

    id: str
    options: Data
    seed: str
    seed_hash: str
    generator: int
    rematch_of: str | None
    quick_match: bool = False


class SeedRenewed(MatchEvent, frozen=True):
    """A new round begins, with a seed of its own."""

    seed: str
    seed_hash: str
    generator: int


class PlayerJoined(MatchEvent, frozen=True):
    """A person took a seat. With `graceMs`, they keep it only that long after dropping."""

    seat: int
    player_id: str
    name: str
    entropy: str | None
    grace_ms: int | None
    forfeits: bool


class BotAdded(MatchEvent, frozen=True):
    """A bot took a seat."""

    seat: int
    name: str


class PlayerReadied(MatchEvent, frozen=True):
    """A player is ready for the creator to start."""

    seat: int


class GameStarted(MatchEvent, frozen=True):
    """Play began. The seats that are taken close up, so that they count from 0 with no gap."""

    seats: int


class SeatFreed(MatchEvent, frozen=True):
    """A player left or stayed away too long, or the host removed a bot. Another may take the seat."""

    seat: int


class PlayerKickedFromLobby(MatchEvent, frozen=True):
    """The host removed a person, who may not join again."""

    feature_level = 2

    seat: int


class PlayerChangedSeat(MatchEvent, frozen=True):
    """A player moved to a free seat before play."""

    feature_level = 2

    seat: int
    to: int


class SeatHeldForRematch(MatchEvent, frozen=True):
    """A seat is kept for the person who had it in the last game."""

    feature_level = 2

    seat: int
    player_id: str
    name: str


class SeatHoldEnded(MatchEvent, frozen=True):
    """The person for whom a seat was held declined it, or the host freed it."""

    feature_level = 2

    seat: int


class SeatRenamed(MatchEvent, frozen=True):
    """A seated player took another name."""

    feature_level = 2

    seat: int
    name: str


class SeatGivenUp(MatchEvent, frozen=True):
    """A player left, or stayed away too long, during play. The seat is a bot's from now on."""

    seat: int


class PlayerConnected(MatchEvent, frozen=True):
    """A player's socket subscribed. With no `gateway`, a request showed that they are back, or still wait."""

    seat: int
    gateway: str | None
    returned: bool


class PlayerDropped(MatchEvent, frozen=True):
    """A player's last socket on one gateway closed. They are `gone` if they have none elsewhere."""

    seat: int
    gateway: str
    gone: bool


class BotSteppedIn(MatchEvent, frozen=True):
    """A player ran out of time, and a bot plays for them until they act again."""

    seat: int


class PlayerResumed(MatchEvent, frozen=True):
    """A player took their seat back from the bot that stood in."""

    seat: int


class ChatSaid(MatchEvent, frozen=True):
    """A line of chat."""

    seat: int
    name: str
    text: str


class GameAbandoned(MatchEvent, frozen=True):
    """The game ended with no winner, as no person attended it any more."""


class RematchOpened(MatchEvent, frozen=True):
    """A new game with the same options waits for the players. It replaces any that closed unplayed."""

    seat: int
    next: str


class GameArrangedByBackend(MatchEvent, frozen=True):
    """A backend chose the seats, and nobody else may take one. `metadata` is its own, and no viewer sees it.

    `unnamed` lists the seats of guests, whose names are learnt from their first commands.
    """

    feature_level = 2

    metadata: Data | None
    unnamed: tuple[int, ...]


class GameEndedByModerator(MatchEvent, frozen=True):
    """The game ended for good, with no winner."""

    feature_level = 2


class ChatRemovedByModerator(MatchEvent, frozen=True):
    """From now on, no viewer is shown the text of the `ChatSaid` whose version is `line`."""

    feature_level = 2

    line: int


# Each event's fields that anyone watching may see.
PUBLIC_FIELDS: dict[type[Event], tuple[str, ...]] = {
    GameCreated: ("id", "options", "seed_hash", "generator", "rematch_of", "quick_match"),
    SeedRenewed: ("seed_hash", "generator"),
    PlayerJoined: ("seat", "name", "entropy"),
    BotAdded: ("seat", "name"),
    PlayerReadied: ("seat",),
    GameStarted: ("seats",),
    SeatFreed: ("seat",),
    PlayerKickedFromLobby: ("seat",),
    PlayerChangedSeat: ("seat", "to"),
    SeatHeldForRematch: ("seat", "name"),
    SeatHoldEnded: ("seat",),
    SeatRenamed: ("seat", "name"),
    SeatGivenUp: ("seat",),
    PlayerConnected: ("seat", "returned"),
    PlayerDropped: ("seat", "gone"),
    BotSteppedIn: ("seat",),
    PlayerResumed: ("seat",),
    ChatSaid: ("seat", "name", "text"),
    GameAbandoned: (),
    RematchOpened: ("seat", "next"),
    GameArrangedByBackend: (),
    GameEndedByModerator: (),
    ChatRemovedByModerator: ("line",),
}


def show(event: MatchEvent) -> Data:
    return pick(event, *PUBLIC_FIELDS[type(event)])
