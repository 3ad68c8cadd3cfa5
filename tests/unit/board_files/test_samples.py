"""Other people's files, which are not in this repository. PARLOUR_BOARD_SAMPLES names their folder."""

import os
from pathlib import Path

import pytest

from parlour_boards.design.validation import validate
from tests.unit.board_files.importing import corners, playable, reading

FOLDER = os.environ.get("PARLOUR_BOARD_SAMPLES")
pytestmark = pytest.mark.skipif(not FOLDER, reason="PARLOUR_BOARD_SAMPLES is not set")


def boards(name):
    return reading(Path(FOLDER, name).read_bytes()).boards


@pytest.mark.parametrize("name", ["spaces.csv", "classes.csv", "properties.json", "brokeio-dumpdata.json"])
def test_each_sample_is_a_playable_board_of_forty_squares(name):
    assert [len(file.cities) for file in boards(name)] == ([22, 28] if "brokeio" in name else [22])
    for file in boards(name):
        assert (file.size, playable(file).length, corners(file)) == (10, 40, [0, 10, 20, 30])
        assert [problem.code for problem in validate(playable(file)).problems] == (
            # One of its cards promises 150 and pays 50.
            ["text_mismatch"] if name == "properties.json" else []
        )


@pytest.mark.parametrize(
    ("name", "last_tax"), [("spaces.csv", 75), ("classes.csv", 100), ("properties.json", 100)]
)
def test_the_samples_give_their_prices_rents_and_taxes(name, last_tax):
    played = playable(boards(name)[0])
    assert sum(deed.price for deed in played.deeds.values()) == 5690
    assert (played.deeds[39].rents, played.deeds[39].house_cost) == ((50, 200, 600, 1400, 1700, 2000), 200)
    assert (played.deeds[5].rents, played.deeds[12].rents) == ((25, 50, 100, 200), (4, 10))
    assert sorted(map(len, played.groups.values())) == [2, 2, 2, 3, 3, 3, 3, 3, 3, 4]
    assert [played.squares[place].action.amount for place in (4, 38)] == [200, last_tax]


def test_every_card_of_the_sample_with_cards_is_kept():
    assert [len(cards) for cards in boards("properties.json")[0].decks.values()] == [15, 16]
