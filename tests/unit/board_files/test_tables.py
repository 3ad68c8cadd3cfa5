import re

import pytest

from parlour_boards.design.validation import validate
from tests.unit.board_files.importing import RENTS, SHEET, board, corners, playable, reading, refusal, told

HEADER, *ROWS = SHEET.splitlines()


def test_a_table_gives_its_values_and_exactly_its_track():
    played = playable(board(SHEET))
    assert (played.length, corners(board(SHEET)), validate(played).playable) == (8, [0, 2, 4, 6], True)
    street, station = played.deeds[1], played.deeds[3]
    assert (street.price, street.mortgage, street.rents, street.hotel_cost) == (1500, 750, RENTS, 80)
    assert (station.kind, station.price, station.rents) == ("station", 210, (30,))
    assert played.squares[5].action.amount == 65
    assert reading(SHEET, "Mine").boards[0].name == "Mine"


@pytest.mark.parametrize(
    "content",
    [
        *(SHEET.replace(",", delimiter) for delimiter in (";", "\t", "|", " , ")),
        *(SHEET.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        *(SHEET.replace("\n", end) for end in ("\r", "\r\n", "\n\n", "\n,,,\n")),
        *(
            SHEET.replace("1500", sum_)
            for sum_ in ('"$1,500"', "1500.00", "1.500 €", "1 500", "1.5k", "M1500")
        ),
        f"Name,My board\n\n{SHEET}Total,,,,1710,,,,,,,\n".replace("Total,,", ",Total,"),
        re.sub(r"(?m)^\d", lambda found: str(int(found[0]) + 1), SHEET),
        "\n".join([HEADER.upper(), *reversed(ROWS)]),
        "\n".join([HEADER, "-,,,,$,$,-,-,-,-,-,$", *ROWS, "28,Total,,,1710,102,,,,,,"]),
        "\n".join(",".join(row.split(",")[::-1]) for row in [HEADER, *ROWS]),
        re.sub(r"(?m)^[^,]*,", "", SHEET),
        re.sub(r"(?m)(?<=,)(?=,|$)", "-1", SHEET),
        SHEET.replace("Go,Start,,", "Go,,,200"),
        SHEET.replace("Tax,,,65", "Tax,,,65-"),
        SHEET.replace("1500", "€1500").replace("Café", "Caf\xe9").encode("cp1252"),
        SHEET.replace(HEADER, "Position,Name,Type,Group,Price,Rent,,,,,,Cost\n,,,,,Base,1,2,3,4,Hotel,House"),
        re.sub(r"(?m)^([^,]*,[^,]*),[^,]*", r"\1", SHEET),
    ],
    ids=lambda _: "",
)
def test_a_table_saved_another_way_gives_the_same_board(content):
    assert board(content) == board(SHEET)


@pytest.mark.parametrize(
    "header",
    [
        "#,Square,Kind,Colour,Cost ($),Site rent,1 house,2 houses,3 houses,4 houses,Hotel,Cost per house",
        "idx,spaceName,spaceType,colorSet,purchasePrice,baseRent,rent1,rent2,rent3,rent4,rent5,buildCost",
        "postion,title,category,set,pricee,rent0,oneHouse,twoHouses,threeHouses,fourHouses,hotel,houseprice",
        "No.,Property,Tile,Monopoly,Value,R1,R2,R3,R4,R5,R6,Upgrade cost",
    ],
)
def test_columns_are_known_by_meaning(header):
    assert board(SHEET.replace(HEADER, header)) == board(SHEET)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1500", "dear", "row 3, column 'Price': 'dear' is not a number"),
        ("1500", "12.5", "not a whole number"),
        ("1500", "-4", "not a sum"),
        ("1500", "2.000", "may be 2 or 2000"),
        ("1500", "$1,500", "row 3: it has 13 cells"),
        ("Café", '"Café', "row 3: a quotation mark"),
        ("Café Row", "x" * 201, "row 3, column 'Name'"),
        ("7,Chance", "6,Chance", "position 6 is also given in row 8"),
        ("7,Chance", ",Chance", "row 9: 'Chance' has no position"),
        ("House cost", "Cost", "row 3, column 'Price' gives '1500'"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_place(old, new, cause):
    assert cause in refusal(SHEET.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("Type", "Shoe size", "'Shoe size' was taken for the type"),
        ("House cost\n0,Go,Start,,,,,,,,,", "House cost,Shoe\n0,Go,Start,,,,,,,,,,9", "dropped: 'Shoe'"),
        ("Tax,,,65", "Tax,,90,65", "rent 65 but price 90"),
        ("GoToJail", "Jail", "its name was believed"),
        ("Chance,Chance,,", "Chance,Chance,,9", "price was dropped"),
        ("Chance,Chance", "Chance,Wishing", "'Wishing' is not known"),
    ],
)
def test_each_guess_and_loss_is_a_warning(old, new, warning):
    assert warning in told(SHEET.replace(old, new))
    assert warning not in told(SHEET)


def test_a_list_of_properties_gets_its_corners_and_reports_its_gaps():
    content = 'name,position,price,rents\nAsh Way,1,60,"2, 10, 30, 90, 160, 250"\nElm Way,39,90,4/5/6/7/8/9'
    assert (board(content).size, corners(board(content))) == (10, [0, 10, 20, 30])
    assert playable(board(content)).deeds[39].rents == (4, 5, 6, 7, 8, 9)
    assert "2 to 9, 11 to 19, 21 to 29, 31 to 38" in told(content)


@pytest.mark.parametrize(("count", "length"), [(22, 40), (5, 12), (200, 204)])
def test_properties_with_no_positions_keep_their_order_between_corners(count, length):
    played = playable(board("name,price\n" + "".join(f"Way {n},{n + 1}\n" for n in range(count))))
    assert played.length == length
    assert [deed.price for deed in played.deeds.values()] == list(range(1, count + 1))


def test_a_street_is_not_taken_for_what_its_name_suggests():
    assert (
        playable(board(SHEET.replace("Café Row,Street", "Old Jail Station Road,"))).deeds[1].kind == "street"
    )


@pytest.mark.parametrize("name", ["€70", "监狱", "→★", "Schloßallee"])
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert board(f"name,price\n{name},60\n").tiles[1].title == name


def test_a_column_called_monopoly_may_be_the_rent_for_a_full_set():
    content = "name,colour,price,rent,monopoly\nAsh,red,60,2,4\nElm,red,60,4,8\nOak,tan,90,6,12\n"
    assert [city.color_group for city in board(content).cities] == ["red", "red", "tan"]


def test_a_flag_with_a_name_like_a_sum_is_no_sum():
    assert board("name,price,mortgaged\nAsh,60,0\nElm,80,1\n").cities[0].mortgage_value == 30


def test_a_type_for_every_event_gives_way_to_the_name():
    assert board(SHEET.replace(",Tax,", ",Event,").replace("Chance,Chance", "Chance,Event")) == board(SHEET)
