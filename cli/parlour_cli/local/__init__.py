"""The local runtime: real Postgres, real NATS and Parlour's processes, supervised, with no Docker."""

from pathlib import Path

from parlour_cli.local.folder import DataFolder
from parlour_cli.local.records import Running


def find_running(data: Path | None = None) -> Running:
    """The gateway's URL and the tokens of the `parlour up` on a data folder. CommandError if none runs."""
    return DataFolder.at(data).require_running()
