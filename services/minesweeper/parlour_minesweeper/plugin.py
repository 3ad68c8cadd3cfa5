"""What this package has."""

from parlour_engine.game import Game
from parlour_minesweeper.game import Minesweeper
from parlour_minesweeper.projection import Rounds
from parlour_minesweeper.scenario import SCENARIO
from parlour_protocol.ids import LOWER_AND_DIGITS, IdFormat

GAME = Game(
    Minesweeper(),
    description="Clear the field by logic, alone or together, with a hint when you are stuck.",
    rank=1,
    ids=IdFormat(LOWER_AND_DIGITS, 16),
    projection=Rounds(),
    scenario=SCENARIO,
    example_options={"level": "beginner"},
    example_command={"type": "REVEAL", "row": 4, "col": 4},
    seed_secret_until="a round ends in a game with revealOnEnd",
    handlers="parlour_minesweeper.handlers:extend",
    routes="parlour_minesweeper.routes:routes",
    simulation="parlour_minesweeper.game.bot:HOOKS",
    drawing="parlour_minesweeper.drawing:draw",
    tables="parlour_minesweeper.tables:MinesweeperTables",
    plots="parlour_minesweeper.plots:PLOTS",
)
