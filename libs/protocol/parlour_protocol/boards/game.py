"""The property-trading game on the wire. A `position` is a place on the track."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from parlour_protocol.boards.actions import MAX_POSITIONS, Definition, Place
from parlour_protocol.boards.definition import Id
from parlour_protocol.boards.documents import Layout
from parlour_protocol.boards.requests import TemplateName
from parlour_protocol.games import Command, Kick, Ready, SeatCommand, Start, TableOptions
from parlour_protocol.wire import Omittable, Wire

MAX_PLAYERS = 8
MAX_SUM = 2**53 - 1

Sum = Annotated[int, Field(ge=0, le=MAX_SUM)]
# A seat, or the bank, or the vacation cash.
Party = int | Literal["bank", "pot"]
Reason = Literal[
    "starting_cash", "salary", "purchase", "auction", "rent", "square", "card", "repairs", "jail_fine",
    "vacation", "building", "building_sale", "mortgage", "redemption", "trade", "bankruptcy",
]  # fmt: skip
Phase = Literal["lobby", "roll", "buy", "auction", "debt", "end_turn", "over"]


class HouseRules(Wire):
    auctions: bool = True
    mortgages: bool = True
    even_building: bool = True
    double_rent: bool = True
    limited_houses: bool = True
    vacation_cash: bool = False
    no_rent_in_jail: bool = False


class BoardsOptions(TableOptions, HouseRules):
    """The game is played on `boardId` or on a `template`. With neither, it is the `classic` template."""

    board_id: Id | None = None
    template: Omittable[TemplateName] = None
    name: Annotated[str, StringConstraints(max_length=80)] | None = None
    max_players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)] = 6
    starting_cash: Annotated[int, Field(ge=0, le=1_000_000_000)] = 1500
    max_rounds: Annotated[int, Field(ge=1, le=100_000)] | None = 1000
    allow_gaps: bool = False
    turn_seconds: Annotated[int, Field(ge=0, le=86_400)] = 60

    @model_validator(mode="after")
    def _one_board(self) -> Self:
        if self.board_id and self.template:
            raise ValueError("give at most one of boardId and template")
        return self


class Step(Command):
    """The commands that need no more said."""

    type: Literal["ROLL", "END_TURN", "PAY_FINE", "USE_JAIL_CARD", "DECLARE_BANKRUPTCY"]


class Choice(Command):
    """Answers an offer, or leaves an auction. With a `position`, it holds for that property alone."""

    type: Literal["BUY", "DECLINE", "PASS"]
    position: Place | None = None


class Bid(Command):
    type: Literal["BID"] = "BID"
    position: Place
    amount: Sum


class Manage(Command):
    """One house at a time. The fifth is a hotel."""

    type: Literal["BUILD", "SELL_HOUSE", "MORTGAGE", "UNMORTGAGE"]
    position: Place


class Bundle(Wire):
    cash: Sum = 0
    properties: Annotated[list[Place], Field(max_length=MAX_POSITIONS)] = Field(default_factory=list)
    jail_cards: Annotated[int, Field(ge=0, le=1_000_000)] = 0


class ProposeTrade(Command):
    """Replaces the proposer's open trade, if there is one."""

    type: Literal["PROPOSE_TRADE"] = "PROPOSE_TRADE"
    to: Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
    give: Bundle = Bundle()
    take: Bundle = Bundle()


class AnswerTrade(Command):
    type: Literal["ACCEPT_TRADE", "REJECT_TRADE", "CANCEL_TRADE"]
    trade_id: int


Move = Step | Choice | Bid | Manage | ProposeTrade | AnswerTrade
BoardsCommand = Annotated[Move | SeatCommand | Ready | Start | Kick, Field(discriminator="type")]


class BoardsPlayerView(Wire):
    """`lastProposalRound` is the round in which the player last proposed a trade, or 0."""

    seat: int
    ready: bool
    cash: int
    position: int
    bankrupt: bool
    in_jail: bool
    jail_tries: int
    jail_cards: int
    net_worth: int
    last_proposal_round: int


class PropertyView(Wire):
    """5 `houses` is a hotel."""

    position: int
    owner: int
    houses: int
    mortgaged: bool


class DeedView(Definition):
    """A property's terms, with every default filled in. Only a street has building costs."""

    position: int
    kind: Literal["street", "station", "utility"]
    group: str
    price: int
    mortgage_value: int
    rents: list[int]
    house_cost: int
    hotel_cost: int
    lift_cost: Omittable[int] = None


class AuctionView(Wire):
    """`bidders` are those still in, the next to bid first."""

    position: int
    bid: int
    leader: int | None
    bidders: list[int]


class DebtView(Wire):
    payer: int
    payee: Party
    amount: int
    reason: Reason


class TradeView(Wire):
    id: int
    proposer: int
    to: int
    give: Bundle
    take: Bundle


class BoardsCardView(Wire):
    seat: int
    deck: str
    text: str


class BoardsView(Wire):
    """The board itself is at `/api/games/{id}/board`. `properties` lists those that have an owner.

    `bank` is what the bank has taken less what it has paid, so it, the pot and all cash add up to 0.
    """

    name: str
    board_id: int | None
    rules: HouseRules
    max_players: int
    max_rounds: int | None
    host: int
    phase: Phase
    round: int
    current_seat: int
    waiting_for: int | None
    dice: list[int]
    players: list[BoardsPlayerView]
    properties: list[PropertyView]
    offer: int | None
    auction: AuctionView | None
    debts: list[DebtView]
    trades: list[TradeView]
    card: BoardsCardView | None
    pot: int
    bank: int
    houses_left: int | None
    hotels_left: int | None


class TileState(Definition):
    """`owner` is a display name."""

    position: int
    owner: str | None
    houses: int
    mortgaged: bool


class GameBoard(Layout):
    """The board that a game is played on. `tile_states` is empty until play begins.

    `taxes` has, by position, what each square that simply charges a sum takes.
    """

    deeds: list[DeedView]
    tile_states: list[TileState]
    jail_fine: Omittable[int] = None
    taxes: Omittable[dict[int, int]] = None


CardView = BoardsCardView
PlayerView = BoardsPlayerView
