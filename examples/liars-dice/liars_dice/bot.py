"""A bot that makes the move most likely to be right, with enough noise to bluff now and then."""

from collections.abc import Sequence
from math import comb
from random import Random

from parlour_protocol.games import Command

from liars_dice.commands import Bid
from liars_dice.moves import FACES, counts_as
from liars_dice.views import DiceView

NOISE = 0.2


def choose(view: DiceView, legal: Sequence[Command], random: Random) -> Command:
    doubt = 1 - probability(view, view.bid.count, view.bid.face) if view.bid else 0

    def appeal(move: Command) -> float:
        odds = probability(view, move.count, move.face) if isinstance(move, Bid) else doubt
        return odds + random.uniform(0, NOISE)

    return max(legal, key=appeal)


def probability(view: DiceView, count: int, face: int) -> float:
    """How likely a bid is to be true, given the viewer's own dice: the tail of a binomial distribution."""
    needed = count - sum(counts_as(die, face, view.wild_ones) for die in view.own_dice)
    unseen = sum(view.dice_held) - len(view.own_dice)
    hit = sum(counts_as(die, face, view.wild_ones) for die in FACES) / len(FACES)
    enough = range(max(needed, 0), unseen + 1)
    return sum(comb(unseen, hits) * hit**hits * (1 - hit) ** (unseen - hits) for hits in enough)
