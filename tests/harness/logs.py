"""The recorded logs, and feed lines for games played in memory."""

import gzip
import json

import msgspec

from parlour_protocol.wire import timestamp
from tests.harness import ROOT

RECORDED = ROOT / "tests/releases/fixtures"
RECORDINGS = sorted(folder.name for folder in RECORDED.iterdir())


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
                "stream": game.match.id,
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


def known_part(now, then):
    """A later version may add fields to a view. It may not change or drop any."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_part, now, then))
    return now
