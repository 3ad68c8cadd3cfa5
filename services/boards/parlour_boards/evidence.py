"""What a report about a board keeps of it."""

from parlour_boards.design import documents
from parlour_boards.repository import BoardRepository
from parlour_protocol import rpc
from parlour_protocol.boards.documents import BoardDocument
from parlour_protocol.boards.requests import ADMIN
from parlour_protocol.moderation import MAX_REPORTED_TEXT, BoardSubject
from parlour_protocol.moderation_calls import Evidence


async def gather(boards: BoardRepository, call: rpc.Call, _expires: int) -> bytes:
    design = await boards.get(call.params["board"], call.params["version"])
    return Evidence(
        subject=BoardSubject(board=design.id, version=design.version),
        player=None if design.owner_id == ADMIN else design.owner_id,
        name="",
        text=_text(documents.document(design)),
    ).to_json()


def _text(document: BoardDocument) -> str:
    """Each different text on a board, with the most prominent first, up to a limit."""
    texts = (
        *(document.board.name, document.board.description),
        *(tile.title for tile in document.tiles),
        *(group.name for group in document.groups.values()),
        *(city.country for city in document.cities),
        *(card.text for cards in document.decks.values() for card in cards),
        *(tile.description for tile in document.tiles),
    )
    text = " | ".join(dict.fromkeys(filter(None, texts)))
    return text if len(text) <= MAX_REPORTED_TEXT else text[: MAX_REPORTED_TEXT - 1] + "…"
