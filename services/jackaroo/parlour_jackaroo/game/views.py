"""What each viewer is shown. Nothing here reads the deck, or the face of a card in another's hand."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from parlour_engine.core.events import Data, Event, pick
from parlour_engine.core.rules import Scene, ViewParts
from parlour_jackaroo.game import actions, turns
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.moves import SEVEN
from parlour_jackaroo.game.rulesets import Ruleset
from parlour_jackaroo.game.state import JackarooState, Turn
from parlour_jackaroo.game.track import BASE, COLOR_OF, HOME, MARBLES, Track
from parlour_protocol import jackaroo as w

PUBLIC_FIELDS: dict[type[Event], tuple[str, ...]] = {
    e.MarblesSet: ("marbles",),
    e.DeckShuffled: ("number",),
    e.CardsDealt: ("round",),
    e.TurnStarted: ("seat",),
    e.SelectionMade: ("seat",),
    e.CardPlayed: ("seat", "card"),
    e.CardBurnt: ("seat", "card", "forced"),
    e.MarbleMoved: ("seat", "marble", "move", "origin", "to", "steps"),
    e.MarbleCaptured: ("marble", "by", "at"),
    e.MarblesSwapped: ("seat", "marble", "other", "origin", "to"),
    e.SevenSplit: ("marble", "steps"),
    e.BonusEarned: ("seat",),
    e.CardDiscarded: ("seat", "card"),
    e.PlayerAttacked: ("attacker", "victim"),
    e.PlayerResigned: ("seat",),
    e.GameWon: ("winners", "reason"),
}


def show(event: Event, seat: int | None) -> Data:
    data = pick(event, *PUBLIC_FIELDS[type(event)])
    match event:
        case e.CardsDealt():
            data["hands"] = [
                [vars(card).copy() for card in _hand(hand, n == seat)] for n, hand in enumerate(event.hands)
            ]
        case e.BonusEarned():
            data["card"] = event.card and _hand([event.card], event.seat == seat)[0].model_dump()
        case e.SelectionMade() if event.seat == seat:
            data |= pick(event, "phase", "card_id", "steps", "marble_id")
    return data


def view(state: JackarooState, seat: int | None, scene: Scene) -> w.JackarooView:
    return w.JackarooView.model_validate(PARTS.fields(state, seat, scene))


def _shared(state: JackarooState, scene: Scene) -> Data:
    turn, ruleset = state.turn, state.ruleset
    return {
        "ruleset": state.ruleset_name,
        "playerCount": len(state.hands),
        "marbles": {marble: _marble(ruleset, marble, cell) for marble, cell in state.marbles.items()},
        "deck": [],
        "discardPile": [*map(_face, state.discards)],
        "currentPlayerIndex": turn.seat,
        "currentRound": state.round,
        "pendingAttackerIndex": turn.attacker,
        "repeatTurn": turn.repeats,
        "lastActionLog": list(state.log),
        "turnTimeRemaining": max(0, math.ceil((scene.deadline - scene.at) / 1000)) if scene.deadline else 0,
        "turnStartedAt": turn.started_at,
        "autoModePlayerIndices": [number for number, taken in scene.seats.items() if taken.auto],
        "winners": list(scene.ending.winners) if scene.ending else [],
    }


def _private(state: JackarooState, seat: int | None, scene: Scene) -> Data:
    turn = state.turn
    sees_selection = not scene.ending and (seat == turn.seat or turn.played_at is not None)
    listed = actions.listed(state) if sees_selection and turn.card_id else []
    phase = turn.phase if sees_selection else actions.resting_phase(turn)
    return {
        "players": _players(state, seat, scene),
        "phase": "GAME_OVER" if scene.ending else phase,
        "selectedCardId": turn.card_id if sees_selection else None,
        "selectedMarbleId": turn.marble_id if sees_selection else None,
        "possibleMoves": [
            w.PossibleMove(card_id=turn.card_id or "", **vars(turns.to_move(leg))) for leg in listed
        ],
        "split7State": _split(turn) if sees_selection else None,
    }


def _constant(state: JackarooState) -> Data:
    return _board(state.ruleset.track)


PARTS = ViewParts(_shared, _private, _constant)


def _players(state: JackarooState, viewer: int | None, scene: Scene) -> list[Data]:
    layout = state.layout
    return [
        {
            "id": f"player_{color}",
            "color": color,
            "team": seat % 2 if layout.ruleset.has_partners else seat,
            "hand": _hand(state.hands[seat], seat == viewer),
            "marbles": list(MARBLES[color]),
            "isFinished": layout.is_finished(color),
            "isBot": seat in scene.seats and scene.seats[seat].is_bot,
        }
        for seat, color in enumerate(state.colors)
    ]


def _split(turn: Turn) -> w.SplitView | None:
    if first := turn.first_leg:
        return w.SplitView(
            first_move_used=first.steps, first_marble_id=first.marble, remaining_steps=SEVEN - first.steps
        )
    is_selected = turn.phase == "HANDLING_SPLIT_7"
    return (
        w.SplitView(first_move_used=None, first_marble_id=None, remaining_steps=SEVEN)
        if is_selected
        else None
    )


def _hand(cards: Sequence[Card], is_face_up: bool) -> list[w.JackarooCardView]:
    return [*map(_face, cards)] if is_face_up else [_back(card.id) for card in cards]


@lru_cache(maxsize=16_384)
def _face(card: Card) -> w.JackarooCardView:
    return w.JackarooCardView(id=card.id, suit=card.suit, rank=card.rank)


@lru_cache(maxsize=4096)
def _back(card_id: str) -> w.JackarooCardView:
    return w.JackarooCardView(id=card_id, suit="hidden", rank="hidden")


@cache
def _marble(ruleset: Ruleset, marble: str, cell: str) -> w.MarbleView:
    color = COLOR_OF[marble]
    is_safe = cell in (BASE, HOME) or ruleset.is_safe(marble, cell)
    return w.MarbleView(id=marble, owner_id=f"player_{color}", color=color, position=cell, is_safe=is_safe)


@cache
def _board(track: Track) -> Data:
    starts = {cell: color for color, cell in track.start.items()}
    entrances = {cell: color for color, cell in track.entrance.items()}

    def node(cell: str) -> w.NodeView:
        following = [track.after[cell]] if cell in track.after else []
        kind: w.NodeType = "start" if cell in starts else "normal"
        if cell in entrances:
            kind, following = "home_entrance", [*following, track.lane[entrances[cell]][0]]
        elif cell in track.lane_cells:
            kind = "home_path" if following else "home"
        return w.NodeView(
            id=cell,
            type=kind,
            next=following,
            prev=track.before[cell],
            is_safe=cell in track.safe,
            is_start_for=starts.get(cell),
            is_home_entrance_for=entrances.get(cell),
        )

    return {"board": {cell: node(cell) for cell in track.before}}
