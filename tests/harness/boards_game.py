"""Games in memory that can be put in any position, and made to roll and draw what a test needs."""

from functools import cache
from itertools import count

import pytest
from msgspec.structs import replace

from parlour_boards import jobs
from parlour_boards.design import creation
from parlour_boards.design.templates import template
from parlour_boards.game import Boards
from parlour_boards.game import events as e
from parlour_boards.game.state import Holding, Pile
from parlour_engine.core.rules import Context
from parlour_engine.testing import InMemoryGame
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.errors import Code, Refusal

# Squares of `classic`.
BROWN, LIGHT_BLUE, STATIONS, UTILITIES = (1, 3), (6, 8, 9), (5, 15, 25, 35), (12, 28)
TAX, CHANCE, JAIL, VACATION, GO_TO_JAIL = 4, 7, 10, 20, 30


def copied(file):
    return jobs.copy_for_play(creation.unsaved(file), allow_gaps=True)


@cache
def _classic():
    return copied(template("classic"))


def board_of(squares, length=12, decks=None):
    """A start, a jail at the end, and `squares`: an action, or a city's fields, by position."""
    tiles = [
        {"id": 1, "title": "Start", "tile_type": "START"},
        {"id": 2, "title": "Jail", "tile_type": "JAIL"},
    ]
    cities, positions = [], [{"position": 0, "tile_id": 1}, {"position": length - 1, "tile_id": 2}]
    for number, (place, square) in enumerate(squares.items(), 3):
        is_city = "type" not in square
        tiles.append({"id": number, "title": f"Square {place}", "action": None if is_city else square})
        cities += [{"id": number, "tile_id": number, **square}] if is_city else []
        positions.append({"position": place, "city_id" if is_city else "tile_id": number})
    cards = decks and {name: [{"text": "A card", "action": a} for a in deck] for name, deck in decks.items()}
    header = {"name": "Odd", "size": 5, "track_length": length, "decks": cards}
    return BoardFile.model_validate(header | {"tiles": tiles, "cities": cities, "positions": positions})


class BoardsGame(InMemoryGame):
    """A started game, in which players are named by their seats."""

    def __init__(self, seats=3, board=None, seed=0, **options):
        super().__init__(Boards(), seed)
        self.create("0", setup=copied(board) if board else _classic(), maxPlayers=8, **options)
        for seat in range(1, seats):
            self.join(str(seat))
            self.do(seat, "READY")
        self.do(0, "START")

    @property
    def view(self):
        return self.snapshot(None)["view"]

    @property
    def cash(self):
        return [token.cash for token in self.state.tokens]

    @property
    def waiting(self):
        return self.view["phase"], self.view["waitingFor"]

    def do(self, seat, type, **fields):
        return self.command(str(seat), type, **fields)

    def refused(self, seat, type, saying, code=Code.INVALID_MOVE, **fields):
        with pytest.raises(Refusal, match=saying) as refusal:
            self.do(seat, type, **fields)
        assert refusal.value.code == code

    def legal(self, seat):
        return self.snapshot(seat)["legal"]

    def may(self, seat):
        return {command["type"] for command in self.legal(seat)}

    def set(self, **changes):
        self.match = replace(self.match, game=replace(self.state, **changes))
        return self

    def put(self, seat, **changes):
        """Cash comes from the bank, so the books still balance."""
        tokens = list(self.state.tokens)
        tokens[seat] = replace(tokens[seat], **changes)
        return self.set(tokens=tuple(tokens), bank=self.state.bank + self.cash[seat] - tokens[seat].cash)

    def give(self, seat, *places, houses=0, mortgaged=False):
        held = self.state.holdings | dict.fromkeys(places, Holding(seat, houses, mortgaged))
        return self.set(holdings=dict(sorted(held.items())))

    def roll(self, *dice):
        """Skips ahead in the game's own stream to a roll that gives these dice."""
        context = Context(self.now, self.match.seed, self.match.entropy, "")

        def gives_dice(number):
            chance = context.chance(f"roll/{number}")
            return (chance.below(6) + 1, chance.below(6) + 1) == dice

        number = next(filter(gives_dice, count(self.state.rolls_made + 1)))
        return self.set(rolls_made=number - 1).do(self.state.seat, "ROLL")

    def land(self, place, dice=(1, 2)):
        return self.put(
            self.state.seat, position=(place - sum(dice)) % self.state.playable_board.length
        ).roll(*dice)

    def draw(self, deck, **action):
        """Lands on the deck's square with such a card on top."""
        cards = [card.action.model_dump() for card in self.state.playable_board.decks[deck]]
        top = next(number for number, card in enumerate(cards) if action.items() <= card.items())
        return self.set(piles={deck: Pile((top,), 1)}).land({"chance": CHANCE, "treasure": 17}[deck])

    def propose(self, seat, to, give=None, take=None):
        return self.do(seat, "PROPOSE_TRADE", to=to, give=give or {}, take=take or {})[-1].id


def payments(events):
    return [(p.payer, p.payee, p.amount, p.reason) for p in events if isinstance(p, e.CashPaid)]


def in_auction(**options):
    """Seat 0 has declined square 6, at 100, and seat 1 is to bid."""
    game = BoardsGame(**options)
    game.land(6)
    game.do(0, "DECLINE")
    return game


def in_debt(cash=10, dice=(1, 2), **options):
    """Seat 0 owes seat 1 a rent of 50."""
    game = BoardsGame(**options).give(1, 39).put(0, cash=cash)
    game.land(39, dice)
    return game
