"""A game's own copy of its board."""

from functools import lru_cache

import msgspec

from parlour_boards.design.course import Course
from parlour_boards.design.validation import validate
from parlour_boards.game import events as e
from parlour_engine.core.events import Data
from parlour_protocol.boards.documents import Layout
from parlour_protocol.errors import Code, Refusal

_CHUNK_BYTES = 400_000

Copy = e.BoardCopied | e.SquaresCopied | e.DeckCopied


def copy(layout: Layout, allow_gaps: bool) -> list[Copy]:
    """The events that put a board into a game, or a Refusal that says why it cannot be played."""
    problems = validate(Course(layout)).problems
    errors = [p.message for p in problems if p.severity == "error" and not (allow_gaps and p.code == "gaps")]
    if errors:
        raise Refusal(Code.BOARD_UNPLAYABLE, f"That board cannot be played. {' '.join(errors[:5])}")
    written = layout.model_dump(mode="json")
    chunks: list[list[Data]] = []
    room = 0
    for square in written.pop("positions"):
        size = len(msgspec.json.encode(square))
        if size > room:
            chunks.append([])
            room = _CHUNK_BYTES
        chunks[-1].append(square)
        room -= size
    decks = [e.DeckCopied(name, tuple(cards)) for name, cards in written.pop("decks").items()]
    return [e.BoardCopied(written), *(e.SquaresCopied(tuple(chunk)) for chunk in chunks), *decks]


@lru_cache(maxsize=256)
def course(copied: tuple[bytes, ...]) -> Course:
    """From those events as JSON. Games keep that, which is small, and share what is made of it."""
    layout: Data = {"positions": [], "decks": {}}
    for part in map(msgspec.json.decode, copied):
        layout |= part.get("layout", {})
        layout["positions"] += part.get("positions", ())
        if "deck" in part:
            layout["decks"][part["deck"]] = part["cards"]
    return Course(Layout.model_validate(layout))
