"""`parlour new`: starts a game's package."""

from pathlib import Path
from typing import Annotated

import typer

from parlour_cli.printing import say


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game's name, such as connect-4.")],
) -> None:
    """Write a package with a small working game and its tests, in a new folder here."""
    from parlour_cli.new.names import kind_from
    from parlour_cli.new.package import write_package

    kind = kind_from(name)
    folder = write_package(kind, Path())
    say(
        [
            f"Wrote the game {kind} in {folder}/. Next, in the environment that has Parlour:",
            "",
            f"  cd {folder}",
            "  pip install --editable '.[test]'",
            "  pytest",
            "  parlour up",
            "",
            f"Then play it at http://127.0.0.1:8080/play/{kind}, and make {kind}/rules.py your own.",
        ]
    )
