import shlex
from urllib.parse import parse_qs

import pytest

from parlour_boards import files
from parlour_boards.design.templates import template
from parlour_protocol.errors import Code
from tests.unit.board_files.importing import RENTS, SHEET, board, playable, reading, refusal, suggestion

STREETS = [{"name": name, "price": 60, "rent": list(RENTS)} for name in ("Ash", "Elm", "Oak", "Yew", "Fir")]


@pytest.mark.parametrize(
    ("heading", "entry"),
    [
        ("Name", "name:Zzz"),
        ("Price", "price:Zzz"),
        ("Rent,", "rent:Zzz"),
        ("Rent 3", "rent_3:Zzz"),
        ("Hotel", "rent_hotel:Zzz"),
        ("Group", "group:Zzz"),
    ],
)
def test_an_unknown_column_is_asked_about_and_the_rest_is_still_recognised(heading, entry):
    content = SHEET.replace(heading, "Zzz" + "," * heading.endswith(","), 1)
    assert "'Zzz' may hold the" in refusal(content)
    assert suggestion(content) == [entry]
    assert board(content, entry) == board(SHEET)


@pytest.mark.parametrize("entry", ["price:5", "price:#5", " Base Price : zzz ", "COST:Zzz"])
def test_a_mapping_may_be_typed_in_several_ways(entry):
    assert board(SHEET.replace("Price", "Zzz"), entry) == board(SHEET)


def test_a_file_with_no_such_data_gets_defaults_and_so_does_one_whose_column_is_ignored():
    bare = reading("name,type\nGo,start\nAsh,street\n")
    assert (bare.boards[0].cities[0].base_price, bare.reading.defaults[1].position) == (100, 1)
    assert {"price", "rent", "group"} <= set(bare.reading.defaults[1].meanings)
    assert board("name,type,zzz\nGo,start,\nAsh,street,70\n", "ignore:zzz") == bare.boards[0]


def test_a_mapping_overrules_a_heading():
    content = "name,price,cost\nAsh,60,50\nElm,90,40\n"
    assert suggestion(content) == ["price:price", "house_cost:cost"]
    assert [city.base_price for city in board(content, "price:cost", "ignore:price").cities] == [50, 40]


@pytest.mark.parametrize(
    ("key", "values", "entry"),
    [
        ("country", ["Peru", "Peru", "Chad", "Chad", "Chad"], "group:country"),
        ("hotel", [50] * 5, "hotel_cost:hotel"),
        ("zzz", [9, 1, 3, 5, 6], "position:zzz"),
        ("zzz", [20, 25, 30, 35, 40], "house_cost:zzz"),
    ],
)
def test_a_key_that_may_hold_something_else_is_asked_about(key, values, entry):
    content = [street | {key: value} for street, value in zip(STREETS, values, strict=True)]
    assert suggestion(content) == [entry]


def test_a_street_s_fee_and_a_description_with_no_name_are_asked_about():
    assert suggestion("name,price,fee\nAsh,60,2\nElm,90,6\n") == ["rent:fee"]
    assert suggestion("type,description,price\nstreet,Ash,60\nstreet,Elm,90\n") == ["name:description"]


def test_groups_that_list_their_members_are_not_passed_over():
    content = {"squares": STREETS, "groups": {"red": ["Ash", "Elm"]}}
    assert suggestion(content) == ["ignore:groups"]
    assert board(content, "ignore:groups") == board(STREETS)


def test_json_with_no_key_that_we_know_is_asked_about():
    content = {"pola": [{"nazwa": "Długa", "cena": 60}, {"nazwa": "Krótka", "cena": 80}]}
    assert board(content, *suggestion(content)) == board("name,price\nDługa,60\nKrótka,80\n")


@pytest.mark.parametrize("said", ["Stadion", "Utilety", "3"])
def test_a_type_that_the_row_does_not_explain_is_asked_about(said):
    content = SHEET.replace("Quay Station,Railroad", f"Quay,{said}")
    assert f"meant by '{said}'" in refusal(content)
    assert playable(board(content, f"utility:{said}")).deeds[3].kind == "utility"


def test_six_rents_and_a_house_cost_make_a_street_of_any_type():
    assert board(SHEET.replace("Street", "Station")) == board(SHEET)


def test_a_heading_stays_text_in_the_suggested_command_and_query():
    heading = "$(x) 'y' & z=#"
    message = refusal(SHEET.replace("Price", heading))
    flags, query = message.split("to be checked, is ")[1].split(" on the command line, or ?")
    assert shlex.split(flags) == ["--map", f"price:{heading}"]
    assert parse_qs(query.removesuffix(" in the API.")) == {"map": [f"price:{heading}"]}


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        (["price"], "meaning:heading"),
        (["prize:Price"], "'prize' is none of name, type"),
        (["price:Prise"], "no such column. It has 1 'Position', 2 'Name'"),
        (["ignore:13"], "no such column"),
        (["price:Rent", "rent:6"], "'Rent' is already mapped to price"),
        (["street:Road"], "no square has the type, group or name 'Road'"),
        (["street:Tax", "blank:tax"], "contradicts 'street:Tax'"),
        (["header:99"], "the number of a filled row"),
        (["sheet:One"], "has no sheet"),
    ],
)
def test_a_mapping_that_cannot_be_used_says_why(mapping, cause):
    assert cause in refusal(SHEET, *mapping, code=Code.VALIDATION_ERROR)


def test_a_number_that_is_also_a_heading_must_be_told_apart():
    content = SHEET.replace("Rent 1", "1")
    assert "as #7 or #1" in refusal(content, "rent_1:1", code=Code.VALIDATION_ERROR)
    assert board(content, *suggestion(content)) == board(content, "rent_1:#7") == board(SHEET)


def test_our_own_files_take_no_mapping():
    own = files.write(template("quick"), "csv")
    assert "take no mapping" in refusal(own, "price:rent_base", code=Code.VALIDATION_ERROR)


def test_a_refusal_comes_with_what_was_made_of_each_column():
    result = files.attempt(
        b"Name,Zzz,Picture\nAsh,60,a.png\nElm,80,a.png\nOak,90,a.png\nYew,90,a.png\nFir,99,a.png\n"
    )
    assert [(column.meaning, column.how) for column in result.reading.columns] == [
        ("name", "recognised"),
        (None, "unclear"),
        (None, "dropped"),
    ]
    assert (result.boards, result.suggested, result.reading.header) == ([], ["price:Zzz"], "1")


def test_a_mapped_type_is_not_taken_for_a_group_of_the_same_number():
    content = "name,type,group,price\nGo,0,,\nAsh,2,1,60\nMeadow,1,,\n"
    assert [city.color_group for city in board(content, "blank:1", "street:2").cities] == ["1"]
