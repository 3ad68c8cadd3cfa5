import pytest

from parlour_boards.file_names import content_disposition


@pytest.mark.parametrize(
    ("name", "plain", "encoded"),
    [
        ("Fishing Village", "Fishing Village", None),
        ('../a"; b\\c\r\nSet-Cookie: d', "a b c Set-Cookie d", None),
        ("Île", "Ile", "%C3%8Ele"),
        ("港", "board-7", "%E6%B8%AF"),
        ("exe\u202e.", "exe", None),
        ("???", "board-7", None),
        ("NUL", "board-7", None),
        ("港" * 200, "board-7", "%E6%B8%AF" * 66),
    ],
)
def test_a_file_is_named_after_its_board_with_nothing_unsafe(name, plain, encoded):
    extended = f"; filename*=UTF-8''{encoded}.csv" if encoded else ""

    assert content_disposition(name, "board-7", "csv") == f'attachment; filename="{plain}.csv"{extended}'
