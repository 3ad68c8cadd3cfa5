"""The Jackaroo service's process."""

from parlour_engine.runtime.serving import serve
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.results import Results

SCHEMA_REVISION = "0001"


def main() -> None:
    serve(Jackaroo(), SCHEMA_REVISION, lambda service: service.project(Results()))
