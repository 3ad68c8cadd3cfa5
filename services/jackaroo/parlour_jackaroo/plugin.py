"""What this package has."""

from parlour_engine.game import Game
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.projection import RulesetResults
from parlour_protocol.ids import CODE_LETTERS, IdFormat

GAME = Game(
    Jackaroo(),
    description="Play cards to race four marbles home, and send the others back to base.",
    rank=2,
    ids=IdFormat(CODE_LETTERS, 6, typed_by_people=True),
    projection=RulesetResults(),
    example_options={"playerCount": 2},
    example_command={"type": "ADD_BOT"},
    routes="parlour_jackaroo.routes:routes",
    drawing="parlour_jackaroo.drawing:draw",
    tables="parlour_jackaroo.tables:JackarooTables",
    plots="parlour_jackaroo.plots:PLOTS",
)
