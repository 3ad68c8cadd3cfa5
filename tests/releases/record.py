"""Records a release's fixture by running its commit: `make release-fixture FORMAT=2 COMMIT=HEAD`.

A fixture is never recorded again. It stands for the data that deployments of that release hold.
"""

import argparse
import asyncio
import gzip
import json
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.releases import install
from parlour_cli.local.account import postgres_account
from parlour_cli.local.programs import postgres_programs
from parlour_migrations.roles import ANALYST_VIEWS
from tests.harness import BUILT_IN, plays, room
from tests.harness.api import clients, game_path
from tests.harness.logs import RECORDED
from tests.harness.moves import CLASSIC, flag
from tests.harness.playing import caught_up, next_turn, sweep
from tests.harness.scraping import Scraper
from tests.harness.stack import Stack, environment
from tests.harness.waiting import until
from tests.releases import SECRET, surface, view_rows

SETTINGS = {"PARLOUR_SECRET": SECRET, "PARLOUR_RATE_LIMIT": "off", "PARLOUR_ROOM_GRACE_SECONDS": "3600"}
# psql's own commands, and a setting that older servers lack.
_UNPORTABLE = re.compile(r"^(\\(un)?restrict .*|SET transaction_timeout = 0;)\n", re.MULTILINE)


class Recorder:
    """Plays on a running release, and keeps only what that release answers."""

    def __init__(self, stack, visitor, ada, grace):
        self.visitor, self.ada, self.grace = visitor, ada, grace
        self.analyst = visitor.holding(stack.analyst_token)
        self.requests = []

    async def keyed(self, player, path, body):
        """A change whose repeat, with the same key, must get the same answer in every later version."""
        key = f"recorded-{len(self.requests)}"
        return self._keep(await player.post(path, body, key=key), player, path=path, body=body, key=key)

    async def read(self, player, path):
        return self._keep(await player.get(path), player, path=path)

    def _keep(self, answer, player, **request):
        assert answer.status < 500, answer
        self.requests.append(
            request | {"token": player.token, "status": answer.status, "answer": answer.json}
        )
        return answer.json

    async def finished_games(self, board):
        ada, grace = self.ada, self.grace
        await plays.classic_session(self.visitor, "finished")
        return [
            (await sweep(ada, self.analyst, allowSpectators=True), [ada]),
            await plays.minesweeper(ada, grace),
            await plays.jackaroo_in_a_room(ada, self.visitor, "quick", 2),
            await plays.jackaroo_in_a_room(ada, self.visitor, "classic", 4),
            await plays.boards(ada, grace, board, rounds=40),
        ]

    async def running_games(self, board):
        """Each waits for a person, so the log stands still. Some are long enough to have a checkpoint."""
        ada, grace = self.ada, self.grace
        mines = await self.keyed(ada, "/api/v1/games/minesweeper", {"allowSpectators": True})
        await self._command(ada, mines, flag(99))
        await ada.act(mines, {"type": "HINT"})

        timed = await self.keyed(ada, "/api/v1/games/jackaroo", {"turnSeconds": 86_400})
        await self._command(grace, timed, {"type": "JOIN", "entropy": "grace's luck"})
        await self._command(grace, timed, {"type": "CHAT", "text": "حظ سعيد 🎲"})
        await self._take_turns(timed, [ada, grace], 30)

        against_bot = await ada.create("jackaroo", turnSeconds=0, botDelayMs=0)
        await ada.act(against_bot, {"type": "ADD_BOT"})
        await self._take_turns(against_bot, [ada], 3)

        options = {"boardId": board, "maxRounds": 25, "startingCash": 20_000, "turnSeconds": 0}
        trading = await self.keyed(ada, "/api/v1/games/boards", options)
        for player, command in ((grace, "JOIN"), (grace, "READY"), (ada, "START")):
            await self._command(player, trading, {"type": command})
        await self._take_turns(trading, [ada, grace], 40)
        return [(mines, [ada]), (timed, [ada, grace]), (against_bot, [ada]), (trading, [ada, grace])]

    async def other_sessions(self):
        """A quick match that waits, a classic session, and two seats of the room protocol."""
        options = {"turnSeconds": 0, "ruleset": "classic"}
        waiting = await self.keyed(self.ada, "/api/v1/games/jackaroo/match", options)
        await self.keyed(self.visitor, f"{CLASSIC}/new", {"sessionId": "running"})
        sockets = await room.started(self.visitor, self.visitor)
        for socket in sockets:
            await socket.close()

        async def have_dropped():
            return not any(seat["connected"] for seat in (await self.visitor.read(sockets[0].game))["seats"])

        await until(have_dropped)
        return {
            "quickMatch": {"options": options, "id": waiting["id"]},
            "classicSession": "running",
            "roomTokens": [socket.token for socket in sockets],
        }

    async def boards(self):
        """The id of the board that games are played on. Another is copied, and a third deleted."""
        board = await plays.board(self.ada)
        await self.keyed(self.grace, "/api/v1/boards", {"name": "Łódź", "copy_of": board})
        gone = (await self.ada.post("/api/v1/boards", {"name": "Gone", "size": 5})).ok(201)["board"]["id"]
        assert (await self.ada.request("DELETE", f"/api/v1/boards/{gone}")).status == 204
        for path in (
            f"/{gone}",
            f"/{gone}?version=1",
            f"/{board}",
            f"/{board}/validation",
            f"/{board}/export",
            "",
        ):
            await self.read(self.visitor, f"/api/v1/boards{path}")
        return board

    async def read_everything(self, games, board):
        for kind in BUILT_IN:
            await caught_up(self.analyst, kind)
            for path in (f"games/{kind}", f"games/{kind}?mine=true", f"stats/{kind}/wins"):
                await self.read(self.ada, f"/api/v1/{path}")
        for path in (
            "players/me/record",
            "leaderboards/minesweeper/beginner",
            f"stats/boards/{board}/squares",
        ):
            await self.read(self.ada, f"/api/v1/{path}")
        views = []
        for game, players in games:
            for viewer in (self.visitor, *players):
                views.append(await self.read(viewer, game_path(game)))
                await self.read(viewer, f"{game_path(game)}?version={views[-1]['version'] // 2 + 1}")
                await self.read(viewer, f"{game_path(game)}/events?limit=40")
        return {"games": views, "boards": [(await self.visitor.get(f"/api/v1/boards/{board}")).ok()]}

    def _command(self, player, game, command):
        return self.keyed(player, f"{game_path(game)}/commands", command)

    async def _take_turns(self, game, players, count):
        for _ in range(count):
            player, snapshot = await next_turn(game, players)
            await player.act(game, snapshot["legal"][0])
        assert not (await next_turn(game, players))[1]["result"]


async def recorded(release, stack, scratch):
    """Each file's name and content."""
    async with clients() as connect:
        visitor = connect(stack.url)
        recorder = Recorder(
            stack, visitor, await visitor.guest(name="Ada"), await visitor.guest(name="Grace")
        )
        board = await recorder.boards()
        finished, running = await recorder.finished_games(board), await recorder.running_games(board)
        sessions = await recorder.other_sessions()
        views = await recorder.read_everything(finished + running, board)
        specifications = {name: (await visitor.get(f"/{name}.json")).ok() for name in ("openapi", "asyncapi")}
        metrics = await Scraper(stack, connect).declared()
    sessions["games"] = [
        {"kind": game["kind"], "id": game["id"], "tokens": [player.token for player in players]}
        for game, players in running
    ]
    sql_views = [f"{kind}.{view}" for kind in BUILT_IN for view in ANALYST_VIEWS]
    documents = specifications | {
        "views": views,
        "requests": recorder.requests,
        "running": sessions,
        "metrics": metrics,
        "sql-views": {view: view_rows(stack.database_url, view) for view in sql_views},
        "surface": json.loads(_output(release.python, "-P", surface.__file__)),
    }
    files = {f"{name}.json": json.dumps(document).encode() for name, document in documents.items()}
    return files | _exports(release, stack, board, scratch) | {"database.sql": _dump(stack)}


def _exports(release, stack, board, scratch):
    commands = {
        f"{kind}.{end}": ("events", "export", kind)
        for kind in BUILT_IN
        for end in ("ndjson", "csv", "parquet")
    }
    commands |= {f"board.{end}": ("boards", "export", board, "--format", end) for end in ("json", "csv")}
    for file, command in commands.items():
        _output(*release.parlour, *command, "--output", scratch / file, "--data", stack.data)
    return {file: (scratch / file).read_bytes() for file in commands}


def _dump(stack):
    """Plain SQL with INSERTs, which any later Postgres restores with no client program."""
    programs = postgres_programs(postgres_account(stack.data / "postgres"), None)
    dump = _output(
        programs / "pg_dump", "--no-owner", "--no-acl", "--rows-per-insert=500", stack.database_url
    )
    return _UNPORTABLE.sub("", dump.decode()).encode()


def _output(*command):
    return subprocess.check_output(list(map(str, command)), env=environment())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", type=int, help="the release's format version")
    parser.add_argument("commit", help="the commit that was released")
    arguments = parser.parse_args()
    folder = RECORDED / f"format-{arguments.format}"
    if folder.exists():
        raise SystemExit(f"{folder} exists. A release's fixture is never replaced.")
    release = install(arguments.commit)
    with (
        TemporaryDirectory() as scratch,
        Stack(Path(scratch, "data"), command=release.parlour, env=SETTINGS) as stack,
    ):
        files = asyncio.run(recorded(release, stack, Path(scratch)))
    folder.mkdir()
    for file, content in files.items():
        (folder / f"{file}.gz").write_bytes(gzip.compress(content, mtime=0))
    (folder / "COMMIT").write_text(f"{release.commit}\n")
    print(f"Recorded {release.commit[:7]} in {folder}")


if __name__ == "__main__":
    main()
