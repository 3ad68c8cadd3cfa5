from msgspec.structs import replace

from parlour_boards.design.templates import template
from parlour_boards.game import Boards
from parlour_boards.game import events as e
from parlour_engine.testing import GameContract
from tests.harness.boards_game import copied


def reordered(pile, random):
    return replace(pile, order=tuple(random.sample(pile.order, len(pile.order))))


class TestBoards(GameContract):
    rules = Boards()
    options = ({"maxRounds": 15, "startingCash": 500}, {"maxRounds": 15, "auctions": False})
    games = 4
    revealing = (e.CardDrawn,)

    def setup_events(self):
        return copied(template("classic"))

    def vary_state(self, state, seat, random):
        return replace(state, piles={deck: reordered(pile, random) for deck, pile in state.piles.items()})

    def vary_event(self, event, seat, random):
        return reordered(event, random) if isinstance(event, e.DeckShuffled) else event
