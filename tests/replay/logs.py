"""The recorded logs, and feed lines for games played in memory."""

import gzip
import json
from pathlib import Path

import msgspec

from parlour_protocol.wire import timestamp

RECORDED = Path(__file__).with_name("recorded")


def recorded_lines(kind, recording="first"):
    return gzip.decompress((RECORDED / recording / f"{kind}.ndjson.gz").read_bytes()).splitlines()


def recorded_views(recording="first"):
    return json.loads(gzip.decompress((RECORDED / recording / "views.json.gz").read_bytes()))


def recorded_stream(kind, index=0):
    """The decoded lines of one of a kind's streams, counted in order of creation."""
    rows = [json.loads(line) for line in recorded_lines(kind)]
    stream = [row["stream"] for row in rows if row["version"] == 1][index]
    return [row for row in rows if row["stream"] == stream]


def written(rows):
    return [json.dumps(row).encode() for row in rows]


def lines_of(game):
    """The feed's lines for a `Game` of the harness."""
    command = 0
    for record in game.records:
        yield msgspec.json.encode(
            {
                "position": record.version,
                "service": game.rules.kind,
                "stream": game.table.id,
                "version": record.version,
                "type": type(record.event).__name__,
                "schema": record.event.schema,
                "at": timestamp(record.at),
                "actor": record.actor,
                "commandId": f"{command}.",
                "last": record.last,
                "data": record.event,
            }
        )
        command += record.last
