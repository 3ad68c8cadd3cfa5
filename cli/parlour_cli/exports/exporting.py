"""Saving a service's feed as a file."""

from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

from msgspec import DecodeError, json

from parlour_cli.errors import CommandError
from parlour_cli.exports.partial_export import PartialExport, open_export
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
    """Writes the feed to `output`.

    Returns the number of events, and the position to go on from. `report` gets a count and a time.
    """
    with open_export(output, json.encode([service, filters], order="sorted"), resume=resume) as pending:
        try:
            rest = await _rest(client, service, filters, pending)
            async with aclosing(client.events.batches(service, **rest)) as batches:
                async for batch in batches:
                    pending.add(batch)
                    report(pending.count, read_row(batch[-1]).at)
        except DecodeError as error:
            raise CommandError(f"The gateway sent a line that this version cannot read: {error}.") from None
        except ParlourError as error:
            if not (pending.count and error.may_pass):
                raise
            raise CommandError(
                f"The export was cut off after {pending.count:,} events, so {output} was not written. "
                f"Add --resume to go on from there. {plain(error.message)}"
            ) from None
    return pending.count, read_row(pending.latest[-1]).position if pending.latest else filters.get(
        "after"
    ) or 0


async def _rest(client: Client, service: str, filters: Filters, pending: PartialExport) -> Filters:
    """The filters for the events still to export.

    It first fetches the last saved line again and compares it, as another log may have the same positions.
    """
    if not pending.latest:
        return filters
    *before, last = (read_row(line).position for line in pending.latest)
    again = filters | Filters(after=before[0] if before else filters.get("after"), limit=1)
    if [line async for line in client.events.lines(service, **again)] != [pending.latest[-1]]:
        raise CommandError("The export that was cut off came from another log. Leave out --resume.")
    limit = filters.get("limit")
    return filters | Filters(after=last, limit=None if limit is None else limit - pending.count)
