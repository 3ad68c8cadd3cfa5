"""An invented file for each way in which other people's files were once misread."""

from pathlib import Path

import pytest

from tests.unit.board_files.importing import board, playable, refusal, suggestion, told


def awkward(name):
    (path,) = (Path(__file__).parent / "awkward").glob(f"{name}.*")
    return path.read_bytes()


def asked(name, *named):
    """The board that a file gives under the mapping that its refusal suggests."""
    message = refusal(awkward(name))
    assert [each for each in named if each not in message] == []
    return playable(board(awkward(name), *suggestion(awkward(name))))


def prices(played):
    return {place: deed.price for place, deed in played.deeds.items()}


def test_a_type_one_letter_from_station_is_not_station():
    played = playable(board(awkward("type-one-letter-from-station")))
    assert prices(played) == {1: 70, 2: 90, 4: 130, 7: 170}
    assert {deed.kind for deed in played.deeds.values()} == {"street"}
    assert played.deeds[7].rents == (13, 65, 190, 520, 710, 880)


def test_unknown_columns_of_rents_are_asked_about_and_not_closed_up():
    played = asked("station-rents-close-up", "'rent_x'", "'rent_top'")
    assert {played.deeds[place].rents for place in (2, 4, 5, 7)} == {(30, 55, 95, 170)}
    assert [played.deeds[place].rents[-1] for place in (1, 8, 10)] == [333, 444, 555]
    assert "'rent_x' may hold the rents" in refusal(awkward("station-rents-close-up"), "hotel:rent_top")


def test_unknown_columns_of_prices_and_positions_are_asked_about_together():
    played = asked("price-and-position-columns-lost", "'rang'", "'tarif_vente'", "'loyer_nu'")
    assert prices(played) == {1: 70, 3: 90, 5: 270, 7: 310}
    assert played.deeds[7].rents[0] == 27


def test_yaml_is_no_table():
    assert "not a table of squares, nor JSON" in refusal(awkward("yaml-read-as-a-table"))


def test_a_file_with_no_header_is_said_to_have_none():
    played = asked("no-header-first-row-eaten", "no header row")
    assert (played.length, played.squares[1].title, played.deeds[7].kind) == (8, "Quince Row", "station")
    assert prices(played) == {1: 70, 3: 90, 5: 130, 7: 180}
    numbered = ("type:1", "position:2", "name:3", "group:4", "price:5", "rent:6")
    assert playable(board(awkward("no-header-first-row-eaten"), *numbered)).squares == played.squares


def test_a_negative_rent_on_the_start_is_its_salary():
    played = playable(board(awkward("start-pays-as-negative-rent")))
    assert (played.length, played.salary) == (8, 150)
    assert "a salary of 150" in told(awkward("start-pays-as-negative-rent"))


@pytest.mark.parametrize("name", ["header-on-two-rows", "json-by-column"])
def test_a_table_laid_out_another_way_is_read(name):
    played = playable(board(awkward(name)))
    assert (played.length, prices(played), played.sets[1]) == (8, {1: 70, 3: 90, 7: 110}, (1, 3, 7))


def test_a_group_that_is_a_list_gives_way_to_the_colour():
    played = playable(board(awkward("group-is-a-list")))
    assert (played.length, played.sets[1]) == (8, (1, 3))


def test_a_blank_with_a_colour_is_no_street():
    played = asked("coloured-blank-becomes-street", "'lull'", "'dip'")
    assert prices(played) == {1: 70, 3: 90, 7: 110}
    assert played.squares[4].action is played.squares[5].action is None


def test_an_unknown_column_of_groups_is_asked_about():
    assert set(asked("group-column-lost", "'cluster'").sets.values()) == {(1, 3), (5, 7)}


def test_rents_that_are_no_streets_are_asked_about():
    ferry = asked("ferry-rents-from-zero", "'boats'").deeds[3]
    assert (ferry.kind, ferry.rents) == ("station", (30, 55, 95, 170))
