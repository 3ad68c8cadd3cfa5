"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[
    Path | None,
    typer.Option(
        envvar="PARLOUR_DATA",
        metavar="DIR",
        help="The folder that holds games, secrets and logs.",
        show_default="your user data folder",
    ),
]
