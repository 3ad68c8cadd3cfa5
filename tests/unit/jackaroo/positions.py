"""Jackaroo in memory, from a deal or from a position that a test lays out.

Shorthand: "r0" is red's first marble, 12 is `node_12`, "r:2" the second cell of red's lane, and "10H" the
ten of hearts, which is also that card's id.
"""

import copy

import pytest
from msgspec.structs import replace

from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.game.cards import Card
from parlour_protocol.errors import Refusal

PEOPLE = ("ann", "bob", "cat", "dan")
COLORS = {"r": "red", "b": "blue", "y": "yellow", "g": "green"}
SUITS = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
ATTACK = {"type": "force_discard"}


def marble(short):
    return f"{COLORS[short[0]]}_m_{short[1]}"


def cell(short):
    if isinstance(short, int):
        return f"node_{short}"
    return f"home_{COLORS[short[0]]}_{short[2]}" if ":" in short else short


def cards(text):
    return tuple(Card(name, SUITS[name[-1]], name[:-1]) for name in text.split())


def legs(*moves):
    """From (marble, target) pairs in shorthand."""
    return tuple((marble(name), cell(target)) for name, target in moves)


def singles(*moves):
    return {legs(move) for move in moves}


def _legs_of(turn):
    return tuple((move["marbleId"], move["targetPosition"]) for move in turn["moves"])


class Position(InMemoryGame):
    def __init__(self, ruleset="quick", players=2, seed=0, **options):
        super().__init__(Jackaroo(), seed)
        self.create(PEOPLE[0], ruleset=ruleset, playerCount=players, **options)
        for person in PEOPLE[1:players]:
            self.join(person)

    @property
    def seat(self):
        return self.state.turn.seat

    @property
    def view(self):
        """As the player to move sees it."""
        return self.snapshot(self.seat)["view"]

    @property
    def legal(self):
        return [turn.model_dump(mode="json") for turn in self.rules.legal(self.state, self.seat)]

    @property
    def listed(self):
        return [(move["marbleId"], move["targetPosition"]) for move in self.view["possibleMoves"]]

    @property
    def hand_sizes(self):
        return [len(hand) for hand in self.state.hands]

    def arrange(self, **changes):
        self.match = replace(self.match, game=replace(self.state, **changes))
        return self

    def fork(self):
        return copy.copy(self)._detached()

    def _detached(self):
        self.records, self._random = list(self.records), copy.copy(self._random)
        return self

    def act(self, type, **fields):
        return self.command(PEOPLE[self.seat], type, **fields)

    def steps(self, *actions):
        for action in actions:
            self.act(**action)
        return self

    def refusal(self, action, seat=None):
        with pytest.raises(Refusal) as refused:
            self.command(PEOPLE[self.seat if seat is None else seat], **action)
        return refused.value

    def plays(self, card):
        """The legs of each legal turn in which this card moves a marble."""
        return {_legs_of(turn) for turn in self._moving(card)}

    def play(self, card, *moves):
        (turn,) = (turn for turn in self._moving(card) if _legs_of(turn) == legs(*moves))
        self.act(**turn)
        return self

    def attack(self, card):
        self.act("PLAY", cardId=card, moves=[ATTACK])
        return self

    def burn(self, card=None):
        self.act("BURN", cardId=card or self.state.hands[self.seat][0].id)
        return self

    def stands(self, **marbles):
        return all(self.state.marbles[marble(name)] == cell(at) for name, at in marbles.items())

    def _moving(self, card):
        return [t for t in self.legal if t["cardId"] == card and t.get("moves", [ATTACK]) != [ATTACK]]


def laid_out(ruleset, hand, *, players=2, others=None, **marbles):
    """Red is to play `hand`. Marbles that are not named are in BASE."""
    game = Position(ruleset, players)
    others = others or ("3D 6D", "3C 6C", "3S 6S")[: players - 1]
    placed = {marble(name): cell(at) for name, at in marbles.items()}
    return game.arrange(
        marbles=dict.fromkeys(game.state.marbles, "BASE") | placed, hands=tuple(map(cards, (hand, *others)))
    )


def select(card):
    return {"type": "SELECT_CARD", "cardId": card}


def count(steps):
    return {"type": "SELECT_STEP_COUNT", "steps": steps}


def pick(marble_id):
    return {"type": "SELECT_MARBLE", "marbleId": marble_id}


def target(node):
    return {"type": "SELECT_TARGET_NODE", "nodeId": cell(node)}


def ten(choice):
    return {"type": "RESOLVE_10_DECISION", "choice": choice}


def queen(choice):
    return {"type": "RESOLVE_RED_Q_DECISION", "choice": choice}


CANCEL, DESELECT, CONFIRM, BURN, RESOLVE, START = (
    {"type": name}
    for name in (
        "CANCEL_SELECTION",
        "DESELECT_CARD",
        "CONFIRM_MOVE",
        "BURN_CARD",
        "RESOLVE_TURN",
        "START_GAME",
    )
)
