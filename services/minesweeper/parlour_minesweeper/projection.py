"""Best times by level, and players' records. Co-op games and the classic routes' count for neither."""

from collections.abc import Iterator, Sequence

from parlour_engine.core.caching import by_identity
from parlour_engine.core.events import Event
from parlour_engine.core.match_events import GameCreated, PlayerJoined
from parlour_engine.core.projection import RECORDS, UNFINISHED, Best, Occasion, Projection, Tally, result
from parlour_minesweeper.game.events import FieldCleared, MineHit, MinesLaid, RoundRestarted
from parlour_protocol.minesweeper import LEVELS, MinesweeperOptions
from parlour_protocol.wire import timestamp

TIMES = "times"
# No token has this id, so no caller of /api/v1 is ever seated in a classic game.
CLASSIC_PLAYER = "classic"
LEVEL_OF = {size: level for level, size in LEVELS.items()}


class Rounds(Projection):
    """A round is unfinished from its first click, at which the mines are laid, until it is won or lost.

    With firstClick `any`, no event marks that click, so a round is found to be unfinished at its restart.
    """

    reads = (MinesLaid, FieldCleared, MineHit, RoundRestarted)

    def needs_table(self, event: Event, opening: Sequence[Event]) -> bool:
        if not (solo := _solo(opening)):
            return False
        is_restart = isinstance(event, RoundRestarted) and solo[1].first_click == "any"
        return is_restart or (isinstance(event, FieldCleared) and solo[1].size in LEVEL_OF)

    def needs_table_after(self, previous: Event, event: Event) -> bool:
        """Most restarts follow a round's end, and so cut nothing short."""
        return not (isinstance(event, RoundRestarted) and isinstance(previous, FieldCleared | MineHit))

    def count(self, occasion: Occasion) -> Iterator[Tally | Best]:
        if not (solo := _solo(occasion.opening)):
            return
        player, options = solo
        match event := occasion.record.event:
            case MinesLaid(start=int()):
                yield Tally(RECORDS, player, UNFINISHED)
            case RoundRestarted() if occasion.table and occasion.table.game.has_cut_short:
                yield Tally(RECORDS, player, UNFINISHED)
            case FieldCleared() | MineHit():
                yield from result(player, isinstance(event, FieldCleared))
                if options.first_click != "any":
                    yield Tally(RECORDS, player, UNFINISHED, -1)
                if isinstance(event, FieldCleared):
                    yield from _best_times(occasion, event, player, options)


def scope_of(level: str, no_guess: bool | None) -> str:
    return level if no_guess is None else f"{level}/{'no-guess' if no_guess else 'ordinary'}"


def _read_solo(opening: Sequence[Event]) -> tuple[str, MinesweeperOptions] | None:
    """The player and the options of a game that counts."""
    match opening:
        case [GameCreated(options=options), PlayerJoined(player_id=player)]:
            if not options["coop"] and player != CLASSIC_PLAYER:
                return player, MinesweeperOptions.model_construct(**options)
    return None


# The events of a game that are counted together share one opening.
_solo = by_identity(_read_solo, 256)


def _best_times(
    occasion: Occasion, won: FieldCleared, player: str, options: MinesweeperOptions
) -> Iterator[Best]:
    level = LEVEL_OF.get(options.size)
    # Several clicks take some time, unless the clock stepped back between them.
    if not (level and occasion.table) or won.hinted or (won.clicks > 1 and won.time_ms <= 0):
        return
    detail = {
        "playerId": player,
        "name": occasion.table.seats[0].name,
        "gameId": occasion.game,
        "timeMs": won.time_ms,
        "clicks": won.clicks,
        "bbbv": won.bbbv,
        "noGuess": options.no_guess,
        "at": timestamp(occasion.record.at),
    }
    for scope in (scope_of(level, None), scope_of(level, options.no_guess)):
        yield Best(TIMES, scope, player, won.time_ms, detail)
