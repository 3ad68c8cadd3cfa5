"""Finding players, and reading who sits at a game and what they said. For moderators: no secret is read."""

from sqlalchemy import text

from parlour_engine.runtime.queries.matches import MatchQueries
from parlour_engine.runtime.replica import Replica
from parlour_protocol import rpc
from parlour_protocol.holdings import NamedPlayer, NamedPlayers, SaidLines, SeatedPlayers
from parlour_protocol.ids import no_such_game
from parlour_protocol.moderation import SaidLine, SeatedPlayer
from parlour_protocol.wire import timestamp

_MOST_ROWS = 201
# How many uses of a name a search reads: of those that begin with its text, and of the latest of all.
_BEGINNINGS, _LATEST = 10_000, 20_000

# As in the index `events_names`.
_KEY = "lower(left(data ->> 'name', 100) COLLATE \"C\")"
_IS_NAMING = "type IN ('PlayerJoined', 'SeatRenamed')"
_NAMING = "position, coalesce(data ->> 'playerId', actor) COLLATE \"C\" AS player, data ->> 'name' AS name"
# A limit that the planner cannot see makes it follow the index, where it would fetch and sort every match.
_FIND = text(
    f"""
    WITH sought AS (
        SELECT DISTINCT lower(left(spelling, 100) COLLATE "C") AS key
        FROM unnest(CAST(:spellings AS text[])) spelling
    ), found AS (
        (SELECT {_NAMING} FROM events WHERE type = 'PlayerJoined' AND data ->> 'playerId' = :q
            LIMIT {_BEGINNINGS})
        UNION ALL SELECT begun.* FROM sought, LATERAL (
            SELECT {_NAMING} FROM events WHERE {_IS_NAMING} AND {_KEY} >= key AND {_KEY} < key || chr(1114111)
            ORDER BY {_KEY} LIMIT (SELECT {_BEGINNINGS})
        ) begun
        UNION ALL SELECT latest.* FROM (
            SELECT {_NAMING} FROM events WHERE {_IS_NAMING} ORDER BY position DESC LIMIT {_LATEST}
        ) latest WHERE EXISTS (SELECT FROM sought WHERE strpos(lower(name COLLATE "C"), key) > 0)
    )
    SELECT DISTINCT ON (player) player, name FROM found WHERE player > :after AND name IS NOT NULL
    ORDER BY player, position DESC LIMIT :limit
    """
)
_CHAT = text(
    "SELECT version, actor, data ->> 'name', data ->> 'text', (extract(epoch FROM at) * 1000)::bigint"
    " FROM events WHERE stream = :stream AND version > :after AND type = 'ChatSaid' AND version NOT IN ("
    "  SELECT (data ->> 'line')::integer FROM events"
    "  WHERE stream = :stream AND version > :after AND type = 'ChatRemovedByModerator')"
    " ORDER BY version LIMIT :limit"
)


class People:
    def __init__(self, queries: MatchQueries, replica: Replica) -> None:
        self._queries = queries
        self._database = replica.database
        self._index = replica.index

    async def find(self, call: rpc.Call) -> NamedPlayers:
        """By a whole id, the beginning of any name, or any part of a recent one."""
        q = call.params["q"]
        # Postgres folds the case of ASCII alone, whatever its locale.
        spellings = [q, q.lower(), q.upper(), q.title(), q.capitalize()]
        page = {"after": call.params.get("after") or "", "limit": _limit(call)}
        rows = await self._database.run(_FIND, {"q": q, "spellings": spellings, **page})
        return NamedPlayers(players=[NamedPlayer(player_id=player, name=name) for player, name in rows])

    async def seats(self, call: rpc.Call) -> SeatedPlayers:
        """A seat that was given up to a bot shows the person who had it."""
        match = await self._queries.latest(call.stream)
        if (version := call.params.get("version")) is not None:
            match = await self._queries.as_of(match, version)
        starters = dict(enumerate(match.starters))
        return SeatedPlayers(
            seats=[
                SeatedPlayer(seat=number, player_id=player, name=seat.replaces or seat.name)
                for number, seat in match.seats.items()
                if (player := seat.player or (seat.replaces and starters.get(number)))
            ]
        )

    async def chat(self, call: rpc.Call) -> SaidLines:
        """Removed lines are left out."""
        if not await self._index.versions([call.stream]):
            raise no_such_game()
        page = {"stream": call.stream, "after": call.params.get("after") or 0, "limit": _limit(call)}
        return SaidLines(
            lines=[
                SaidLine(version=version, player_id=player, name=name, text=said, at=timestamp(at))
                for version, player, name, said, at in await self._database.run(_CHAT, page)
            ]
        )


def _limit(call: rpc.Call) -> int:
    return min(int(call.params.get("limit") or _MOST_ROWS), _MOST_ROWS)
