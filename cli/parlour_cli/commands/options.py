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
Url = Annotated[
    str | None,
    typer.Option(envvar="PARLOUR_URL", help="The gateway's address.", show_default="the local `parlour up`"),
]
Token = Annotated[
    str | None,
    typer.Option(
        envvar="PARLOUR_TOKEN", help="A bearer token.", show_default="the admin's, for the local `parlour up`"
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
