"""Jackaroo on the wire: its options, its commands and its state."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from parlour_protocol.games import Command, Kick, SeatCommand, TableOptions
from parlour_protocol.wire import Exact, Omittable, Wire

RulesetName = Literal["quick", "classic"]
Color = Literal["red", "blue", "yellow", "green"]
Suit = Literal["hearts", "diamonds", "clubs", "spades"]
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
MoveType = Literal["standard", "base_exit", "swap", "kill_path", "force_discard"]
NodeType = Literal["normal", "start", "home_entrance", "home_path", "home"]
Phase = Literal[
    "TURN_START",
    "PLAYER_INPUT",
    "DECIDING_10",
    "DECIDING_RED_Q",
    "HANDLING_SPLIT_7",
    "OPPONENT_DISCARD",
    "RESOLVING_MOVE",
    "GAME_OVER",
]

Id = Annotated[str, StringConstraints(max_length=64)]


class JackarooOptions(TableOptions):
    player_count: Annotated[Literal[2, 4], Exact] = 2
    ruleset: RulesetName = "quick"


class Move(Wire):
    """One marble's move, or an attack. A swap's target is the other marble's cell."""

    type: MoveType
    marble_id: Omittable[Id] = None
    target_position: Omittable[Id] = None
    swap_target_marble_id: Omittable[Id] = None
    steps_used: Omittable[int] = None
    killed_marble_ids: Omittable[list[Id]] = None


class Play(Command):
    """A whole turn. There are two moves only for a split 7. Each is known by its type, marble and target."""

    type: Literal["PLAY"] = "PLAY"
    card_id: Id
    moves: Annotated[list[Move], Field(min_length=1, max_length=2)]


class Burn(Command):
    """Throws a card away, as a turn or under attack."""

    type: Literal["BURN"] = "BURN"
    card_id: Id


class Action(Command):
    """One step of a turn, as the room protocol takes it."""

    model_config = ConfigDict(extra="ignore")


class SelectCard(Action):
    type: Literal["SELECT_CARD"] = "SELECT_CARD"
    card_id: Id


class CancelSelection(Action):
    type: Literal["CANCEL_SELECTION", "DESELECT_CARD"] = "CANCEL_SELECTION"


class ResolveTen(Action):
    type: Literal["RESOLVE_10_DECISION"] = "RESOLVE_10_DECISION"
    choice: Literal["MOVE", "ATTACK"]


class ResolveRedQueen(Action):
    type: Literal["RESOLVE_RED_Q_DECISION"] = "RESOLVE_RED_Q_DECISION"
    choice: Literal["ATTACK", "CANCEL"]


class SelectStepCount(Action):
    type: Literal["SELECT_STEP_COUNT"] = "SELECT_STEP_COUNT"
    steps: int


class SelectMarble(Action):
    type: Literal["SELECT_MARBLE"] = "SELECT_MARBLE"
    marble_id: Id


class SelectTargetNode(Action):
    type: Literal["SELECT_TARGET_NODE"] = "SELECT_TARGET_NODE"
    node_id: Id


class ConfirmMove(Action):
    type: Literal["CONFIRM_MOVE"] = "CONFIRM_MOVE"


class BurnCard(Action):
    type: Literal["BURN_CARD"] = "BURN_CARD"


class ResolveTurn(Action):
    type: Literal["RESOLVE_TURN"] = "RESOLVE_TURN"


class StartGame(Action):
    """Always refused: a game starts when its seats are full."""

    type: Literal["START_GAME"] = "START_GAME"


AnyAction = (
    SelectCard
    | CancelSelection
    | ResolveTen
    | ResolveRedQueen
    | SelectStepCount
    | SelectMarble
    | SelectTargetNode
    | ConfirmMove
    | BurnCard
    | ResolveTurn
    | StartGame
)
JackarooCommand = Annotated[Play | Burn | AnyAction | SeatCommand | Kick, Field(discriminator="type")]


class JackarooCardView(Wire):
    """An id says nothing of its card, and is new at every shuffle."""

    id: str
    suit: Suit | Literal["hidden"]
    rank: Rank | Literal["hidden"]
    value: int = 0


class JackarooPlayerView(Wire):
    id: str
    color: Color
    team: int
    hand: list[JackarooCardView]
    marbles: list[str]
    is_finished: bool
    is_bot: bool


class MarbleView(Wire):
    """`position` is `BASE`, `HOME` or a node's id."""

    id: str
    owner_id: str
    color: Color
    position: str
    is_safe: bool


class NodeView(Wire):
    """An entrance's `next` is the ring's cell, and then the lane's."""

    id: str
    type: NodeType
    next: list[str]
    prev: str
    is_safe: bool
    is_start_for: Omittable[Color] = None
    is_home_entrance_for: Omittable[Color] = None


class PossibleMove(Move):
    card_id: str
    is_valid: Literal[True] = True


class SplitView(Wire):
    first_move_used: int | None
    first_marble_id: str | None
    remaining_steps: int


class JackarooView(Wire):
    """`turnTimeRemaining` is in seconds, as of the game's latest event, and `turnStartedAt` in epoch ms."""

    ruleset: RulesetName
    player_count: int
    players: list[JackarooPlayerView]
    marbles: dict[str, MarbleView]
    board: dict[str, NodeView]
    deck: list[JackarooCardView]
    discard_pile: list[JackarooCardView]
    current_player_index: int
    current_round: int
    phase: Phase
    selected_card_id: str | None
    selected_marble_id: str | None
    possible_moves: list[PossibleMove]
    split7_state: SplitView | None
    pending_attacker_index: int | None
    repeat_turn: bool
    last_action_log: list[str]
    turn_time_remaining: int
    turn_started_at: int
    auto_mode_player_indices: list[int]
    winners: list[int]


CardView = JackarooCardView
PlayerView = JackarooPlayerView
