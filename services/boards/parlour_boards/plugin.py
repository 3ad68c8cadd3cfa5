"""What this package has."""

from parlour_boards.game import Boards
from parlour_boards.personal import PERSONAL_TEXT
from parlour_boards.projection import Totals
from parlour_boards.scenario import SCENARIO
from parlour_engine.game import Game
from parlour_protocol.ids import LOWER_AND_DIGITS, IdFormat

GAME = Game(
    Boards(),
    description="Buy, build and trade your way round the classic board, or one of your own.",
    rank=3,
    ids=IdFormat(LOWER_AND_DIGITS, 6, typed_by_people=True),
    projection=Totals(),
    scenario=SCENARIO,
    personal=PERSONAL_TEXT,
    api_tag="Property game",
    example_options={"maxPlayers": 4},
    example_command={"type": "ADD_BOT"},
    handlers="parlour_boards.handlers:extend",
    routes="parlour_boards.routes:routes",
    simulation="parlour_boards.simulating:HOOKS",
    drawing="parlour_boards.drawing:draw",
    tables="parlour_boards.tables:BoardsTables",
    plots="parlour_boards.plots:PLOTS",
    documents="parlour_boards.definitions:DEFINITIONS",
    on_erasure="parlour_boards.erasing:remove_board",
)
