"""The board of a game with no server: a template, or one from any file that can be imported."""

import zlib

import msgspec

from parlour_boards import files, jobs
from parlour_boards.design import creation
from parlour_boards.design.templates import template
from parlour_engine.simulation.hooks import BoardChoice, Setup, SimulationHooks
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.boards.game import BoardsOptions
from parlour_protocol.errors import Code, Refusal

# Above the id of any stored board.
_FIRST_FILE_ID = 10**10
_MOST_LISTED = 20


def from_template(options: BoardsOptions) -> Setup:
    if options.board_id:
        raise _refusal(
            f"boardId names a board on a server. Save it with `parlour boards export {options.board_id}`, "
            "and give that file to --board."
        )
    return Setup(
        options, jobs.copy_for_play(creation.unsaved(template(options.template or "classic")), False)
    )


def from_file(options: BoardsOptions, choice: BoardChoice) -> Setup:
    """The games get a `boardId` made from the board, or statistics would count them as `classic`'s."""
    if options.board_id or options.template:
        raise _refusal("With --board, leave boardId and template out of the options.")
    read = files.read(choice.content, None, choice.mapping)
    events = jobs.copy_for_play(creation.unsaved(_chosen(read.boards, choice.number)), options.allow_gaps)
    board_id = _FIRST_FILE_ID + zlib.crc32(msgspec.json.encode(events))
    return Setup(options.model_copy(update={"board_id": board_id}), events, read.warnings)


def _chosen(boards: list[BoardFile], number: int | None) -> BoardFile:
    if number is None and len(boards) == 1:
        return boards[0]
    if number is not None and number <= len(boards):
        return boards[number - 1]
    listed = ", ".join(f"{place} for {board.name!r}" for place, board in enumerate(boards[:_MOST_LISTED], 1))
    held = "1 board" if len(boards) == 1 else f"{len(boards)} boards"
    raise _refusal(f"The file holds {held}. Choose with --board-number: {listed}.")


def _refusal(message: str) -> Refusal:
    return Refusal(Code.VALIDATION_ERROR, message)


HOOKS = SimulationHooks(setup=from_template, setup_from_file=from_file)
