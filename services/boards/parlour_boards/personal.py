"""What people write in boards and in games on them."""

from parlour_boards.design import events as d
from parlour_boards.design.playable_board import USUAL_TERMS
from parlour_boards.design.themes import THEMES
from parlour_boards.game import events as g
from parlour_engine.core.match_events import GameCreated
from parlour_engine.core.personal import NamedIn, Text

_OWNER = NamedIn(d.BoardCreated, "owner_id")
_COPIED_OWNER = NamedIn(g.BoardCopied, "layout.board.owner_id")
_ACTION = ("**.deck", "**.group")
_TILE = ("**.title", "**.description", "**.metadata")

_DESIGN = (
    *(
        Text(event, "header.name", "header.description", author=_OWNER)
        for event in (d.BoardCreated, d.BoardChanged)
    ),
    *(Text(event, "header.theme", author=_OWNER, keeps=THEMES) for event in (d.BoardCreated, d.BoardChanged)),
    *(Text(event, *_TILE, *_ACTION, author=_OWNER) for event in (d.TileAdded, d.TileChanged)),
    *(
        Text(event, "city.country", "city.color_group", author=_OWNER)
        for event in (d.CityAdded, d.CityChanged)
    ),
    Text(d.PositionFilled, *_ACTION, author=_OWNER),
    Text(d.GroupDeclared, "color_group", "name", author=_OWNER),
    Text(d.GroupDeleted, "color_group", author=_OWNER),
    Text(d.DeckWritten, "name", "cards.*.text", *_ACTION, author=_OWNER),
    Text(d.DeckDeleted, "name", author=_OWNER),
)

# A game goes on with its copy. Groups make sets, so they stay distinct, and a station's default group is its
# kind. A deck's name stays, since its shuffles are drawn under it. A drawn card must read as its deck's does.
_COPY = (
    Text(
        g.BoardCopied,
        *("layout.board.name", "layout.board.description", "layout.groups.*.name"),
        author=_COPIED_OWNER,
    ),
    Text(g.BoardCopied, "layout.board.theme", author=_COPIED_OWNER, keeps=THEMES),
    Text(g.SquaresCopied, *_TILE, "**.country", author=_COPIED_OWNER),
    Text(g.DeckCopied, "cards.*.text", author=_COPIED_OWNER),
    Text(g.CardDrawn, "text", author=_COPIED_OWNER),
    *(
        Text(event, *paths, author=_COPIED_OWNER, distinct=True, keeps=USUAL_TERMS)
        for event, *paths in (
            (g.BoardCopied, "layout.groups.@"),
            (g.SquaresCopied, "**.color_group", "**.group"),
            (g.DeckCopied, "**.group"),
        )
    ),
)

PERSONAL_TEXT = (Text(GameCreated, "options.name"), *_DESIGN, *_COPY)
