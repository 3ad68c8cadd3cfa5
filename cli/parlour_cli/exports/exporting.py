"""Saving a service's feed as a file."""

from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

from msgspec import DecodeError, json

from parlour_cli.errors import CommandError
from parlour_cli.exports.drafts import Draft, drafting
from parlour_cli.exports.rows import read_row
from parlour_cli.printing import plain
from parlour_client import Client, Filters, ParlourError


async def export(
    client: Client,
    service: str,
    filters: Filters,
    output: Path,
    *,
    resume: bool,
    report: Callable[[int, str], None],
) -> tuple[int, int]:
    """Gives the number of events, and the position to go on from. `report` gets a count and a time."""
    with drafting(output, json.encode([service, filters], order="sorted"), resume=resume) as draft:
        try:
            rest = await _rest(client, service, filters, draft)
            async with aclosing(client.events.batches(service, **rest)) as batches:
                async for batch in batches:
                    draft.add(batch)
                    report(draft.count, read_row(batch[-1]).at)
        except DecodeError as error:
            raise CommandError(f"The gateway sent a line that this version cannot read: {error}.") from None
        except ParlourError as error:
            if not (draft.count and error.may_pass):
                raise
            raise CommandError(
                f"The export was cut off after {draft.count:,} events, so {output} was not written. "
                f"Add --resume to go on from there. {plain(error.message)}"
            ) from None
    return draft.count, read_row(draft.latest[-1]).position if draft.latest else filters.get("after") or 0


async def _rest(client: Client, service: str, filters: Filters, draft: Draft) -> Filters:
    """Asks for the draft's last line again, as another log may have the same positions."""
    if not draft.latest:
        return filters
    *before, last = (read_row(line).position for line in draft.latest)
    again = filters | Filters(after=before[0] if before else filters.get("after"), limit=1)
    if [line async for line in client.events.lines(service, **again)] != [draft.latest[-1]]:
        raise CommandError("The export that was cut off came from another log. Leave out --resume.")
    limit = filters.get("limit")
    return filters | Filters(after=last, limit=None if limit is None else limit - draft.count)
