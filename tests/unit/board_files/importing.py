"""A small foreign board, and the means to see an import as play would."""

import json

import pytest

from parlour_boards import files
from parlour_boards.design import creation, documents
from parlour_boards.design.playable_board import PlayableBoard
from parlour_protocol.errors import Code, Refusal

SHEET = """\
Position,Name,Type,Group,Price,Rent,Rent 1,Rent 2,Rent 3,Rent 4,Hotel,House cost
0,Go,Start,,,,,,,,,
1,Café Row,Street,Teal,1500,7,35,105,315,440,560,80
2,Jail,Jail,,,,,,,,,
3,Quay Station,Railroad,,210,30,,,,,,
4,Free Parking,Parking,,,,,,,,,
5,Window Tax,Tax,,,65,,,,,,
6,Go to Jail,GoToJail,,,,,,,,,
7,Chance,Chance,,,,,,,,,
"""
RENTS = (7, 35, 105, 315, 440, 560)


def reading(content, name=None):
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    return files.read(content.encode() if isinstance(content, str) else content, name)


def board(content):
    (only,) = reading(content).boards
    return only


def playable(file):
    return PlayableBoard(documents.layout(creation.unsaved(file)))


def told(content):
    return "\n".join(reading(content).warnings)


def refusal(content):
    with pytest.raises(Refusal) as caught:
        reading(content)
    assert caught.value.code is Code.UNREADABLE_FILE
    return caught.value.message


def corners(file):
    return list(playable(file).layout.special_positions.values())
