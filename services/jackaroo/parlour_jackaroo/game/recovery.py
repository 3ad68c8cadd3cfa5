"""The actions that may have made some recorded events. `legal` lists only whole turns."""

from collections.abc import Iterator, Sequence

from parlour_engine.core.events import Event
from parlour_jackaroo.game import actions
from parlour_jackaroo.game.events import SelectionMade
from parlour_jackaroo.game.state import JackarooState
from parlour_protocol import jackaroo as c


def recover(state: JackarooState, _seat: int, events: Sequence[Event]) -> Iterator[c.AnyAction]:
    if events and isinstance(made := events[0], SelectionMade):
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
