"""How a game's tables are set up for a load run, and how many players each game gets."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from pydantic import TypeAdapter

from parlour_cli.errors import CommandError
from parlour_engine import plugins
from parlour_engine.scenario import Scenario
from parlour_protocol.errors import Refusal
from parlour_protocol.games import TableOptions
from parlour_protocol.wire import parse

USUAL_PLAYERS = 64
# Longer than it takes for a game to be abandoned, so that no bot plays on after a run.
_CLOCK = {"turnSeconds": 600}


@dataclass(frozen=True)
class TableSetup:
    kind: str
    scenario: Scenario
    options: Mapping[str, object]
    seats: int
    needs_start: bool

    @classmethod
    def of(cls, kind: str) -> Self:
        """The smallest table that the game's scenario allows."""
        game = plugins.load(kind)
        options_type = game.rules.options_type
        options = {**(_CLOCK if issubclass(options_type, TableOptions) else {}), **game.scenario.options}
        try:
            chosen = parse(TypeAdapter(options_type), json.dumps(options).encode(), "options")
        except Refusal as refusal:
            raise CommandError(
                f"The game {kind} needs a Scenario with other options. {refusal.message}"
            ) from None
        seating = game.rules.seating(chosen)
        seats = seating.most if seating.starts == "full" else seating.least
        return cls(kind, game.scenario, options, seats, seating.starts == "host")


def allocate_players(players: int | None, kinds: Sequence[str]) -> dict[str, int]:
    """How many players each game gets: about an equal share, and the rest go to the smallest tables.

    With no number, it is the nearest to the usual one that fills its tables.
    """
    seats = {kind: TableSetup.of(kind).seats for kind in kinds}
    wanted, least = players or USUAL_PLAYERS, sum(seats.values())
    if players and players < least:
        cure = "Raise --players" + (", or choose a --game" if len(kinds) > 1 else "")
        raise CommandError(f"A table of {' and one of '.join(kinds)} take at least {least} players. {cure}.")
    shares = {kind: max(1, wanted // len(kinds) // size) * size for kind, size in seats.items()}
    if sum(shares.values()) > wanted:
        shares = dict(seats)
    smallest = min(seats, key=seats.__getitem__)
    tables, unseated = divmod(max(0, wanted - sum(shares.values())), seats[smallest])
    if players and unseated:
        cure = f"--players {players - unseated} would fill them"
        raise CommandError(f"Tables of {smallest} seat {seats[smallest]}, so {cure}.")
    return shares | {smallest: shares[smallest] + tables * seats[smallest]}
