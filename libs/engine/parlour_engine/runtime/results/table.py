"""The table of results: keeping it up with the log, and reading it for the feed."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import text

from parlour_engine.core.match import MODERATED, Match
from parlour_engine.core.match_events import GameAbandoned, GameEndedByModerator
from parlour_engine.runtime import metrics
from parlour_engine.runtime.results import lines
from parlour_engine.runtime.results.external_ids import ExternalIds
from parlour_engine.runtime.results.follower import MOVED, Follower, Span
from parlour_engine.runtime.results.own_commands import OwnCommands
from parlour_engine.runtime.results.replayer import Replayer, StoredEvent, skipping_faults
from parlour_engine.runtime.results.salvage import salvage
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.store.repository import Repository
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.results import ResultLine
from parlour_protocol.wire import timestamp

RESULTS = "results"

_PAGE_LINES = 200
# The engine's events that end a game whatever its state, and so even one that cannot be replayed.
_CLOSINGS = {GameAbandoned.__name__: "abandoned", GameEndedByModerator.__name__: MODERATED.reason}

_COMMANDS = text(
    "SELECT stream, version, (extract(epoch FROM at) * 1000)::bigint, position FROM events"
    " WHERE position > :after AND position <= :reach AND last"
)
_STORE = text(
    f"{MOVED} INSERT INTO results SELECT r.* FROM moved, json_to_recordset(CAST(CAST(:rows AS text) AS json))"
    " AS r(position bigint, at bigint, stream text, line text) ON CONFLICT DO NOTHING"
)
# One statement, or a restore in between could give lines of another history.
_PAGE = text(
    "SELECT :after = CAST(0 AS bigint) OR EXISTS (SELECT FROM events WHERE position = :after),"
    " position, (SELECT coalesce(max(position), 0) FROM events), EXISTS (SELECT FROM importing),"
    " ARRAY(SELECT line FROM results WHERE position > :after AND position <= :through"
    "  ORDER BY position LIMIT :limit)"
    f" FROM followers WHERE name = '{RESULTS}'"
)


class ResultsTable:
    """No one event means "finished", so games are replayed to find the command that ended each."""

    def __init__(
        self, service: GameService, matches: Repository[Match[Any]], external_ids: ExternalIds
    ) -> None:
        self._kind = service.rules.kind
        self._database = service.replica.database
        self._aggregate = matches.aggregate
        self._follower = Follower(service.replica, RESULTS)
        # A game that plays on may have ended and begun again since the last step.
        self._replayer = Replayer(service, matches.history, unfinished=service.rules.plays_on)
        self._external_ids = external_ids
        # Every event of such a game would be replayed. Of the others, only the last few are.
        self._own = OwnCommands() if service.rules.plays_on else None
        matches.on_stored = self._own.add if self._own else None

    async def follow(self) -> None:
        self._replayer.forget_old_states()
        async for span in self._follower.spans():
            rows, to_replay = await self._own_rows(span, self._own) if self._own else ([], None)
            for game, events in (await self._replayer.events(span, to_replay)).items():
                await self._follower.give_way()
                rows += await self._rows(span, game, events)
            await self._database.run(_STORE, span._asdict() | {"rows": msgspec.json.encode(rows).decode()})

    async def measure_lag(self) -> None:
        metrics.RESULTS_LAG.set(await self._follower.lag())

    async def page(self, call: rpc.Call, expires: int) -> bytes:
        """A FeedPage. It has `reached` no further than the table has followed the log."""
        after, through = call.params["after"], call.params["through"]
        [(is_known, followed, end, is_importing, stored)] = await self._database.run(
            _PAGE, {"after": after, "through": through, "limit": _PAGE_LINES}
        )
        if not is_known:
            raise Refusal(
                Code.POSITION_UNKNOWN,
                f"Position {after} is not in this log, which ends at {end}. "
                "If you were given it, an older backup has since been restored.",
            )
        if is_importing and not stored:
            raise Refusal(Code.UNAVAILABLE, "An import is under way, or was cut off and must be run again.")
        results = [ResultLine.model_validate_json(line, extra="ignore") for line in stored]
        end = min(end, through)
        reached = results[-1].position if len(results) == _PAGE_LINES else max(after, min(followed, end))
        named = await self._external_ids.add_to_results(results, expires)
        body = b"".join(result.to_json() + b"\n" for result in named)
        return msgspec.msgpack.encode(rpc.FeedPage(body, len(results), reached, end))

    async def _own_rows(self, span: Span, own: OwnCommands) -> tuple[list[dict[str, Any]], list[str]]:
        """The rows of the games whose commands this replica stored itself, and the ids of the other games."""
        ended, others = [], set()
        for game, version, at, position in await self._database.run(_COMMANDS, span._asdict()):
            try:
                if finish := own.take((game, version, at)):
                    ended.append((game, position, at, finish))
            except KeyError:
                others.add(game)
        rows = []
        for game, position, at, finish in ended:
            if game not in others:
                with skipping_faults(game, span):
                    rows.append(self._row(game, position, at, finish))
        return rows, [*others]

    async def _rows(self, span: Span, game: str, events: Sequence[StoredEvent]) -> list[dict[str, Any]]:
        rows, read_to = [], 0
        with skipping_faults(game, span):
            async for event, match, has_ended in self._replayer.commands(game, events):
                if has_ended and (finish := lines.finish(match)):
                    rows.append(self._row(game, event.position, event.at, finish))
                read_to = event.version
        for event in events:
            if event.version > read_to and event.type in _CLOSINGS:
                with skipping_faults(game, span):
                    salvaged = await salvage(self._database, self._aggregate, game)
                    finish = lines.Finish(_CLOSINGS[event.type], *salvaged)
                    rows.append(self._row(game, event.position, event.at, finish))
        return rows

    def _row(self, game: str, position: int, at: int, finish: lines.Finish) -> dict[str, Any]:
        line = ResultLine(
            position=position, kind=self._kind, id=game, finished_at=timestamp(at), **finish._asdict()
        )
        return {"position": position, "at": at, "stream": game, "line": line.to_json().decode()}
