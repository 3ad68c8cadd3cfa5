"""Replaying and verifying through a gateway: from the feed for an analyst, or else as a player may."""

import json
from dataclasses import replace
from http import HTTPStatus

from parlour_client import Client, ParlourError
from parlour_replay import verifying
from parlour_replay.errors import ReplayError
from parlour_replay.kinds import kind_named, stream_named
from parlour_replay.replaying import RenderedView, replay, require_no_seat
from parlour_replay.verifying import Verdict


async def render(
    client: Client, kind: str, id: str, at: int | None = None, seat: int | None = None
) -> RenderedView:
    """A view of a game or a board, through a gateway.

    An analyst may take any seat. Others get their own, or any in a round whose seed is public.
    """
    stream = stream_named(kind, id)
    if (lines := await _feed(client, kind, stream)) is not None:
        return replay(lines, kind, stream, at).render(seat)
    if documents := kind_named(kind).documents_holding(stream):
        require_no_seat(documents, seat)
        return RenderedView.of_document(await documents.fetch(client, stream, at))
    own = await client.games.get_json(kind, stream, version=at)
    shown = json.loads(own)
    if seat in (None, shown["seat"]):
        documents = kind_named(kind).documents
        return RenderedView(own, await documents.fetch_layout(client, stream) if documents else None)
    public, _ = await _public(client, kind, stream)
    if len(public) < shown["version"]:
        raise ReplayError(f"Seat {seat}'s view is secret while the seed is. It needs the analyst token.")
    return replay(public, kind, stream, shown["version"]).render(seat)


sight = render


async def verify(client: Client, kind: str, id: str) -> Verdict:
    """Verifies a stream through a gateway.

    With no analyst's token, only the rounds whose seeds are public can be checked.
    """
    stream = stream_named(kind, id)
    lines = await _feed(client, kind, stream)
    if lines == []:
        raise ReplayError(f"There are no events of {kind} {id}.")
    if lines:
        return verifying.verify(lines, kind, stream)
    if documents := kind_named(kind).documents_holding(stream):
        return Verdict(kind, stream, 0, unchecked=f"a {documents.noun}'s events need the analyst token")
    public, version = await _public(client, kind, stream)
    verdict = verifying.verify(public, kind, stream)
    if verdict.flaw or verdict.checked < len(public) or len(public) == version:
        return verdict
    until = kind_named(kind).game.seed_secret_until
    secret = f"the seed of versions {len(public) + 1} to {version} is secret until {until}"
    return replace(verdict, unchecked=secret)


async def _feed(client: Client, kind: str, stream: str) -> list[bytes] | None:
    """The stream's feed lines, or None if this caller may not read the feed."""
    try:
        return [line async for line in client.events.lines(kind, stream=stream)]
    except ParlourError as error:
        if error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return None
        raise


async def _public(client: Client, kind: str, stream: str) -> tuple[list[bytes], int]:
    """The unredacted lines that any viewer of the game may read, and how many events there are in all."""
    events = await client.games.events(kind, stream)
    whole = next((count for count, event in enumerate(events) if not event.is_whole), len(events))
    # A restart's command can begin with a player's return, which counts to the round before.
    while 0 < whole < len(events) and not events[whole - 1].last:
        whole -= 1
    return [event.to_json() for event in events[:whole]], len(events)
