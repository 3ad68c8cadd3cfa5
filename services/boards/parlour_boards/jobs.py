"""CPU-heavy jobs, which run in worker processes to keep the event loop free."""

from parlour_boards import files
from parlour_boards.design import analysis, documents, validation
from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.design.state import Design
from parlour_boards.game import board
from parlour_protocol.boards.requests import FileFormat, JailPolicy


def validate(design: Design) -> bytes:
    return validation.validate(PlayableBoard(documents.layout(design))).to_json()


def analyse(design: Design, jail: JailPolicy) -> bytes:
    return analysis.analyse(PlayableBoard(documents.layout(design)), jail).to_json()


def export(design: Design, file_format: FileFormat) -> bytes:
    return files.write(documents.file(design), file_format)


def read(data: bytes, name: str | None) -> files.ImportResult:
    return files.read(data, name)


def copy_for_play(design: Design, allow_gaps: bool) -> list[board.Copy]:
    return board.copy(documents.layout(design), allow_gaps)
