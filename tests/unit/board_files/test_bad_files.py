import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_boards import files
from parlour_boards.design import creation, documents
from parlour_boards.design.templates import template
from parlour_protocol.errors import Code, Refusal
from tests.unit.board_files.importing import SHEET, corners, reading, refusal
from tests.unit.board_files.test_brokeio import dump
from tests.unit.board_files.test_engines import PLACED

ODD = [None, True, -1, 0, 1, 10**30, 1.5, "", " ", "x", "²", "\x1f", "9" * 5000, [], [[]], [1], {}, {"a": {}}]
CARDS = [{"text": "Sail to Quay", "action": "move", "target": 3}, {"text": "Pay 5", "amount": 5}]
DOCUMENTS = [
    dump(),
    {"name": "B", "squares": PLACED, "order": ["Go"], "chance": CARDS},
    {"boards": [template("quick").model_dump(exclude={"decks"})]},
    documents.document(creation.unsaved(template("quick"))).model_dump(),
]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"PK\x03\x04...", ".xlsx"),
        (b"\xd0\xcf\x11\xe0...", ".xls"),
        (b"x" * (2 * 2**20 + 1), "larger than 2 MiB"),
        (b"name,price\nAsh\0,1", "it is not text"),
        (b'[{"name": "\\u0000"}]', "$[0].name"),
        (b'[{"name": "\\ud800"}]', "surrogate"),
        (b'[{"price": NaN}]', "$[0].price: NaN"),
        (b'[{"price": 1e999}]', "column 12: Number too big"),
        (b'[{"price": 1, "price": 2}]', "'price' is given two values"),
        (b"[" * 33 + b"]" * 33, "nested more than 32"),
        (b"[" * 100_000, "nested more than 32"),
        ('{"a":\n ["é" 2]}', "line 2, column 7"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is not text"),
        (b"[board]\nname = Go\nprice = 60\nrent = 2, 10", "not a table of squares"),
        (b"name,Go,Ash\ntype,start,street\nprice,,60\nrent,,2\ngroup,,red", "down the first column"),
        (b"{}", "no list of squares"),
        (b"Dear Ada,\nhello", "no row is a header"),
        (b"name,price\n" + b"a,1\n" * 626, "a board holds 625"),
        (b"name,price\n" + b"a,1\n" * 100_000, "more than 5,000 rows"),
        ([{"squares": [{"name": "a", "price": 1}] * 500}] * 50, "too much to import"),
        (b"name,price" + b",z" * 20 + (b"\na,1" + (b"," + b"2/" * 25) * 20) * 600, "too much to import"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(content)


def check_outcome(content):
    try:
        found = reading(content)
    except Refusal as error:
        outcome = error.code, bool(error.message.encode())
    else:
        assert all(corners(file)[0] == 0 for file in found.boards)
        return
    assert outcome == (Code.UNREADABLE_FILE, True)


@settings(max_examples=300)
@given(st.sampled_from(DOCUMENTS), st.randoms(use_true_random=True))
def test_json_with_any_value_changed_is_read_or_refused(document, random):
    holder = document = json.loads(json.dumps(document))
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.85):
            break
        holder = holder[key]
    holder[key] = random.choice(ODD)
    check_outcome(document)


@settings(max_examples=300)
@given(
    st.sampled_from([SHEET.encode(), files.write(template("quick"), "csv")]), st.randoms(use_true_random=True)
)
def test_a_table_with_any_cell_changed_is_read_or_refused(content, random):
    cells = content.split(b",")
    for _ in range(2):
        odd = [random.randbytes(2), b'"', b"\n", random.choice(cells), str(random.choice(ODD)).encode()]
        cells[random.randrange(len(cells))] = random.choice(odd)
    check_outcome(b",".join(cells))


def test_an_unreadable_price_does_not_turn_a_street_into_a_blank():
    with pytest.raises(Refusal, match=r"row 3.*'dear' is not a number|'dear' is not a number.*row 3"):
        files.read(b"Name,Price\nNet Lane,60\nRope Walk,dear\n")
