from random import Random

from msgspec.structs import replace
from parlour_engine.core.events import Event
from parlour_engine.testing import GameContract

from liars_dice.events import Cups, CupsLifted, DiceRolled
from liars_dice.rules import LiarsDice
from liars_dice.state import State


class TestContract(GameContract):
    rules = LiarsDice()
    options = ({"diceEach": 2}, {"diceEach": 1, "wildOnes": False}, {})
    games = 6
    revealing = (CupsLifted,)

    def vary_state(self, state: State, seat: int | None, random: Random) -> State:
        return replace(state, cups=reroll_others(state.cups, seat, random))

    def vary_event(self, event: Event, seat: int | None, random: Random) -> Event:
        if isinstance(event, DiceRolled):
            return replace(event, cups=reroll_others(event.cups, seat, random))
        return event


def reroll_others(cups: Cups, seat: int | None, random: Random) -> Cups:
    return tuple(
        cup if owner == seat else tuple(random.randint(1, 6) for _ in cup) for owner, cup in enumerate(cups)
    )
