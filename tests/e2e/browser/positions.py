"""Each kind of decision that seat 0 can face, as a game in memory. They err on the crowded side."""

from copy import copy
from functools import cache
from random import Random

from parlour_boards.design.templates import template
from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from tests.harness.boards_game import BROWN, JAIL, LIGHT_BLUE, STATIONS, BoardsGame

NAMES = ["Ada", "Grace Brewster Hopper", "ليلى", "di"]


def fork(game):
    twin = copy(game)
    twin.records = list(game.records)
    return twin


@cache
def jackaroo_turns(ruleset, turns=240):
    """The game before each of seat 0's turns, in seeded play for four."""
    game, random = InMemoryGame(Jackaroo(), seed=1).create(NAMES[0], ruleset=ruleset, playerCount=4), Random(1)
    for name in NAMES[1:]:
        game.join(name)
    moments = []
    for _ in range(turns):
        seat = game.state.turn.seat
        if not (legal := game.snapshot(seat)["legal"]) or game.match.ending:
            break
        if seat == 0:
            moments.append(fork(game))
        game.command(NAMES[seat], **random.choice([each for each in legal if "moves" in each] or legal))
    return moments


def jackaroo_card(ruleset, rank):
    """The game in which a card of this rank has the most ways to be played, and that card's id."""

    def choices():
        for game in jackaroo_turns(ruleset):
            shown = game.snapshot(0)
            for card in shown["view"]["players"][0]["hand"]:
                ways = sum(turn["cardId"] == card["id"] and "moves" in turn for turn in shown["legal"])
                if card["rank"] == rank:
                    yield ways, game, card["id"]

    _, game, card = max(choices(), key=lambda choice: choice[0])
    return fork(game), card


def jackaroo_for_two():
    game = InMemoryGame(Jackaroo()).create(NAMES[0])
    game.join("Grace")
    return game


def jackaroo_attacked():
    return fork(next(game for game in jackaroo_turns("quick") if game.snapshot(0)["view"]["pendingAttackerIndex"]))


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
    game.propose(2, 0, give={"cash": 25, "properties": list(STATIONS[:2])}, take={"properties": [LIGHT_BLUE[2]]})
    return game
