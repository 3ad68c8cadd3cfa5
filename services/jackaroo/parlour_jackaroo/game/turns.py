"""Whole turns, as `/api/v1` lists and takes them."""

from collections.abc import Iterator
from functools import lru_cache

from parlour_jackaroo.game import play
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.moves import SEVEN, Leg
from parlour_jackaroo.game.state import Race
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.jackaroo import Burn, Move, Play

ATTACK = Move(type="force_discard")


def legal(race: Race, seat: int) -> list[Play | Burn]:
    turn = race.turn
    if seat != turn.seat or turn.phase in ("RESOLVING_MOVE", "GAME_OVER"):
        return []
    hand = race.hands[seat]
    turns: list[Play | Burn] = []
    for card in hand if turn.attacker is None else ():
        turns += (Play(card_id=card.id, moves=list(map(spelled, legs))) for legs in _plays(race, card))
        if race.ruleset.power(card).attacks and turn.first_leg is None:
            turns.append(Play(card_id=card.id, moves=[ATTACK]))
    if turn.first_leg is None and not (turns and race.ruleset.must_move):
        turns += (Burn(card_id=card.id) for card in hand)
    return turns


def take(script: play.Play, command: Play | Burn) -> None:
    race = script.state
    card = held(race, command.card_id)
    if race.turn.phase == "RESOLVING_MOVE":
        raise Refusal(Code.INVALID_MOVE, "You have already played; the turn is about to end.")
    if race.turn.first_leg and (command.type == "BURN" or card != race.selected):
        raise Refusal(Code.INVALID_MOVE, "The second leg of your 7 must be played first.")
    if command.type == "BURN":
        play.burn(script, card)
    elif race.turn.attacker is not None:
        raise Refusal(Code.INVALID_MOVE, "You are under attack, and must burn a card.")
    elif command.moves == [ATTACK] and race.ruleset.power(card).attacks:
        play.attack(script, card)
    else:
        for leg in _find(race, card, command.moves):
            play.move(script, card, leg)
    play.resolve(script)


def held(race: Race, card_id: str) -> Card:
    for card in race.hands[race.turn.seat]:
        if card.id == card_id:
            return card
    raise Refusal(Code.INVALID_CARD, "That card is not in your hand.")


def second_legs(race: Race) -> list[Leg]:
    first = race.turn.first_leg
    return (
        race.layout.second_legs(race.colors[race.turn.seat], first.marble, SEVEN - first.steps)
        if first
        else []
    )


@lru_cache(maxsize=8192)
def spelled(leg: Leg) -> Move:
    return Move(
        type=leg.type,
        marble_id=leg.marble,
        target_position=leg.target,
        swap_target_marble_id=leg.other,
        steps_used=leg.steps,
        killed_marble_ids=list(leg.captured) or None,
    )


def _plays(race: Race, card: Card) -> Iterator[tuple[Leg, ...]]:
    if race.turn.first_leg is None:
        return race.layout.plays(race.colors[race.turn.seat], race.ruleset.power(card))
    return ((leg,) for leg in second_legs(race) if card.id == race.turn.card_id)


def _find(race: Race, card: Card, moves: list[Move]) -> tuple[Leg, ...]:
    wanted = [(move.type, move.marble_id, move.target_position) for move in moves]
    for legs in _plays(race, card):
        if [(leg.type, leg.marble, leg.target) for leg in legs] == wanted:
            return legs
    if any(move.marble_id not in race.marbles for move in moves if move.type != ATTACK.type):
        raise Refusal(Code.INVALID_MARBLE, "There is no such marble in this game.")
    raise Refusal(Code.INVALID_MOVE, "That card cannot make that move; `legal` lists those that it can.")
