"""CPU-heavy jobs, which run in worker processes to keep the event loop free."""

from parlour_boards import files
from parlour_boards.design import analysis, creation, documents, validation
from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.design.state import Design
from parlour_boards.game import board
from parlour_protocol.boards.documents import BoardDocument, Imported, ImportPreview
from parlour_protocol.boards.requests import FileFormat, JailPolicy


def validate(design: Design) -> bytes:
    return validation.validate(PlayableBoard(documents.layout(design))).to_json()


def analyse(design: Design, jail: JailPolicy) -> bytes:
    return analysis.analyse(PlayableBoard(documents.layout(design)), jail).to_json()


def export(design: Design, file_format: FileFormat) -> bytes:
    return files.write(documents.file(design), file_format)


def read(data: bytes, name: str | None, mapping: list[str]) -> files.ImportResult:
    return files.read(data, name, mapping)


def try_import(data: bytes, name: str | None, mapping: list[str]) -> bytes:
    result = files.read(data, name, mapping)
    return Imported(boards=_unsaved(result), warnings=result.warnings, **dict(result.reading)).to_json()


def preview_import(data: bytes, name: str | None, mapping: list[str]) -> bytes:
    result = files.attempt(data, name, mapping)
    return ImportPreview(
        boards=_unsaved(result),
        warnings=result.warnings,
        refusal=result.refusal.message if result.refusal else None,
        suggested=result.suggested,
        **dict(result.reading),
    ).to_json()


def _unsaved(result: files.ImportResult) -> list[BoardDocument]:
    return [documents.document(creation.unsaved(file)) for file in result.boards]


def copy_for_play(design: Design, allow_gaps: bool) -> list[board.Copy]:
    return board.copy(documents.layout(design), allow_gaps)
