import pytest

from tests.harness import BUILT_IN
from tests.unit.docs import catalogue


def test_the_catalogue_is_up_to_date():
    written = catalogue.PAGE.read_text(encoding="utf-8")
    assert written == catalogue.page(), "run `python -m tests.unit.docs.catalogue`"


def test_the_catalogue_covers_every_service():
    assert {rules.kind for rules in catalogue.GAMES} == set(BUILT_IN)


@pytest.mark.parametrize(
    "row",
    [
        "| `seed` | string | none |",
        "| `seedHash` | string | all |",
        "| `mines` | list of integer | none |",
        "| `hands` | list of list of [Card](#card) | its seat |",
        "| `cardId` | string or null | its seat |",
        "| `from` | string | all |",
    ],
)
def test_the_catalogue_tells_secrets_from_what_is_shown(row):
    assert row in catalogue.page()
