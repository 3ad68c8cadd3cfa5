"""`parlour admin`: what the moderators' console does, through a gateway."""

import typer

from parlour_cli.commands.admin import acting, reading

app = typer.Typer(help="Moderate, with the admin token or a moderator's session.", no_args_is_help=True)
app.add_typer(reading.app)
app.add_typer(acting.app)
