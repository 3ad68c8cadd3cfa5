"""The ring, its lanes, and each seat's marbles and hand."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from parlour_jackaroo.game.rulesets import RULESETS
from parlour_jackaroo.game.track import BASE, COLORS, HOME
from parlour_protocol.jackaroo import JackarooCardView, JackarooPlayerView, JackarooView
from parlour_replay.drawing.parts import Game, occupant, table, text

_SUITS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}
# The direction of travel along each side, as rows and columns. A side's lane runs the way of the next.
_HEADINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_RECENT = 5


def draw(shown: Game, _layout: None) -> Iterator[RenderableType]:
    view = JackarooView.model_validate(shown.view, extra="ignore")
    yield from _board(view)
    yield ""
    rows = (
        (
            f"{'▶' if shown.status == 'playing' and seat == view.current_player_index else ' '} {seat}",
            occupant(shown, seat),
            text(player.color, player.color),
            _count(view, player, BASE),
            _count(view, player, HOME),
            _cards(player.hand),
        )
        for seat, player in enumerate(view.players)
    )
    yield table(("Seat", "Player", "Colour", "Base", "Home", "Hand"), rows)
    yield ""
    yield text(f"Ruleset {view.ruleset}, round {view.current_round}, {view.phase.lower().replace('_', ' ')}")
    if view.discard_pile:
        yield text("Last discards: ").append(_cards(view.discard_pile[-_RECENT:]))
    yield from (text(line, "dim") for line in view.last_action_log[-_RECENT:])


def _board(view: JackarooView) -> Iterator[Text]:
    """A square, run clockwise, with each colour's start in the middle of a side."""
    track = RULESETS[view.ruleset].track
    side = len(track.ring) // 4
    places: dict[str, tuple[int, int]] = {}
    row = col = 0
    for step in range(len(track.ring)):
        places[track.ring[step - side // 2]] = row, col
        down, across = _HEADINGS[step // side]
        row, col = row + down, col + across
    marks = {cell: text(" ·", "dim") for cell in places}
    for number, color in enumerate(COLORS):
        (row, col), (down, across) = places[track.entrance[color]], _HEADINGS[(number + 1) % 4]
        marks[track.start[color]] = text(" ◎", color)
        for depth, cell in enumerate(track.lane[color], 1):
            places[cell], marks[cell] = (row + down * depth, col + across * depth), text(" ○", color)
    for marble in view.marbles.values():
        marks[marble.position] = text(marble.color[0].upper() + marble.id[-1], f"bold reverse {marble.color}")
    grid = {place: marks[cell] for cell, place in places.items()}
    for row in range(side + 1):
        yield Text(" ").join(grid.get((row, col), Text("  ")) for col in range(side + 1))


def _count(view: JackarooView, player: JackarooPlayerView, position: str) -> int:
    """How many of a player's marbles are in BASE or HOME.

    The classic game has no HOME, so its lane counts.
    """
    lane = RULESETS[view.ruleset].track.lane_cells if view.ruleset == "classic" and position == HOME else ()
    return sum(view.marbles[marble].position in (position, *lane) for marble in player.marbles)


def _cards(cards: list[JackarooCardView]) -> Text:
    return Text(" ").join(
        text("▒▒", "dim")
        if card.suit == "hidden"
        else text(card.rank + _SUITS[card.suit], "red" if card.suit in ("hearts", "diamonds") else "")
        for card in cards
    )
