"""`parlour boards`: board definitions, through a gateway."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from parlour_cli.commands.options import AsJson, Data, Token, Url
from parlour_cli.errors import CommandError
from parlour_cli.printing import say, say_json

if TYPE_CHECKING:
    from parlour_client import Client
    from parlour_protocol.boards.documents import ListedBoard

app = typer.Typer(help="Design, check and move property-trading boards.", no_args_is_help=True)

BoardId = Annotated[int, typer.Argument(metavar="ID", help="The board's id.")]
Version = Annotated[int | None, typer.Option(min=1, help="The board as it was at this version.")]


@app.command()
def seed(
    board_id: Annotated[int, typer.Option(metavar="ID", help="The board's id.")],
    force: Annotated[bool, typer.Option("--force", help="First clear every position.")] = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Give a board the special squares that it lacks."""
    from parlour_cli import board_reports
    from parlour_cli.remote import Remote

    board = Remote.find(url, token, data).run(lambda client: client.boards.initialize(board_id, force=force))
    say(board_reports.seeded(board))
    say((f"Could not place {name}: its position is taken." for name in board.unplaced), err=True)


@app.command("list")
def list_boards(
    mine: Annotated[bool, typer.Option("--mine", help="Only those that this token made.")] = False,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """List the boards, newest first."""
    from parlour_cli import board_reports
    from parlour_cli.remote import Remote

    async def gather(client: "Client") -> list["ListedBoard"]:
        return [board async for board in client.boards.all(mine=mine)]

    boards = Remote.find(url, token, data).run(gather)
    if as_json:
        say_json({"boards": boards})
    else:
        say(board_reports.listed(boards))


@app.command()
def show(
    board_id: BoardId,
    version: Version = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Show a board's squares."""
    from parlour_cli import board_reports
    from parlour_cli.remote import Remote

    board = Remote.find(url, token, data).run(lambda client: client.boards.get(board_id, version=version))
    if as_json:
        say_json(board)
    else:
        say(board_reports.shown(board))


@app.command("import")
def import_file(
    file: Annotated[
        typer.FileBinaryRead, typer.Argument(help="CSV, JSON or a workbook; - reads standard input.")
    ],
    name: Annotated[str | None, typer.Option(help="For a board whose file gives it no name.")] = None,
    mapping: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="MEANING:COLUMN", help="What a column holds, by heading or number. Repeatable."
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how it would be read, and store nothing.")
    ] = False,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Store every board in a file, or none."""
    from parlour_cli import board_reports
    from parlour_cli.remote import Remote

    remote = Remote.find(url, token, data)
    try:
        content = file.read()
    except OSError as error:
        raise CommandError(f"Cannot read {file.name}: {error.strerror}.") from error
    result = remote.run(
        lambda client: client.boards.import_file(content, name=name, mapping=mapping or (), dry_run=dry_run)
    )
    if as_json:
        say_json(result)
    else:
        say(board_reports.tried(result) if dry_run else board_reports.imported(result))
        say((f"warning: {warning}" for warning in result.warnings), err=True)


@app.command()
def export(
    board_id: BoardId,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", show_default="standard output")
    ] = None,
    file_format: Annotated[
        Literal["json", "csv"] | None, typer.Option("--format", show_default="csv for a .csv file, else json")
    ] = None,
    version: Version = None,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Write a board as a file that imports again."""
    from parlour_cli.remote import Remote
    from parlour_cli.saving import save

    chosen = file_format or ("csv" if output and output.suffix.lower() == ".csv" else "json")
    remote = Remote.find(url, token, data)
    content = remote.run(lambda client: client.boards.export(board_id, chosen, version=version))
    if output is None or output == Path("-"):
        typer.echo(content, nl=False)
    else:
        save(output, content)


@app.command()
def validate(
    board_id: BoardId,
    version: Version = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Say what to fix, and where. Exits with 1 if the board cannot be played."""
    from parlour_cli import board_reports
    from parlour_cli.remote import Remote

    remote = Remote.find(url, token, data)
    validation = remote.run(lambda client: client.boards.validate(board_id, version=version))
    if as_json:
        say_json(validation)
    else:
        say(board_reports.validated(board_id, validation))
    if not validation.playable:
        raise typer.Exit(1)


@app.command()
def analyse(
    board_id: BoardId,
    jail: Annotated[
        Literal["short", "long"], typer.Option(help="Pay to leave at once, or stay as long as allowed.")
    ] = "short",
    version: Version = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Show where rolls end, and what each property earns."""
    from parlour_cli import board_reports
    from parlour_cli.remote import Remote

    remote = Remote.find(url, token, data)
    # One version for both, in case the board is being edited.
    board = remote.run(lambda client: client.boards.get(board_id, version=version))
    analysis = remote.run(lambda client: client.boards.analyse(board_id, jail, version=board.version))
    if as_json:
        say_json(analysis)
    else:
        say(board_reports.analysed(board, analysis))
