"""The lines of the game's log, which everyone sees."""

from collections.abc import Sequence

from parlour_engine.core.events import Event
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game.track import COLOR_OF, HOME
from parlour_protocol.jackaroo import Color


def line(event: Event, colors: Sequence[Color]) -> str | None:
    def who(seat: int) -> str:
        return colors[seat].capitalize()

    match event:
        case e.CardPlayed():
            return f"{who(event.seat)} played the {event.card}."
        case e.CardBurnt():
            return f"{who(event.seat)} {'had to discard' if event.forced else 'burnt'} the {event.card}."
        case e.MarbleMoved(move="base_exit"):
            return f"A {COLOR_OF[event.marble]} marble left its base."
        case e.MarbleMoved():
            did = "came home" if event.to == HOME else f"moved {event.steps}"
            return f"A {COLOR_OF[event.marble]} marble {did}."
        case e.MarbleCaptured():
            return f"A {COLOR_OF[event.marble]} marble was sent back to its base."
        case e.MarblesSwapped():
            return f"A {COLOR_OF[event.marble]} marble changed places with a {COLOR_OF[event.other]} one."
        case e.BonusEarned():
            return f"{who(event.seat)} earned {'a card and ' if event.card else ''}another turn."
        case e.PlayerAttacked():
            return f"{who(event.attacker)} attacked {who(event.victim)}."
        case e.CardsDealt():
            return f"Round {event.round}: {len(event.hands[0])} cards each."
        case e.PlayerResigned():
            return f"{who(event.seat)} gave up."
        case e.GameWon():
            return f"{' and '.join(map(who, event.winners))} {'wins' if len(event.winners) == 1 else 'win'}!"
    return None
