"""A small foreign board, and the means to see an import as play would."""

import json
import re
import shlex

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


def as_bytes(content):
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def reading(content, name=None, mapping=()):
    return files.read(as_bytes(content), name, mapping)


def board(content, *mapping):
    (only,) = reading(content, mapping=mapping).boards
    return only


def suggestion(content, *mapping):
    """The mapping that a refusal offers, as a shell would take it from the message."""
    flags = re.search(r"is (--map .*) on the command line", refusal(content, *mapping))[1]
    return shlex.split(flags)[1::2]


def playable(file):
    return PlayableBoard(documents.layout(creation.unsaved(file)))


def told(content):
    return "\n".join(reading(content).warnings)


def refusal(content, *mapping, code=Code.UNREADABLE_FILE):
    with pytest.raises(Refusal) as caught:
        reading(content, mapping=mapping)
    assert caught.value.code is code
    return caught.value.message


def corners(file):
    return list(playable(file).layout.special_positions.values())
