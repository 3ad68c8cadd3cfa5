"""Sending a checked log to a deployment."""

from collections.abc import Callable, Iterator

from parlour_cli.errors import CommandError
from parlour_cli.exports.checking import Log
from parlour_cli.printing import plain
from parlour_client import Client, ParlourError
from parlour_protocol.log import ImportReport

_REPORT_EVERY = 1_000


async def send(client: Client, log: Log, report: Callable[[int], None]) -> ImportReport:
    def counted() -> Iterator[bytes]:
        count = 0
        for count, line in enumerate(log.lines(), 1):
            yield line
            if count % _REPORT_EVERY == 0:
                report(count)
        if count != log.count:
            raise CommandError(f"The files of {log.service} changed after they were checked. Import again.")
        report(count)

    # A refusal that comes during a long upload can be lost with the connection, so try the token first.
    await client.projections.status(log.service)
    try:
        return await client.events.import_lines(log.service, counted)
    except ParlourError as error:
        if error.status in (401, 403):
            raise
        cause = "was cut off, and can be run again" if error.may_pass else f"was refused ({error.code})"
        raise CommandError(
            f"The import of {', '.join(map(str, log.files))} {cause}. {plain(error.message)} "
            f"If any of it was stored, {log.service} takes no commands until an import finishes."
        ) from None
