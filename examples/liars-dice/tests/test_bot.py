from random import Random

from parlour_engine.testing import InMemoryGame

from liars_dice.rules import LiarsDice


def winner_against_random_play(seed: int) -> int:
    game, random = InMemoryGame(LiarsDice(), seed).create("ann", diceEach=3), Random(seed)
    game.command("ann", "ADD_BOT")
    game.command("ann", "START")
    while game.match.ending is None:
        if legal := game.snapshot(0)["legal"]:
            game.command("ann", **random.choice(legal[:4]))  # A challenge or a small raise.
        else:
            game.tick()
    return game.match.ending.winners[0]


def test_the_bot_beats_random_play() -> None:
    assert [winner_against_random_play(seed) for seed in range(40)].count(1) >= 32
