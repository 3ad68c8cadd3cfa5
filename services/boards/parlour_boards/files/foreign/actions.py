"""An action in a foreign file, which is kept only if it is written as ours are."""

from pydantic import TypeAdapter, ValidationError

from parlour_boards.files import json_text
from parlour_boards.files.cells import Cell
from parlour_boards.files.checking import check_size
from parlour_boards.files.notes import Notes, quoted
from parlour_protocol.boards.actions import SquareAction

_ACTION: TypeAdapter[SquareAction] = TypeAdapter(SquareAction)


def our_action(cell: Cell, notes: Notes) -> SquareAction:
    if cell.is_blank:
        return None
    value = cell.value
    if isinstance(value, str) and value.startswith("{"):
        value = json_text.parse(value, cell.where)
        json_text.check(value, f"{cell.where}, at $")
    check_size(value, cell.where, notes)
    try:
        return _ACTION.validate_python(value)
    except ValidationError:
        notes.warn(f"The action {quoted(value)} is none of ours, and was dropped", cell.where)
        return None
