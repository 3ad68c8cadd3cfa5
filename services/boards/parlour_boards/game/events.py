"""What can happen in a property-trading game."""

from typing import Literal

from msgspec import Struct, field

from parlour_engine.core.events import Data, Event
from parlour_protocol.boards.game import Party, Reason


class PlayEvent(Event, frozen=True):
    pass


class BoardCopied(PlayEvent, frozen=True):
    """The game took its own copy of a board. Its squares and decks follow, as one event has a size limit."""

    layout: Data


class SquaresCopied(PlayEvent, frozen=True):
    """Some of the board's positions."""

    positions: tuple[Data, ...]


class DeckCopied(PlayEvent, frozen=True):
    """One of the board's decks, in its written order."""

    deck: str
    cards: tuple[Data, ...]


class TokensPlaced(PlayEvent, frozen=True):
    """Each seat's token was put on the start."""

    seats: int


class CashPaid(PlayEvent, frozen=True):
    """The only way in which cash changes. A party is a seat, `bank` or `pot`."""

    payer: Party
    payee: Party
    amount: int
    reason: Reason
    position: int | None = None


class TurnStarted(PlayEvent, frozen=True):
    """A seat is to roll."""

    seat: int
    round: int


class DiceRolled(PlayEvent, frozen=True):
    """The game's roll of this `number`, counted from 1. With `again`, it earns another."""

    seat: int
    number: int
    dice: tuple[int, int]
    again: bool


class TokenMoved(PlayEvent, frozen=True):
    """A token went so many steps; backwards if negative."""

    seat: int
    origin: int = field(name="from")
    to: int
    steps: int


class RollEnded(PlayEvent, frozen=True):
    """Where a roll left its player, after every card and square had acted."""

    seat: int
    position: int
    in_jail: bool


class PlayerJailed(PlayEvent, frozen=True):
    """A player went straight to jail, and rolls no more this turn."""

    seat: int
    position: int


class JailTryFailed(PlayEvent, frozen=True):
    """A prisoner rolled no double."""

    seat: int


class PlayerFreed(PlayEvent, frozen=True):
    """A prisoner left jail. A card that they used goes back into its deck at the next shuffle."""

    seat: int
    by: Literal["fine", "card", "doubles"]


class DeckShuffled(PlayEvent, frozen=True):
    """A deck's cards, but for those that players hold, were shuffled. `order` is of places in the deck."""

    deck: str
    number: int
    order: tuple[int, ...]


class CardDrawn(PlayEvent, frozen=True):
    """A player drew a deck's top card."""

    seat: int
    deck: str
    card: int
    text: str


class JailCardKept(PlayEvent, frozen=True):
    """A player got a way out of jail, from that card, or from a square."""

    seat: int
    deck: str | None
    card: int | None


class JailCardsPassed(PlayEvent, frozen=True):
    """Jail cards changed hands, or with no `taker`, went back."""

    giver: int
    taker: int | None
    count: int


class PropertyOffered(PlayEvent, frozen=True):
    """A player landed on a property that nobody owns."""

    seat: int
    position: int


class OfferClosed(PlayEvent, frozen=True):
    """The player bought the property, or did not."""

    position: int
    bought: bool


class DeedPassed(PlayEvent, frozen=True):
    """A property has a new owner, who takes on any mortgage. With none, it is the bank's, and free of it."""

    position: int
    owner: int | None


class AuctionOpened(PlayEvent, frozen=True):
    """Bidding began, or began again because the leader left. `bidders` is in order of bidding."""

    position: int
    bidders: tuple[int, ...]


class BidMade(PlayEvent, frozen=True):
    """A bidder took the lead."""

    seat: int
    position: int
    amount: int


class BidderPassed(PlayEvent, frozen=True):
    """A bidder is out of this auction."""

    seat: int


class AuctionClosed(PlayEvent, frozen=True):
    """Bidding ended. With no `winner`, the bank keeps the property."""

    position: int
    winner: int | None
    amount: int


class HouseBuilt(PlayEvent, frozen=True):
    """A street now has this many houses; 5 is a hotel."""

    seat: int
    position: int
    houses: int


class HousesSold(PlayEvent, frozen=True):
    """A street is left with this many houses."""

    seat: int
    position: int
    houses: int


class PropertyMortgaged(PlayEvent, frozen=True):
    """A property earns no rent until its mortgage is lifted."""

    seat: int
    position: int


class MortgageLifted(PlayEvent, frozen=True):
    """A mortgage was paid off, with interest."""

    seat: int
    position: int


class DebtIncurred(PlayEvent, frozen=True):
    """A payment could not be made yet. Play waits until it is, or its payer is bankrupt."""

    id: int
    payer: int
    payee: Party
    amount: int
    reason: Reason
    position: int | None


class DebtClosed(PlayEvent, frozen=True):
    """A debt was paid, or else written off because one of its parties is bankrupt."""

    id: int
    paid: bool


class Goods(Struct, frozen=True, rename="camel"):
    cash: int
    properties: tuple[int, ...]
    jail_cards: int


class TradeProposed(PlayEvent, frozen=True):
    """The proposer would `give` and `take` these. `mortgaged` lists those of the properties that are."""

    id: int
    proposer: int
    to: int
    give: Goods
    take: Goods
    mortgaged: tuple[int, ...]


class TradeClosed(PlayEvent, frozen=True):
    """A trade is no longer open. It has `lapsed` if anything in it has changed."""

    id: int
    outcome: Literal["accepted", "rejected", "cancelled", "lapsed"]


class PlayerBankrupted(PlayEvent, frozen=True):
    """A player is out, and all that they had has gone to the creditor."""

    seat: int
    creditor: Party
    resigned: bool


class GameWon(PlayEvent, frozen=True):
    """The game is over. `reason` is `bankruptcy`, `resigned` or `rounds`."""

    winners: tuple[int, ...]
    reason: str
