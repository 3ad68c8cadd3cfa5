"""What a backend is told of a game's state, as pure functions."""

from collections.abc import Container
from typing import Any, NamedTuple

from parlour_engine.core import clocks
from parlour_engine.core.events import Data
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_protocol.results import ResultSeat, WaitingTurn
from parlour_protocol.wire import timestamp


class Finish(NamedTuple):
    """How a game or a round ended. It holds no name and no secret."""

    reason: str
    seats: list[ResultSeat]
    metadata: Data | None


def finish(match: Match[Any]) -> Finish | None:
    if match.ending is None:
        return None
    return Finish(match.ending.reason, seats(match, match.ending.winners), match.metadata)


def awaited_people(rules: Rules[Any, Any], match: Match[Any]) -> set[int]:
    """The seats of the people who must act. A game for one keeps no record of who is connected."""
    if match.status != "playing" or not match.keeps_presence:
        return set()
    return {wait.seat for wait in rules.waits(match.game) if not match.seats[wait.seat].is_played_by_bot}


def waiting_turn(rules: Rules[Any, Any], match: Match[Any], seat: int, position: int) -> WaitingTurn:
    deadlines = [due.at for due in clocks.schedule(rules, match) if (due.what, due.seat) == ("turn", seat)]
    return WaitingTurn(
        position=position,
        kind=rules.kind,
        id=match.id,
        version=match.version,
        seat=seat,
        player_id=match.seats[seat].player or "",
        deadline=timestamp(min(deadlines)) if deadlines else None,
        metadata=match.metadata,
    )


def seats(match: Match[Any], winners: Container[int]) -> list[ResultSeat]:
    """Those who began the game; or, where people come and go, those who are there at the end."""
    seated = {number: seat.player for number, seat in match.seats.items()}
    is_fixed = match.is_arranged or (match.started and match.settings.seating.starts != "open")
    return [
        ResultSeat(
            seat=number,
            player_id=player,
            bot=player is None,
            won=number in winners and seated.get(number) == player,
            left=seated.get(number) != player,
        )
        for number, player in (enumerate(match.starters) if is_fixed else seated.items())
    ]
