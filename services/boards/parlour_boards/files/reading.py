"""Reads a file rightly, or asks: a file that is unclear is refused, with the mapping that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.formats import File
from parlour_boards.files.mapping import Mapping, Unclear, advice
from parlour_boards.files.notes import Notes, unreadable
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.boards.imports import FileReading
from parlour_protocol.errors import Code, Refusal

_UNNAMED = "Imported board"
_MOST_QUESTIONS = 16


@dataclass(frozen=True)
class ImportResult:
    """The boards in the file's order, and a warning for each guess and each thing dropped.

    A file that is refused has no boards. If a mapping would settle that, `suggested` is the likeliest.
    """

    boards: list[BoardFile]
    warnings: list[str]
    reading: FileReading = field(default_factory=FileReading)
    refusal: Refusal | None = None
    suggested: list[str] = field(default_factory=list)


def read(data: bytes, name: str | None = None, mapping: Sequence[str] = ()) -> ImportResult:
    """Every board of a file, or a Refusal that names the cause. `name` is for a board that has none."""
    result = attempt(data, name, mapping)
    if result.refusal and result.suggested:
        raise Refusal(result.refusal.code, f"{result.refusal.message} {advice(result.suggested)}")
    if result.refusal:
        raise result.refusal
    return result


def attempt(data: bytes, name: str | None = None, mapping: Sequence[str] = ()) -> ImportResult:
    """As `read`, but a refusal of the file is part of the result, beside what was made of its columns."""
    file, survey = File(data, (name or "").strip() or _UNNAMED), Survey(Mapping(mapping), Notes())
    try:
        boards = file.boards(survey)
    except Refusal as refusal:
        missing = survey.missing_column() if refusal.code is Code.UNREADABLE_FILE else None
        return ImportResult([], [], survey.reading(), missing or refusal)
    except Unclear as question:
        if missing := survey.missing_column():
            return ImportResult([], [], survey.reading(), missing)
        causes, suggested = _every_question(file, survey, [*mapping], question)
        return ImportResult([], [], survey.reading(), unreadable("; ".join(causes)), suggested)
    notes = survey.notes
    doubtful_dot = None if notes.dots_group_thousands else notes.doubtful_dot
    if fault := survey.missing_column() or survey.unused_entry() or doubtful_dot:
        return ImportResult([], [], survey.reading(), fault)
    return ImportResult(boards, notes.warnings(), survey.reading())


def _every_question(
    file: File, survey: Survey, suggested: list[str], question: Unclear
) -> tuple[list[str], list[str]]:
    """Reads on under each suggestion, so that one refusal asks everything and its mapping has been tried."""
    causes: list[str] = []
    while len(causes) < _MOST_QUESTIONS and question.cause not in causes:
        causes.append(question.cause)
        suggested += question.suggested
        try:
            survey = survey.again(Mapping(suggested))
            file.boards(survey)
        except Unclear as another:
            question = another
        except Refusal:
            break
    return causes, suggested
