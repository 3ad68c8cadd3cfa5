"""Best times by level, and players' records. Co-op games and the classic routes' count for neither."""

from collections.abc import Iterator

from parlour_engine.core.match_events import GameCreated, PlayerJoined
from parlour_engine.core.projection import Best, Occasion, Projection, Tally, result
from parlour_engine.runtime.queries.standings import Standings
from parlour_minesweeper import classic
from parlour_minesweeper.game.events import FieldCleared, MineHit
from parlour_protocol import rpc
from parlour_protocol.minesweeper import LEVELS, MinesweeperOptions
from parlour_protocol.stats import Leaderboard, Standing
from parlour_protocol.wire import timestamp

_TIMES = "times"
_LEVEL_OF = {size: level for level, size in LEVELS.items()}


class Rounds(Projection):
    reads = (FieldCleared, MineHit)

    def count(self, occasion: Occasion) -> Iterator[Tally | Best]:
        created, joined = occasion.opening
        if not (isinstance(created, GameCreated) and isinstance(joined, PlayerJoined)):
            return
        if created.options["coop"] or joined.player_id == classic.PLAYER.id:
            return
        won = occasion.record.event
        yield from result(joined.player_id, isinstance(won, FieldCleared))
        if not isinstance(won, FieldCleared) or won.hinted:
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
            for scope in (_scope(level, None), _scope(level, options.no_guess)):
                yield Best(
                    _TIMES,
                    scope,
                    joined.player_id,
                    won.time_ms,
                    {**detail, **figures, "at": timestamp(occasion.record.at)},
                )


async def leaderboard(standings: Standings, call: rpc.Call, _expires: int) -> bytes:
    level = call.params["level"]
    bests = await standings.bests(_TIMES, _scope(level, call.params["no_guess"]), call.params["limit"])
    # A newer replica may have written the rows.
    entries = [
        Standing.model_validate({"rank": rank, **best}, extra="ignore") for rank, best in enumerate(bests, 1)
    ]
    return Leaderboard(level=level, entries=entries).to_json()


def _scope(level: str, no_guess: bool | None) -> str:
    return level if no_guess is None else f"{level}/{'no-guess' if no_guess else 'ordinary'}"
