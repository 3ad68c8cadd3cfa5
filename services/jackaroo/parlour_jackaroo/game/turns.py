"""Whole turns, as `/api/v1` lists and takes them."""

from collections.abc import Iterator
from functools import lru_cache

from parlour_jackaroo.game import play
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.moves import SEVEN, Layout, Leg
from parlour_jackaroo.game.state import JackarooState
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.jackaroo import Burn, Move, Play

ATTACK = Move(type="force_discard")


def legal(state: JackarooState, seat: int) -> list[Play | Burn]:
    turn = state.turn
    if seat != turn.seat or turn.phase in ("RESOLVING_MOVE", "GAME_OVER"):
        return []
    hand, layout = state.hands[seat], state.layout
    turns: list[Play | Burn] = []
    for card in hand if turn.attacker is None else ():
        turns += [Play(card_id=card.id, moves=[*map(to_move, legs)]) for legs in _plays(state, layout, card)]
        if state.ruleset.power(card).attacks and turn.first_leg is None:
            turns.append(Play(card_id=card.id, moves=[ATTACK]))
    if turn.first_leg is None and not (turns and state.ruleset.must_move):
        turns += [_burn(card.id) for card in hand]
    return turns


def take(script: play.Play, command: Play | Burn) -> None:
    state = script.state
    card = held(state, command.card_id)
    if state.turn.phase == "RESOLVING_MOVE":
        raise Refusal(Code.INVALID_MOVE, "You have already played; the turn is about to end.")
    if state.turn.first_leg and (command.type == "BURN" or card != state.selected):
        raise Refusal(Code.INVALID_MOVE, "The second leg of your 7 must be played first.")
    if command.type == "BURN":
        play.burn(script, card)
    elif state.turn.attacker is not None:
        raise Refusal(Code.INVALID_MOVE, "You are under attack, and must burn a card.")
    elif command.moves == [ATTACK] and state.ruleset.power(card).attacks:
        play.attack(script, card)
    else:
        for leg in _find(state, card, command.moves):
            play.move(script, card, leg)
    play.resolve(script)


def held(state: JackarooState, card_id: str) -> Card:
    for card in state.hands[state.turn.seat]:
        if card.id == card_id:
            return card
    raise Refusal(Code.INVALID_CARD, "That card is not in your hand.")


def second_legs(state: JackarooState) -> list[Leg]:
    first = state.turn.first_leg
    return (
        state.layout.second_legs(state.colors[state.turn.seat], first.marble, SEVEN - first.steps)
        if first
        else []
    )


@lru_cache(maxsize=8192)
def to_move(leg: Leg) -> Move:
    return Move(
        type=leg.type,
        marble_id=leg.marble,
        target_position=leg.target,
        swap_target_marble_id=leg.other,
        steps_used=leg.steps,
        killed_marble_ids=list(leg.captured) or None,
    )


@lru_cache(maxsize=4096)
def _burn(card_id: str) -> Burn:
    return Burn(card_id=card_id)


def _plays(state: JackarooState, layout: Layout, card: Card) -> Iterator[tuple[Leg, ...]]:
    if state.turn.first_leg is None:
        return layout.plays(state.colors[state.turn.seat], state.ruleset.power(card))
    return ((leg,) for leg in second_legs(state) if card.id == state.turn.card_id)


def _find(state: JackarooState, card: Card, moves: list[Move]) -> tuple[Leg, ...]:
    requested = [(move.type, move.marble_id, move.target_position) for move in moves]
    for legs in _plays(state, state.layout, card):
        if [(leg.type, leg.marble, leg.target) for leg in legs] == requested:
            return legs
    if any(move.marble_id not in state.marbles for move in moves if move.type != ATTACK.type):
        raise Refusal(Code.INVALID_MARBLE, "There is no such marble in this game.")
    raise Refusal(Code.INVALID_MOVE, "That card cannot make that move; `legal` lists those that it can.")
