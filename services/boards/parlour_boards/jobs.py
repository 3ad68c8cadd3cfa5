"""What is worked out away from the event loop."""

from parlour_boards import files
from parlour_boards.design import analysis, documents, validation
from parlour_boards.design.course import Course
from parlour_boards.design.state import Design
from parlour_boards.game import board
from parlour_protocol.boards.requests import FileFormat, JailPolicy


def validate(design: Design) -> bytes:
    return validation.validate(Course(documents.layout(design))).to_json()


def analyse(design: Design, jail: JailPolicy) -> bytes:
    return analysis.analyse(Course(documents.layout(design)), jail).to_json()


def export(design: Design, file_format: FileFormat) -> bytes:
    return files.write(documents.file(design), file_format)


def read(data: bytes, name: str | None) -> files.Reading:
    return files.read(data, name)


def copy_for_play(design: Design, allow_gaps: bool) -> list[board.Copy]:
    return board.copy(documents.layout(design), allow_gaps)
