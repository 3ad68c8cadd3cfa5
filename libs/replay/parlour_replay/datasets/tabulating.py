"""One game's lines as the rows of a dataset."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from parlour_engine.core import match_events as e
from parlour_engine.core import views
from parlour_engine.core.events import Recorded
from parlour_engine.core.lines import Line
from parlour_engine.core.match import Match, evolve
from parlour_engine.core.personal import PersonalText
from parlour_engine.core.verifying.candidates import Move
from parlour_engine.core.verifying.verifier import Fault, Verifier
from parlour_replay.datasets.columns import DecisionRow, GameRow, Row
from parlour_replay.datasets.merging import erasures, merged
from parlour_replay.datasets.publishing import erased
from parlour_replay.datasets.recipe import Recipe, own_part, tables_of
from parlour_replay.datasets.seats import SeatRows, simulated_bots
from parlour_replay.errors import BAD_EVENT_ERRORS, Broken, ReplayError, describe_bad_event
from parlour_replay.kinds import kind_named
from parlour_replay.streams import Lines, broken, grouped

# By the name of the table.
Rows = dict[str, list[Row]]


def tabulate(kind: str, stream: str, lines: Lines, recipe: Recipe) -> Rows:
    """A game's rows, each of which begins with its kind and id. A game that the recipe leaves out has none.

    The lines may be in any order, and be repeated. Raises ReplayError if the game cannot be used.
    """
    try:
        whole = merged(stream, lines)
        if not recipe.is_public:
            try:
                return _Game(kind, stream, recipe).rows(whole)
            except Broken:
                # Exports from before and after an erasure disagree, until both are erased.
                if not any(map(erasures, whole)):
                    raise
        return _Game(kind, stream, recipe).rows(erased(_personal_text(kind), whole))
    except BAD_EVENT_ERRORS as error:
        raise ReplayError(f"{stream}: {describe_bad_event(error)}.") from None


@cache
def _personal_text(kind: str) -> PersonalText:
    return PersonalText(kind_named(kind).game.personal)


class _Game:
    """Replays one game, and gathers its rows."""

    def __init__(self, kind: str, stream: str, recipe: Recipe) -> None:
        self._kind, self._recipe, self._pseudonyms = kind, recipe, recipe.pseudonyms
        self._codec, self._rules = kind_named(kind).matches.codec, kind_named(kind).game.rules
        self._id = recipe.pseudonyms.of_game(kind, stream)
        self._verifier = Verifier(self._rules, stream)
        self._tables = own_part(kind)()
        self._reads = frozenset(self._tables.reads)
        self._seats = SeatRows(recipe.pseudonyms)
        self._decisions: list[Row] = []
        self._own: list[Row] = []
        self._moved_at: dict[int, int] = {}
        self._rematch_of: str | None = None
        self._started_at: int | None = None
        # The game as the command that ended it left it. Closing its table afterwards changes no result.
        self._ended: Match[Any] | None = None
        # Whether a mover saw more than a spectator, in a game whose secrets outlast it.
        self._keeps_secrets = False

    def rows(self, lines: Sequence[Line]) -> Rows:
        match = None
        for command in grouped(lines):
            match = self._take(match, command)
        assert match is not None
        if self._recipe.is_public and (not self._ended or self._keeps_secrets):
            return {}
        ending = self._ended.ending if self._ended else None
        seats = [*self._seats.rows(match, ending.winners if ending else ())]
        names = {row: name for name, row in tables_of(self._kind).items()}
        rows: Rows = defaultdict(list)
        summary, last = self._summary(match, len(seats)), self._tables.at_end(match)
        for row in (summary, *seats, *self._decisions, *self._own, *last):
            rows[names[type(row)]].append((self._kind, self._id, *row))
        return rows

    def _take(self, before: Match[Any] | None, command: Sequence[Line]) -> Match[Any]:
        line, records = command[0], []
        try:
            for line in command:
                records.append(line.recorded(self._codec))
            line = command[0]
            found = self._verifier.recover(before, records)
            if isinstance(found, Fault):
                if not self._is_secret_of_opening(records, found.place):
                    raise broken(command[found.place], found.reason)
            elif before and found:
                self._decisions.append(self._decision(before, found, records[0]))
            elif before and (seat := _resigner(before, records)) is not None:
                self._seats.leave(seat, records[0].at, len(self._decisions))
            match = before
            for line, record in zip(command, records, strict=True):  # noqa: B007
                match = self._apply(match, record)
        except BAD_EVENT_ERRORS as error:
            raise broken(line, describe_bad_event(error)) from None
        assert match is not None
        self._ended = (self._ended or match) if match.ending else None
        return match

    def _is_secret_of_opening(self, records: Sequence[Recorded], place: int) -> bool:
        """Such an event, as the first deal, is no move's outcome. It is taken as recorded."""
        event = records[place].event
        return (
            any(isinstance(record.event, e.GameStarted) for record in records[:place])
            and not isinstance(event, e.MatchEvent)
            and msgspec.to_builtins(self._rules.show(event, None)) != msgspec.to_builtins(event)
        )

    def _apply(self, before: Match[Any] | None, record: Recorded) -> Match[Any]:
        event = record.event
        if before and type(event) in self._reads:
            self._own += self._tables.on_event(before, record)
        match = evolve(self._rules, before, record)
        if before is None:
            self._rematch_of = event.rematch_of if isinstance(event, e.GameCreated) else None
            return match
        if match.started and not before.started:
            self._started_at = record.at
        # Seats are as they stood at the end, until a restart.
        if not match.ending if before.ending else match.seats is not before.seats:
            self._seats.follow(match, len(self._decisions), is_lobby=not before.started)
        return match

    def _decision(self, match: Match[Any], move: Move, first: Recorded) -> DecisionRow:
        seat, at = move.seat, first.at
        asked_at = max(
            (wait.since for wait in self._rules.waits(match.game) if wait.seat == seat),
            default=match.moved_at,
        )
        since = max(asked_at, self._moved_at.get(seat, 0), self._started_at or 0, match.seats[seat].joined_at)
        self._moved_at[seat] = at
        legal = [command.to_json() for command in self._verifier.legal(match, seat)]
        command, view = move.command.to_json(), b""
        if self._recipe.has_views:
            view = self._shown(self._view(match, seat))
        if self._recipe.is_public and not self._rules.discloses_seed(match.game):
            self._keeps_secrets |= self._view(match, seat) != self._view(match, None)
        return DecisionRow(
            first.version,
            seat,
            self._pseudonyms.of_player(match.seats[seat].player),
            at,
            max(0, at - since),
            "bot" if move.made_by == "person" and simulated_bots(match) else move.made_by,
            f"[{b','.join(legal).decode()}]",
            command.decode(),
            legal.index(command) if command in legal else None,
            view.decode(),
        )

    def _summary(self, match: Match[Any], seats: int) -> GameRow:
        options = self._shown(msgspec.json.encode(match.settings.options, order="sorted"))
        started_at, ended_at = self._started_at, self._ended.last_activity_at if self._ended else None
        return GameRow(
            options.decode(),
            self._tables.variant(msgspec.json.decode(options)),
            match.status,
            match.created_at,
            started_at,
            ended_at,
            match.last_activity_at,
            None if started_at is None or ended_at is None else max(0, ended_at - started_at),
            seats,
            len(self._decisions),
            self._ended.ending.reason if self._ended and self._ended.ending else None,
            self._rematch_of and self._pseudonyms.of_game(self._kind, self._rematch_of),
            match.seed if views.disclosed_version(self._rules, match) == match.version else None,
        )

    def _view(self, match: Match[Any], seat: int | None) -> bytes:
        return self._rules.view(match.game, seat, views.scene(self._rules, match)).to_json()

    def _shown(self, json: bytes) -> bytes:
        return self._pseudonyms.within(json, self._kind, self._tables.identifiers)


def _resigner(match: Match[Any], records: Sequence[Recorded]) -> int | None:
    """The seat that conceded. No other command of a player's but a move has events of the game's own."""
    has_conceded = match.started and not isinstance(records[-1].event, e.MatchEvent)
    return match.seat_of(records[0].actor) if has_conceded else None
