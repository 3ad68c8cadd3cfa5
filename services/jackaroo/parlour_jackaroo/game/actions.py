"""A turn taken step by step, as the room protocol does."""

from parlour_jackaroo.game import events as e
from parlour_jackaroo.game import play, turns
from parlour_jackaroo.game.cards import Card, Power
from parlour_jackaroo.game.moves import SEVEN, Leg
from parlour_jackaroo.game.state import JackarooState, Turn
from parlour_protocol import jackaroo as c
from parlour_protocol.errors import Code, Refusal


def take(script: play.Play, action: c.AnyAction) -> None:
    """Applies one action.

    Every accepted action makes an event, even if it changes nothing, so each gets its one update.
    """
    state = script.state
    turn = state.turn
    match action:
        case c.SelectCard() if turn.played_at is None:
            card = turns.held(state, action.card_id)
            script.emit(e.SelectionMade(turn.seat, _phase_for(turn, state.ruleset.power(card)), card.id))
        case c.CancelSelection() if turn.played_at is None:
            script.emit(e.SelectionMade(turn.seat, resting_phase(turn)))
        case c.ResolveTen(choice="MOVE") if turn.phase == "DECIDING_10":
            script.emit(e.SelectionMade(turn.seat, "PLAYER_INPUT", turn.card_id))
        case c.ResolveTen(choice="ATTACK") if turn.phase == "DECIDING_10":
            play.attack(script, _selected(state))
        case c.ResolveRedQueen(choice="CANCEL") if turn.phase == "DECIDING_RED_Q":
            script.emit(e.SelectionMade(turn.seat, "TURN_START"))
        case c.ResolveRedQueen(choice="ATTACK") if turn.phase == "DECIDING_RED_Q":
            play.attack(script, _selected(state))
        case c.SelectStepCount() if turn.phase == "HANDLING_SPLIT_7":
            _require_steps(turn, action.steps)
            script.emit(e.SelectionMade(turn.seat, turn.phase, turn.card_id, action.steps))
        case c.SelectMarble() if turn.phase in ("PLAYER_INPUT", "HANDLING_SPLIT_7"):
            if not any(leg.marble == action.marble_id for leg in _offered(state)):
                raise Refusal(Code.INVALID_MARBLE, "This card cannot move that marble.")
            script.emit(e.SelectionMade(turn.seat, turn.phase, turn.card_id, turn.steps, action.marble_id))
        case c.SelectTargetNode() | c.ConfirmMove() if legs := listed(state):
            target = action.node_id if action.type == "SELECT_TARGET_NODE" else legs[0].target
            leg = next((leg for leg in legs if leg.target == target), None)
            if leg is None:
                raise Refusal(Code.INVALID_MOVE, "No listed move ends on that node.")
            play.move(script, _selected(state), leg)
        case c.BurnCard() if turn.played_at is None:
            play.burn(script, _selected(state))
        case c.ResolveTurn() if turn.phase == "RESOLVING_MOVE":
            play.resolve(script)
        case _:
            raise Refusal(Code.INVALID_MOVE, f"{action.type} cannot be used now, in {turn.phase}.")


def listed(state: JackarooState) -> list[Leg]:
    """The moves that the current selection allows."""
    return [leg for leg in _offered(state) if state.turn.marble_id in (None, leg.marble)]


def resting_phase(turn: Turn) -> c.Phase:
    """The phase with nothing selected, which is all that the others see of a selection."""
    return "TURN_START" if turn.attacker is None else "OPPONENT_DISCARD"


def _offered(state: JackarooState) -> list[Leg]:
    turn, color = state.turn, state.colors[state.turn.seat]
    if turn.phase == "PLAYER_INPUT":
        return state.layout.legs(color, state.ruleset.power(_selected(state)))
    if turn.phase != "HANDLING_SPLIT_7":
        return []
    if turn.first_leg:
        return turns.second_legs(state)
    return [first for first, _ in state.layout.splits(color, turn.steps)] if turn.steps else []


def _phase_for(turn: Turn, power: Power) -> c.Phase:
    if turn.attacker is not None:
        return "OPPONENT_DISCARD"
    if power.attacks:
        return "DECIDING_10" if power.steps else "DECIDING_RED_Q"
    return "HANDLING_SPLIT_7" if power.splits else "PLAYER_INPUT"


def _selected(state: JackarooState) -> Card:
    if state.selected is None:
        raise Refusal(Code.INVALID_CARD, "Select a card first.")
    return state.selected


def _require_steps(turn: Turn, steps: int) -> None:
    if turn.first_leg and steps != SEVEN - turn.first_leg.steps:
        raise Refusal(Code.INVALID_MOVE, f"The second leg is {SEVEN - turn.first_leg.steps} steps long.")
    if not 1 <= steps <= SEVEN:
        raise Refusal(Code.INVALID_MOVE, f"A leg is 1 to {SEVEN} steps long.")
