"""Who sat where in a game, and who left."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from parlour_engine.core.match import Match
from parlour_replay.datasets.columns import SeatRow
from parlour_replay.datasets.publishing import Pseudonyms


class SeatRows:
    """Follows a game's seats event by event, since a match forgets a person once they have left."""

    def __init__(self, pseudonyms: Pseudonyms) -> None:
        self._pseudonyms = pseudonyms
        self._rows: dict[int, SeatRow] = {}
        self._seated: Container[int] = ()

    def follow(self, match: Match[Any], moves: int, *, is_lobby: bool) -> None:
        if is_lobby:
            self._rows.clear()
        were_seated, self._seated = self._seated, match.people.keys()
        for number, seat in match.seats.items():
            if seat.player is not None or number not in self._rows:
                row = SeatRow(number, self._pseudonyms.of_player(seat.player), seat.name, seat.is_bot)
                old = self._rows.get(number)
                # One who resigned has left, although they keep their seat. One who comes back has not.
                stays = old and old.player == row.player and number in were_seated
                self._rows[number] = old._replace(name=seat.name) if old and stays else row
        for number, row in self._rows.items():
            if not row.bot and number not in self._seated:
                self.leave(number, match.last_activity_at, moves)

    def leave(self, seat: int, at: int, moves: int) -> None:
        if not (row := self._rows[seat]).left:
            self._rows[seat] = row._replace(left=True, left_at=at, left_after_moves=moves)

    def rows(self, match: Match[Any], winners: Sequence[int]) -> Iterator[SeatRow]:
        bots = simulated_bots(match)
        for seat, row in sorted(self._rows.items()):
            if seat in winners:
                row = row._replace(won=True, credited=not (row.bot or row.left))
            yield row._replace(bot=True, name=bots[seat]) if bots else row


def simulated_bots(match: Match[Any]) -> Sequence[str]:
    """The bot in each seat of a game that `parlour simulate` played, which may seat them as players."""
    match match.metadata:
        case {"simulation": {"bots": [*bots]}} if len(bots) == len(match.starters) and all(
            player in (None, f"simulated-{seat + 1}") for seat, player in enumerate(match.starters)
        ):
            return [*map(str, bots)]
    return ()
