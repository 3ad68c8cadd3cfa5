"""What the `boards` commands print for people."""

from collections.abc import Iterable, Iterator

from parlour_cli.printing import columns
from parlour_protocol.boards.actions import Ownable
from parlour_protocol.boards.documents import (
    Analysis,
    Imported,
    Layout,
    ListedBoard,
    PlacedSquare,
    Validation,
)

_SQUARE = ("Position", "Type", "Title", "Group", "Price")


def seeded(layout: Layout) -> Iterator[str]:
    """The report of `boards seed`. Scripts parse it, so even its spacing must not change."""
    size, titles = layout.board.size, _titles(layout)
    yield f"Processing board: {_named(layout)}"
    yield ""
    yield "✓ Board initialization complete!"
    yield f"  Total board size: {size}x{size} = {size**2} positions"
    yield f"  Created/existing positions: {len(layout.positions)}"
    yield ""
    yield "  Special positions:"
    for name, place in layout.special_positions.items():
        if place is not None:
            yield f"    Position {place:3} ({name:13}): {titles[place]}"


def listed(boards: Iterable[ListedBoard]) -> Iterator[str]:
    rows = ((board.id, board.size, board.track_length, board.theme, board.name) for board in boards)
    return columns(("Id", "Size", "Track", "Theme", "Name"), rows)


def shown(layout: Layout) -> Iterator[str]:
    board = layout.board
    yield f"{_named(layout)}: size {board.size}, a track of {board.track_length}, theme {board.theme}"
    yield from board.description.splitlines()
    yield ""
    yield from columns(_SQUARE, map(_square, layout.positions))


def imported(result: Imported) -> Iterator[str]:
    for document in result.boards:
        yield f"Imported {_named(document)}, with {len(document.positions)} positions filled."


def tried(result: Imported) -> Iterator[str]:
    """A dry run: how each column was read, the boards, and what they were given that the file lacks."""
    if result.columns:
        readings = (
            (c.number, c.heading, c.meaning, c.how, ", ".join(filter(None, c.samples)))
            for c in result.columns
        )
        yield from columns(("Column", "Heading", "Meaning", "How", "Values"), readings)
        yield ""
    for index, document in enumerate(result.boards):
        defaults = {
            each.position: ", ".join(each.meanings) for each in result.defaults if each.board == index
        }
        yield f"{document.board.name}: a track of {document.board.track_length}"
        rows = (
            (*_square(square), _rents(square), defaults.get(square.position)) for square in document.positions
        )
        yield from columns((*_SQUARE, "Rents", "Defaults"), rows)
        yield ""
    yield "This was a dry run, and nothing was stored."


def validated(board_id: int, validation: Validation) -> Iterator[str]:
    yield f"Board {board_id} is {'playable' if validation.playable else 'not playable'}."
    for problem in validation.problems:
        yield f"{problem.severity} ({problem.code}): {problem.message}"


def analysed(layout: Layout, analysis: Analysis) -> Iterator[str]:
    titles = _titles(layout)
    yield f"{_named(layout)}, with {analysis.jail} stays in jail"
    yield ""
    shares = [(place, f"{share:.4f}", titles.get(place)) for place, share in enumerate(analysis.landing)]
    yield from columns(
        ("Position", "% of rolls", "Title"), [*shares, (None, f"{analysis.in_jail:.4f}", "In jail")]
    )
    yield ""
    levels = (
        (deed.position, deed.title, at.level, at.rent, at.cost, f"{at.expected_rent:.2f}", at.payback_rolls)
        for deed in analysis.properties
        for at in deed.levels
    )
    yield from columns(("Position", "Title", "Level", "Rent", "Cost", "Rent a roll", "Payback rolls"), levels)
    yield ""
    yield from analysis.assumptions


def _square(square: PlacedSquare) -> tuple[object, ...]:
    if square.city:
        return square.position, "city", square.city.title, square.city.color_group, square.city.base_price
    assert square.tile is not None
    action = square.tile.action
    group, price = (
        (action.group or action.kind, action.price) if isinstance(action, Ownable) else (None, None)
    )
    return square.position, square.tile.tile_type, square.tile.title, group, price


def _rents(square: PlacedSquare) -> str:
    action = square.tile and square.tile.action
    rents = square.city.rents if square.city else action.rents if isinstance(action, Ownable) else None
    return " ".join(map(str, rents or ()))


def _named(layout: Layout) -> str:
    return f"{layout.board.name} (id={layout.board.id})"


def _titles(layout: Layout) -> dict[int, str]:
    return {square.position: on.title for square in layout.positions if (on := square.tile or square.city)}
