"""What can happen in Jackaroo. Cards, marbles and positions are spelled as in the state."""

from msgspec import field

from parlour_engine.core.events import Event
from parlour_jackaroo.game.cards import Card
from parlour_protocol.jackaroo import MoveType, Phase


class MarblesSet(Event, frozen=True):
    """Where every marble begins."""

    marbles: dict[str, str]


class DeckShuffled(Event, frozen=True):
    """All 52 cards were gathered and shuffled, and got new ids. The top card is first."""

    number: int
    cards: tuple[Card, ...]


class CardsDealt(Event, frozen=True):
    """A round began. `hands` is by seat, and each hand was taken whole from the top of the deck."""

    round: int
    hands: tuple[tuple[Card, ...], ...]


class TurnStarted(Event, frozen=True):
    """A seat is to play."""

    seat: int


class SelectionMade(Event, frozen=True):
    """A step towards a move. Every such step is this one type, so that its name gives no card away."""

    seat: int
    phase: Phase
    card_id: str | None = None
    steps: int | None = None
    marble_id: str | None = None


class CardPlayed(Event, frozen=True):
    """A card took effect. It stays in the hand until it is discarded."""

    seat: int
    card: Card


class CardBurnt(Event, frozen=True):
    """A card was given up with no effect, by choice or, if `forced`, under attack."""

    seat: int
    card: Card
    forced: bool


class MarbleMoved(Event, frozen=True):
    """A seat moved a marble, which need not be its own."""

    seat: int
    marble: str
    move: MoveType
    origin: str = field(name="from")
    to: str
    steps: int | None


class MarbleCaptured(Event, frozen=True):
    """The marble that has just moved, `by`, sent another back to BASE."""

    marble: str
    by: str
    at: str


class MarblesSwapped(Event, frozen=True):
    """Two marbles changed places: `marble` is now at `to`, and `other` at `from`."""

    seat: int
    marble: str
    other: str
    origin: str = field(name="from")
    to: str


class SevenSplit(Event, frozen=True):
    """A 7's first leg has been played, and a second must follow."""

    marble: str
    steps: int


class BonusEarned(Event, frozen=True):
    """A seat earned another turn, and the top card if the deck had one."""

    seat: int
    card: Card | None


class CardDiscarded(Event, frozen=True):
    """A card left the hand for the discard pile, face up."""

    seat: int
    card: Card


class PlayerAttacked(Event, frozen=True):
    """The victim must discard a card of their choice."""

    attacker: int
    victim: int


class PlayerResigned(Event, frozen=True):
    """A player conceded, or gave up a seat that forfeits."""

    seat: int


class GameWon(Event, frozen=True):
    """The game is over. `reason` is `home` or `resigned`."""

    winners: tuple[int, ...]
    reason: str
