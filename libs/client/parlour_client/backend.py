"""What a backend with its own users may do. It needs the backend's token."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from pydantic_core import to_json

from parlour_client.events import read_feed
from parlour_client.kinds import AnyKind, CommandT, Data, Kind, OptionsT, ViewT, as_kind, options_data
from parlour_client.transport import Transport, route
from parlour_protocol.games import Snapshot
from parlour_protocol.players import PlayerSession
from parlour_protocol.results import ResultLine


class Backend:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def session(self, external_id: str, name: str, *, expires_in: int | None = None) -> PlayerSession:
        """A session for one of the backend's users. This client goes on acting as the backend."""
        expiry = {} if expires_in is None else {"expiresIn": expires_in}
        body = to_json({"externalId": external_id, "name": name} | expiry)
        return await self._transport.ask(PlayerSession, "POST", "/api/v1/sessions", body)

    async def match(
        self,
        kind: Kind[OptionsT, ViewT, CommandT] | str,
        seats: Sequence[str],
        options: OptionsT | Data | None = None,
        *,
        metadata: Data | None = None,
        key: str | None = None,
    ) -> Snapshot[ViewT, CommandT]:
        """Begin a game for these player ids, or "bot"s, in order. Gives a spectator's snapshot."""
        body = {"kind": str(kind), "options": options_data(options), "seats": [*seats]}
        attached = {} if metadata is None else {"metadata": {**metadata}}
        return await self._transport.ask(
            as_kind(kind).snapshot, "POST", "/api/v1/matches", to_json(body | attached), key=key
        )

    async def results(
        self, kind: AnyKind | str, *, after: int = 0, follow: bool = False
    ) -> AsyncGenerator[ResultLine, None]:
        """The results after a position. With `follow`, it stays open and resumes through any outage.

        To leave it early, wrap it in `contextlib.aclosing`.
        """
        path = route("/api/v1/results", str(kind))
        async with aclosing(read_feed(self._transport, path, follow, {"after": after})) as batches:
            async for batch in batches:
                for line in batch:
                    yield self._transport.read(ResultLine, line)
