import asyncio

import pytest

from parlour_client import ParlourError
from parlour_protocol.boards.routes import PREFIX
from tests.harness.sketches import JAIL, as_file, gold_mine, sketch


async def imported(boards, file):
    return (await boards.import_file(as_file(file))).boards[0]


async def test_a_playtest_is_repeatable_and_belongs_to_a_version(boards):
    one, twin = [await imported(boards, gold_mine()) for _ in range(2)]
    terms = {"players": 3, "games": 5, "seed": 5, "starting_cash": 500, "max_rounds": 50}

    result = await boards.playtest(one.board.id, **terms)

    assert (result.played, len(result.seats), result.sets[0].name) == (5, 3, "Gold")
    assert result == await boards.playtest(twin.board.id, **terms)
    await boards.set_group(one.board.id, "Gold", name="Silver", color="#cccccc")
    assert (await boards.playtest(one.board.id, **terms)).sets[0].name == "Silver"
    answers = []
    await boards.playtest(one.board.id, version=one.version, on_progress=answers.append, **terms)
    assert answers == [result]


async def test_endless_playtests_carry_on_with_each_request_and_leave_room_for_other_work(boards, player):
    board = (await imported(boards, sketch(625, {1: JAIL}))).board.id

    async def progress(seed):
        answer = await player.get(f"{PREFIX}/{board}/playtest", games=1000, maxRounds=1000, seed=seed)
        return answer.ok()["progress"] if answer.status != 429 else None

    assert 0 < await progress(0) < await progress(0) < 1
    # More than a caller may have in the workers' queue.
    many = [asyncio.create_task(progress(seed)) for seed in range(6)]
    await asyncio.wait(many, return_when=asyncio.FIRST_COMPLETED)
    assert (await player.get(f"{PREFIX}/{board}/validation")).ok()["playable"]
    assert not all(task.done() for task in many)
    await asyncio.gather(*many)


async def test_a_board_that_cannot_be_played_is_explained(boards, board):
    with pytest.raises(ParlourError, match=r"cannot be played.*gaps") as refused:
        await boards.playtest(board)

    assert (refused.value.status, refused.value.code) == (409, "BOARD_UNPLAYABLE")
    assert (await boards.playtest(board, games=1, max_rounds=2, allow_gaps=True)).played == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [("players", 1), ("players", 9), ("games", 1001), ("seed", -1), ("maxRounds", 0), ("startingCash", "x")],
)
async def test_a_term_out_of_bounds_is_refused_by_name(player, board, name, value):
    answer = await player.get(f"{PREFIX}/{board}/playtest", **{name: value})

    assert answer.status == 400
    assert name in answer.text
