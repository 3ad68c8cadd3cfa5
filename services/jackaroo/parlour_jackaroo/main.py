"""The Jackaroo service's process."""

from parlour_engine.runtime.serving import serve
from parlour_jackaroo.game import Jackaroo

SCHEMA_REVISION = "0001"


def main() -> None:
    serve(Jackaroo(), SCHEMA_REVISION)
