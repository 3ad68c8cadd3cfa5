"""Each kind of decision that seat 0 can face, as a game in memory. They err on the crowded side."""

from msgspec.structs import replace

from parlour_boards.design.templates import template
from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.state import Turn
from tests.harness.boards_game import BROWN, JAIL, LIGHT_BLUE, STATIONS, BoardsGame

NAMES = ["Ada", "Grace Brewster Hopper", "ليلى", "di"]
RANKS = ("5", "7", "J", "K", "10")


def jackaroo(ranks=RANKS, ruleset="quick", players=4, attacker=None, marbles=None):
    """Every marble but one is on the ring, with the colours mixed. A card's id is "card-" and its rank."""
    game = InMemoryGame(Jackaroo()).create(NAMES[0], ruleset=ruleset, playerCount=players)
    for name in NAMES[1:players]:
        game.join(name)
    mixed = sorted(game.state.marbles, key=lambda marble: marble[-1])
    places = {marble: f"node_{3 * number + 1}" for number, marble in enumerate(mixed)}
    places |= marbles or {"red_m_3": "BASE"}
    hand = tuple(Card(f"card-{rank}", "spades", rank) for rank in ranks)
    phase = "TURN_START" if attacker is None else "OPPONENT_DISCARD"
    turn = Turn(started_at=game.now, phase=phase, attacker=attacker)
    state = replace(game.state, marbles=places, hands=(hand, *game.state.hands[1:]), turn=turn)
    game.match = replace(game.match, game=state)
    return game


def timed_out(game):
    """The player's time runs out, and a bot is about to play for them."""
    while not game.snapshot(0)["seats"][0]["auto"]:
        game.tick()
    return game


def resigned(game):
    """All the others resign."""
    for player in dict.fromkeys(record.actor for record in game.records[::-1] if record.actor):
        if player != game.records[0].actor and not game.match.ending:
            game.command(player, "RESIGN")
    return game


def boards(board="classic"):
    return BoardsGame(seats=4, board=template(board))


def to_buy(board="classic"):
    game = boards(board)
    game.land(6)
    return game


def to_bid(board="classic"):
    game = to_buy(board)
    game.do(0, "DECLINE")
    for seat in (1, 2, 3):
        game.do(seat, "BID", position=6, amount=10 * seat)
    return game


def to_end_the_turn():
    game = boards()
    game.draw("chance", type="collect")
    return game


def in_jail():
    game = boards()
    game.draw("chance", type="jail_card")
    game.do(0, "END_TURN")
    return game.set(seat=0).put(0, position=JAIL, jail_tries=1)


def with_a_set(**holding):
    return boards().give(0, *BROWN, **holding)


def in_debt(houses=0):
    game = boards().give(1, 37, 39, houses=houses).give(0, *BROWN, *STATIONS).put(0, cash=10)
    game.land(39)
    return game


def offering_a_trade():
    game = boards()
    game.propose(0, 1, give={"cash": 5})
    return game


def offered_a_trade(game):
    game.give(2, *STATIONS[:2]).give(0, LIGHT_BLUE[2])
    game.propose(
        2, 0, give={"cash": 25, "properties": list(STATIONS[:2])}, take={"properties": [LIGHT_BLUE[2]]}
    )
    return game
