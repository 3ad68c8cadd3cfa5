import pytest

from parlour_client import ParlourError
from parlour_protocol.boards.definition import MAX_FILE_BYTES
from tests.harness.sketches import JAIL, as_file, sketch
from tests.harness.waiting import until


def largest(padding):
    city = {"city": {"color_group": "Red"}, "description": "x" * padding}
    return sketch(625, dict.fromkeys(range(1, 625), city) | {24: JAIL})


@pytest.mark.parametrize("file_format", ["json", "csv"])
async def test_export_then_import_gives_the_same_board(boards, file_format):
    board = (await boards.create(name="=Été, 1", template="classic")).board.id

    imported = await boards.import_file(await boards.export(board, file_format))

    assert imported.warnings == []
    assert [await boards.export(each.board.id) for each in imported.boards] == [await boards.export(board)]


async def test_two_boards_are_imported_in_order_and_once_for_a_key(boards):
    file = as_file([sketch(8, name="First"), sketch(9, name="Second")])

    imported = await boards.import_file(file, key="pair")

    assert await boards.import_file(file, key="pair") == imported
    assert [each.board.name for each in imported.boards] == ["First", "Second"]
    assert [each.name async for each in boards.all(mine=True)] == ["Second", "First"]
    with pytest.raises(ParlourError, match="KEY_REUSED"):
        await boards.import_file(as_file([sketch(8)] * 3), key="pair")
    assert len((await boards.page(mine=True)).boards) == 2


@pytest.mark.parametrize(
    ("file", "status"),
    [
        (b"", 400),
        (bytes(range(256)), 400),
        (b"[" * 100_000, 400),
        (as_file([sketch(8), sketch(8, size=2)]), 400),
        # The file is sound, and only building its second board shows a tile to be too large.
        (as_file([sketch(8), sketch(8, {1: {"metadata": {"": "x" * 70_000}}})]), 413),
        (b" " * (MAX_FILE_BYTES + 1), 413),
    ],
    ids=["empty", "binary", "deep", "second unreadable", "second too large", "too large"],
)
async def test_a_failed_import_stores_nothing(boards, board, file, status):
    with pytest.raises(ParlourError) as refused:
        await boards.import_file(file)

    assert refused.value.status == status
    assert (await boards.create(name="Next", size=3)).board.id == board + 1


async def test_a_board_near_the_size_limit_is_imported_served_and_played(boards, player):
    file = as_file(largest(2_700))
    [document] = (await boards.import_file(file)).boards
    board = document.board.id

    assert len(file) > 0.85 * MAX_FILE_BYTES
    assert await boards.get(board) == document
    assert len((await boards.analyse(board)).landing) == 625
    assert len((await boards.import_file(await boards.export(board))).boards[0].positions) == 625

    game = await player.create("boards", boardId=board, botDelayMs=0)
    await player.act(game, {"type": "ADD_BOT"})
    await player.act(game, {"type": "START"})

    async def rolled():
        legal = (await player.read(game))["legal"]
        if legal:
            move = {"type": "ROLL"} if {"type": "ROLL"} in legal else legal[0]
            return (await player.act(game, move))["view"]["players"][0]["position"]
        return None

    await until(rolled)
    served = (await player.get(f"/api/games/{game['id']}/board")).ok()
    assert served["positions"] == document.model_dump()["positions"]
    assert len(served["tile_states"]) == 625


async def test_an_unclear_file_is_asked_about_tried_and_then_imported(boards, player):
    file = b"nom,zzz,yyy\nAsh,70,a\nElm,90,a\n"
    with pytest.raises(ParlourError, match=r"UNREADABLE_FILE.*\?map=price:zzz&map=group:yyy in"):
        await boards.import_file(file, dry_run=True)
    preview = (await player.request("POST", "/api/v1/boards/import/preview", data=file)).ok()
    assert (preview["boards"], preview["suggested"]) == ([], ["price:zzz", "group:yyy"])

    tried = (
        await player.request("POST", "/api/v1/boards/import?dryRun=true&map=price:zzz&map=group:3", data=file)
    ).ok(200)
    assert [column["meaning"] for column in tried["columns"]] == ["name", "price", "group"]
    assert [city["base_price"] for city in tried["boards"][0]["cities"]] == [70, 90]
    assert (await boards.page(mine=True)).boards == []

    imported = await boards.import_file(file, mapping=preview["suggested"], key="one")
    assert [(city.base_price, city.color_group) for city in imported.boards[0].cities] == [
        (70, "a"),
        (90, "a"),
    ]
    with pytest.raises(ParlourError, match="KEY_REUSED"):
        await boards.import_file(file, mapping=["price:zzz", "ignore:yyy"], key="one")


async def test_a_dry_run_refuses_what_an_import_would(boards):
    with pytest.raises(ParlourError, match="TOO_LARGE"):
        await boards.import_file(as_file(sketch(8, {1: {"metadata": {"": "x" * 70_000}}})), dry_run=True)
