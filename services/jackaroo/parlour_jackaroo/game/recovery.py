"""The commands that may have made some recorded events. `legal` lists only whole turns."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from parlour_engine.core.events import Event
from parlour_jackaroo.game import actions, turns
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game.state import JackarooState
from parlour_protocol import jackaroo as c
from parlour_protocol.games import Command


def recover(state: JackarooState, seat: int, events: Sequence[Event]) -> Iterator[Command]:
    yield from _likely_turns(state, seat, events)
    if events and isinstance(made := events[0], e.SelectionMade):
        yield c.SelectCard(card_id=made.card_id) if made.card_id else c.CancelSelection()
        yield c.ResolveTen(choice="MOVE")
        if made.steps is not None:
            yield c.SelectStepCount(steps=made.steps)
        if made.marble_id:
            yield c.SelectMarble(marble_id=made.marble_id)
    elif state.selected:
        yield from (c.ResolveTurn(), c.BurnCard())
        yield from (c.ResolveTen(choice="ATTACK"), c.ResolveRedQueen(choice="ATTACK"))
        yield from (c.SelectTargetNode(node_id=leg.target) for leg in actions.listed(state))


def _likely_turns(state: JackarooState, seat: int, events: Sequence[Event]) -> Iterator[Command]:
    """The legal turns with the recorded card and marbles, which saves deciding all the others.

    They come before any step with the same events, so that a bot's move is always one that `legal` lists.
    """
    match events:
        case [e.CardBurnt(card=card), *_]:
            yield c.Burn(card_id=card.id)
        case [e.CardPlayed(card=card), *rest]:
            moved = [
                (event.marble, event.steps if isinstance(event, e.MarbleMoved) else None)
                for event in rest
                if isinstance(event, e.MarbleMoved | e.MarblesSwapped)
            ]
            # With that card alone in the hand, no other card's moves are worked out.
            for turn in turns.legal(replace(state, hands=((card,),) * len(state.hands)), seat):
                if turn.type == "PLAY":
                    legs = [(move.marble_id, move.steps_used) for move in turn.moves if move.marble_id]
                    if legs == moved:
                        yield turn
