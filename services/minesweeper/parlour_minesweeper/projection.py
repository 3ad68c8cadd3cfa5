"""Best times by level, and players' records. Co-op games and the classic routes' count for neither."""

from collections.abc import Iterator

from parlour_engine.core.match_events import GameCreated, PlayerJoined
from parlour_engine.core.projection import Best, Occasion, Projection, Tally, result
from parlour_minesweeper.game.events import FieldCleared, MineHit
from parlour_protocol.minesweeper import LEVELS, MinesweeperOptions
from parlour_protocol.wire import timestamp

TIMES = "times"
# No token has this id, so no caller of /api/v1 is ever seated in a classic game.
CLASSIC_PLAYER = "classic"
_LEVEL_OF = {size: level for level, size in LEVELS.items()}


class Rounds(Projection):
    reads = (FieldCleared, MineHit)

    def count(self, occasion: Occasion) -> Iterator[Tally | Best]:
        created, joined = occasion.opening
        if not (isinstance(created, GameCreated) and isinstance(joined, PlayerJoined)):
            return
        if created.options["coop"] or joined.player_id == CLASSIC_PLAYER:
            return
        won = occasion.record.event
        yield from result(joined.player_id, isinstance(won, FieldCleared))
        # Several clicks take some time, unless the clock stepped back between them.
        if not isinstance(won, FieldCleared) or won.hinted or (won.clicks > 1 and won.time_ms <= 0):
            return
        options = MinesweeperOptions.model_construct(**created.options)
        if level := _LEVEL_OF.get(options.size):
            detail = {"playerId": joined.player_id, "name": joined.name, "gameId": occasion.game}
            figures = {
                "timeMs": won.time_ms,
                "clicks": won.clicks,
                "bbbv": won.bbbv,
                "noGuess": options.no_guess,
            }
            for scope in (scope_of(level, None), scope_of(level, options.no_guess)):
                yield Best(
                    TIMES,
                    scope,
                    joined.player_id,
                    won.time_ms,
                    {**detail, **figures, "at": timestamp(occasion.record.at)},
                )


def scope_of(level: str, no_guess: bool | None) -> str:
    return level if no_guess is None else f"{level}/{'no-guess' if no_guess else 'ordinary'}"
