"""The Minesweeper service's process."""

from parlour_engine.runtime.serving import serve
from parlour_minesweeper import classic
from parlour_minesweeper.game import Minesweeper

SCHEMA_REVISION = "0001"


def main() -> None:
    serve(Minesweeper(), SCHEMA_REVISION, classic.extend)
