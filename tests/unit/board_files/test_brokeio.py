from tests.unit.board_files.importing import board, corners, playable, refusal, told


def record(model, pk, **fields):
    return {"model": f"game.{model}", "pk": pk, "fields": fields}


def dump(*more):
    tiles = [("Go", "START"), ("Ash Row", "CUSTOM"), ("Cells", "JAIL"), ("Quay Station", "UTILITY")]
    tiles += [("Start", "START"), ("Prison/Visiting", "JAIL"), ("Vacation", "VACATION"), ("Well", "CUSTOM")]
    fine = {"type": "pay", "amount": 5}
    return [
        record("board", 1, name="Old Town", size=3),
        *(
            record("tile", n, title=title, tile_type=kind, action={})
            for n, (title, kind) in enumerate(tiles, 1)
        ),
        record("city", 1, tile=2, base_price=90, color_group="teal"),
        *(record("boardtile", t, board=1, tile=t, position=p) for t, p in ((1, 0), (3, 3), (4, 5))),
        record("boardtile", 2, board=1, tile=2, position=2, override_action=fine),
        *(record("boardposition", t, board=1, tile=t, city=None, position=p) for t, p in ((5, 0), (6, 2))),
        *more,
    ]


def test_a_legacy_row_becomes_a_city_if_its_tile_has_one_and_keeps_its_override():
    played = playable(board(dump()))
    assert (played.deeds[2].price, played.squares[2].action.amount) == (90, 5)
    assert played.deeds[5].kind == "station"


def test_an_automatic_special_yields_only_to_a_layout_that_has_its_own():
    content = dump(record("boardposition", 7, board=1, tile=7, position=5))
    assert corners(board(content)) == [0, 3, 5, None]
    assert "Start at 0; Prison/Visiting at 2" in told(content)


def test_any_other_position_row_wins():
    content = dump(record("boardposition", 8, board=1, tile=8, position=5))
    assert playable(board(content)).squares[5].title == "Well"
    assert "'Quay Station' at 5" in told(content)


def test_a_broken_link_is_refused_with_its_path():
    content = dump(record("boardtile", 9, board=1, tile=99, position=7))
    assert f"$[{len(content) - 1}].fields.tile: the dump has no tile '99'" in refusal(content)
