"""The Jackaroo service's process."""

from parlour_engine.runtime.serving import serve
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.results import Results


def main() -> None:
    serve(Jackaroo(), extend=lambda service: service.project(Results()))
