"""What each release stored and offered, and the tools that record it. The tiers hold the tests."""

import gzip
import json
from dataclasses import dataclass
from functools import cache

from tests.harness.logs import RECORDED
from tests.harness.servers import execute, query

# Signs the players' tokens in every fixture. No deployment uses it.
SECRET = "the signing secret of the release fixtures"


@dataclass(frozen=True)
class Fixture:
    """One release's folder in `fixtures/`."""

    name: str

    def __str__(self):
        return self.name

    def path(self, file):
        return RECORDED / self.name / file

    def read(self, file):
        return gzip.decompress(self.path(f"{file}.gz").read_bytes())

    def json(self, name):
        return _parsed(self, name)

    @property
    def commit(self):
        return self.path("COMMIT").read_text().strip()

    def restore(self, database_url):
        execute(database_url, self.read("database.sql").decode())
        return database_url


@cache
def _parsed(fixture, name):
    return json.loads(fixture.read(f"{name}.json"))


def view_rows(database_url, view):
    """The first rows of one of the analysts' SQL views, in the order of their first three columns."""
    rows = f"SELECT coalesce(json_agg(v), '[]') FROM (SELECT * FROM {view} ORDER BY 1, 2, 3 LIMIT 200) v"
    return json.loads(query(f"{database_url}?timezone=UTC", rows))


# Oldest first. A folder with no COMMIT holds event logs alone.
RELEASES = sorted(
    (Fixture(file.parent.name) for file in RECORDED.glob("*/COMMIT")),
    key=lambda fixture: int(fixture.name.removeprefix("format-")),
)
