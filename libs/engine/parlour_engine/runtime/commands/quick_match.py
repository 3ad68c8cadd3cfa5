"""Quick match: seating players who ask for the same options in the same games."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from parlour_engine.core import commands, quick_match
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.creation import MatchCreator
from parlour_engine.runtime.commands.executor import CommandExecutor
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.envelope import CommandEnvelope, system_command
from parlour_engine.runtime.messaging.updates import MatchChange
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.repository import Creating, Repository, StreamExists
from parlour_engine.runtime.store.set_aside import StreamSetAside
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Join, Leave, Options
from parlour_protocol.rpc import Player

# Bounds how long the head of a queue waits for those behind it.
_MOST_IN_A_ROUND = 256


@dataclass(frozen=True)
class _Ticket:
    player: Player
    envelope: CommandEnvelope
    seated: asyncio.Future[MatchChange]
    # The open games that this player turns out to have been kicked from.
    barred_from: set[str] = field(default_factory=set)


class QuickMatcher:
    """Each set of options has a queue, which is served in rounds. A round fills all its games at once.

    The games that are open fill first, oldest first. Those who are left open new games, a full one at a
    time. Too few for a full game may open one only if no other is open, so at most one is left part full.
    Whoever loses a seat to another replica stays in the queue for the next round.
    """

    def __init__(
        self,
        rules: Rules[Any, Any],
        matches: Repository[Match[Any]],
        executor: CommandExecutor,
        creator: MatchCreator,
        replica: Replica,
    ) -> None:
        self._rules = rules
        self._matches = matches
        self._executor = executor
        self._creator = creator
        self._replica = replica
        self._queues: dict[str, list[_Ticket]] = {}

    async def seat(self, options: Options, player: Player, envelope: CommandEnvelope) -> MatchChange:
        # A retry that has its seat already would leave a gap in the game that was planned for it.
        if repeat := await self._matches.find_repeat(envelope):
            return MatchChange(self._rules, repeat.state, repeat.records, repeated=True)
        options = options.model_copy(update={"public": True})
        key = quick_match.key_of(options.model_dump(mode="json"))
        if key not in self._queues:
            self._queues[key] = []
            self._replica.work.spawn(self._serve_queue(key, options))
        ticket = _Ticket(player, envelope, asyncio.get_running_loop().create_future())
        self._queues[key].append(ticket)
        return await ticket.seated

    async def _serve_queue(self, key: str, options: Options) -> None:
        queue = self._queues[key]
        while queue:
            # A player's second request waits a round, and so finds the game that the first one opened.
            firsts: dict[str, _Ticket] = {}
            for ticket in queue[:_MOST_IN_A_ROUND]:
                firsts.setdefault(ticket.player.id, ticket)
            try:
                await self._serve_round(key, options, [*firsts.values()])
            except Exception as error:
                for ticket in firsts.values():
                    _fail(ticket, error)
            queue[:] = [ticket for ticket in queue if not ticket.seated.done()]
        del self._queues[key]

    async def _serve_round(self, key: str, options: Options, tickets: Sequence[_Ticket]) -> None:
        index, size = self._replica.index, self._rules.seating(options).most
        own = await index.own_lobbies([key, quick_match.closed_key(key)], [it.player.id for it in tickets])
        open_games = await index.open_for_quick_match(key, _MOST_IN_A_ROUND)
        room = {game: size - taken for game, taken in open_games}
        groups: dict[str, list[_Ticket]] = defaultdict(list)
        newcomers, steps = [], []
        for ticket in tickets:
            mine, taken = own.get(ticket.player.id, (None, 0))
            chosen = next(
                (it for it in room if room[it] and it != mine and it not in ticket.barred_from), None
            )
            if mine:
                steps.append(self._return(key, mine, ticket, has_better=taken == 1 and chosen is not None))
            elif chosen:
                room[chosen] -= 1
                groups[chosen].append(ticket)
            else:
                newcomers.append(ticket)
        steps += (self._fill(key, game, group) for game, group in groups.items())
        for start in range(0, len(newcomers), size):
            group = newcomers[start : start + size]
            # Someone who was kicked from the open game would wait for ever for it to close.
            if len(group) == size or group[0].barred_from:
                steps.append(self._open(key, options, group, Creating.ALWAYS))
            elif len(newcomers) < size and not groups:
                steps.append(self._open(key, options, group, Creating.IF_NONE_IS_OPEN))
        await asyncio.gather(*steps)

    async def _return(self, key: str, game: str, ticket: _Ticket, has_better: bool) -> None:
        """Someone who asks again gets their own game back. If alone in it, they leave for a better."""

        async def leave(match: Match[Any] | None, now: int) -> Sequence[Event]:
            if match is None or not match.is_matching or [*match.people] != [match.seat_of(player.id)]:
                raise _no_longer_open()
            return commands.decide(self._rules, match, player, Leave(), fresh_inputs(now))

        player = ticket.player
        if has_better:
            envelope = system_command(self._replica.database.clock.now(), player.id, ticket.envelope.expires)
            with suppress(Refusal):
                await self._executor.execute(game, leave, envelope)
                return
        await self._fill(key, game, [ticket])

    async def _open(self, key: str, options: Options, group: Sequence[_Ticket], creating: Creating) -> None:
        first, *others = group
        opening = self._creator.try_to_create(
            options, first.player, first.envelope, creating, is_quick_match=True
        )
        if opened := await _settle(first, opening):
            await self._fill(key, opened.match.id, others)

    async def _fill(self, key: str, game: str, group: Sequence[_Ticket]) -> None:
        for ticket in group:
            await _settle(ticket, self._join(key, game, ticket))

    async def _join(self, key: str, game: str, ticket: _Ticket) -> MatchChange:
        async def decide(match: Match[Any] | None, now: int) -> Sequence[Event]:
            if match is None or match.abandoned:
                raise _no_longer_open()
            if ticket.player.id in match.kicked:
                ticket.barred_from.add(game)
                raise _no_longer_open()
            if match.seat_of(ticket.player.id) is None and quick_match.index_key(match) != key:
                raise _no_longer_open()
            return commands.decide(self._rules, match, ticket.player, Join(), fresh_inputs(now))

        return await self._executor.execute(game, decide, ticket.envelope)


def _no_longer_open() -> Refusal:
    return Refusal(Code.ROOM_FULL, "The game is no longer open.")


async def _settle(ticket: _Ticket, attempt: Awaitable[MatchChange]) -> MatchChange | None:
    """Answer the ticket with the attempt's outcome, unless it lost a race or met a broken game."""
    try:
        change = await attempt
    except Exception as error:
        is_full = isinstance(error, Refusal) and error.code is Code.ROOM_FULL
        if not (is_full or isinstance(error, StreamExists | StreamSetAside)):
            _fail(ticket, error)
        return None
    if not ticket.seated.done():
        ticket.seated.set_result(change)
    return change


def _fail(ticket: _Ticket, error: Exception) -> None:
    if not ticket.seated.done():
        ticket.seated.set_exception(error)
