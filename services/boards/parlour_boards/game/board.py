"""A game's own copy of its board."""

from functools import lru_cache

import msgspec

from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.design.validation import validate
from parlour_boards.game import events as e
from parlour_engine.core.caching import by_identity
from parlour_engine.core.events import Data
from parlour_protocol.boards.documents import Layout
from parlour_protocol.errors import Code, Refusal

_CHUNK_BYTES = 400_000

Copy = e.BoardCopied | e.SquaresCopied | e.DeckCopied


def copy(layout: Layout, allow_gaps: bool) -> list[Copy]:
    """The events that put a board into a game, or a Refusal that says why it cannot be played."""
    problems = validate(PlayableBoard(layout)).problems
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
def shared_board(copied: tuple[bytes, ...]) -> PlayableBoard:
    """The board that `copy`'s events describe, from their JSON.

    A game's state keeps only the JSON, which is small, and games share the cached result.
    """
    layout: Data = {"positions": [], "decks": {}}
    for part in map(msgspec.json.decode, copied):
        layout |= part.get("layout", {})
        layout["positions"] += part.get("positions", ())
        if "deck" in part:
            layout["decks"][part["deck"]] = part["cards"]
    return PlayableBoard(Layout.model_validate(layout))


# Finding the shared one compares the whole JSON, and a move asks for its board dozens of times.
playable_board = by_identity(shared_board, 8)
