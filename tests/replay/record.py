"""Records a new set of logs from a stack of its own: `python -m tests.replay.record NAME`.

Old sets are never recorded again. They stand for the logs that deployments hold.
"""

import asyncio
import gzip
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_protocol.services import SERVICES
from tests.harness.api import clients
from tests.harness.stack import Stack
from tests.replay import plays
from tests.replay.logs import RECORDED


async def recorded(stack):
    """Each file's name and text. Only live answers are kept, so nothing here comes from a replay."""
    async with clients() as connect:
        visitor = connect(stack.url)
        ada, grace = await visitor.guest(name="Ada"), await visitor.guest(name="Grace")
        board = await plays.board(ada)
        await plays.classic_session(visitor, "recorded")
        games = [
            await plays.minesweeper(ada, grace),
            await plays.jackaroo_in_a_room(ada, visitor, "quick", 2),
            await plays.jackaroo_in_a_room(ada, visitor, "classic", 4),
            await plays.boards(ada, grace, board, rounds=40),
        ]
        views = {
            "games": [await viewer.read(game) for game, players in games for viewer in (visitor, *players)],
            "boards": [(await visitor.get(f"/api/v1/boards/{board}")).ok()],
        }
        analyst = visitor.holding(stack.analyst_token)
        logs = {f"{kind}.ndjson": (await analyst.get(f"/api/v1/events/{kind}")).text for kind in SERVICES}
        return logs | {"views.json": json.dumps(views)}


def main(name):
    folder = RECORDED / name
    if folder.exists():
        raise SystemExit(f"{folder} exists. Record under a new name, and keep the old logs.")
    with (
        TemporaryDirectory() as scratch,
        Stack(Path(scratch, "data"), env={"PARLOUR_RATE_LIMIT": "off"}) as stack,
    ):
        files = asyncio.run(recorded(stack))
    folder.mkdir(parents=True)
    for file, text in files.items():
        (folder / f"{file}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
