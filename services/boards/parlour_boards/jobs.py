"""CPU-heavy jobs, which run in worker processes to keep the event loop free."""

import pickle
import time
from typing import NamedTuple

from parlour_boards import files
from parlour_boards.design import analysis, creation, documents, validation
from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.design.state import Design
from parlour_boards.game import board
from parlour_boards.playtest.series import Series
from parlour_protocol.boards.documents import BoardDocument, Imported, ImportPreview
from parlour_protocol.boards.playtests import PlaytestQuery
from parlour_protocol.boards.requests import FileFormat, JailPolicy


class PlaytestSoFar(NamedTuple):
    answer: bytes
    # The pickled series, which only workers open. It is empty once the play-test is done.
    paused: bytes


def validate(design: Design) -> bytes:
    return validation.validate(PlayableBoard(documents.layout(design))).to_json()


def analyse(design: Design, jail: JailPolicy) -> bytes:
    return analysis.analyse(PlayableBoard(documents.layout(design)), jail).to_json()


def playtest(source: Design | bytes, terms: PlaytestQuery, seconds: float) -> PlaytestSoFar:
    """Begins on a design, or carries on from a pause. It stops in mid-game when the time is up."""
    pause_at = time.monotonic() + seconds
    series: Series = (
        pickle.loads(source) if isinstance(source, bytes) else Series(documents.layout(source), terms)
    )
    series.step()
    while not series.is_done and time.monotonic() < pause_at:
        series.step()
    return PlaytestSoFar(series.report().to_json(), b"" if series.is_done else pickle.dumps(series))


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
