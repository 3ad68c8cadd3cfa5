"""The last release and this code, on one database and one NATS: `make test-upgrade`."""

import asyncio
import json
import secrets
import subprocess
from contextlib import ExitStack

import pytest

from benchmarks.releases import install
from parlour_cli.local import readiness
from parlour_cli.local.child import Child, stop_together
from parlour_cli.local.database_logins import DatabaseLogins
from parlour_cli.local.ports import LOOPBACK, free_port, http_url
from parlour_client import Client
from parlour_migrations.logins import ANALYST, variable_of
from parlour_replay import verify_all
from tests.harness import BUILT_IN, plays, room
from tests.harness.nats import assert_stream_equals_feed
from tests.harness.playing import caught_up, finish, next_turn
from tests.harness.servers import launched_servers
from tests.harness.stack import PARLOUR, Stack, environment
from tests.harness.waiting import until
from tests.releases import RELEASES, SECRET

pytestmark = [pytest.mark.installs, pytest.mark.timeout(600)]

ANALYST_TOKEN = "the-analyst-token"


@pytest.fixture(scope="module")
def release():
    return install(RELEASES[-1].commit)


class Deployment:
    """Single processes of either version, each service under its own confined login, as compose runs them."""

    def __init__(self, commands, servers, logs, cleanup):
        self.servers, self.logs, self.gateways = servers, logs, {}
        self._commands, self._cleanup, self._services = commands, cleanup, {}
        self._logins = DatabaseLogins(
            servers.database_url, {holder: secrets.token_hex(8) for holder in (ANALYST, *BUILT_IN)}
        )

    async def migrate(self, version):
        passwords = {variable_of(holder): password for holder, password in self._logins.passwords.items()}
        env = environment(self.servers.env | passwords)
        await asyncio.to_thread(subprocess.run, [*self._commands[version], "migrate"], env=env, check=True)

    async def start_gateway(self, version):
        port = free_port()
        settings = {"PORT": str(port), "SECRET": SECRET, "ANALYST_TOKEN": ANALYST_TOKEN, "RATE_LIMIT": "off"}
        self._start(version, "gateway", settings)
        self.gateways[version] = http_url(LOOPBACK, port)
        await self._settled()

    async def start_services(self, version):
        self._services[version] = [
            self._start(version, name, {"DATABASE_URL": self._logins.service_url(name)}) for name in BUILT_IN
        ]
        await self._settled()

    async def stop_services(self, version):
        await asyncio.to_thread(stop_together, self._services.pop(version))

    def _start(self, version, name, settings):
        env = {
            f"PARLOUR_{key}": value for key, value in (settings | {"NATS_URL": self.servers.nats_url}).items()
        }
        child = Child(
            name,
            [*self._commands[version], "serve", name],
            environment(env),
            self.logs / f"{version}-{name}.log",
        )
        child.start()
        self._cleanup.callback(stop_together, [child])
        return child

    async def _settled(self):
        """Wait until every gateway hears every replica."""

        async def is_settled():
            for children in self._services.values():
                for child in children:
                    child.require_alive()
            replicas = dict.fromkeys(BUILT_IN, len(self._services))
            return not await asyncio.to_thread(readiness.awaited, self.gateways.values(), replicas)

        await until(is_settled, timeout=60)


@pytest.fixture
def deployment(release, tmp_path):
    with launched_servers(tmp_path / "servers") as servers, ExitStack() as cleanup:
        yield Deployment({"released": release.parlour, "new": PARLOUR}, servers, tmp_path / "logs", cleanup)


async def begin_games(ada, grace):
    """One of each kind, a few moves in.

    Jackaroo's is a quick match, and the boards game has its own board.
    """
    mines = await ada.create("minesweeper", coop=True)
    await grace.act(mines, {"type": "JOIN"})
    for player in (ada, grace):
        race = (await player.post("/api/v1/games/jackaroo/match", {"turnSeconds": 0})).ok()
    trading = await ada.create("boards", boardId=await plays.board(ada), maxRounds=6, turnSeconds=0)
    for player, command in ((grace, "JOIN"), (grace, "READY"), (ada, "START")):
        await player.act(trading, {"type": command})
    for game in (race, trading) * 3:
        player, snapshot = await next_turn(game, [ada, grace])
        await player.act(game, snapshot["legal"][0])
    return [mines, race, trading]


async def finish_watched(game, ada, grace):
    """A subscriber must be shown every event once. `Client.act` fails the test if any command is refused."""
    socket = await grace.socket()
    start = await socket.subscribe(game)
    end = await finish(game, [ada, grace])
    await socket.reaches(end)
    await socket.close()
    assert end["result"]["reason"] != "abandoned"
    assert socket.event_versions(game)[: end["version"] - start["version"]] == [
        *range(start["version"] + 1, end["version"] + 1)
    ]


async def resume_from_each_version(ada, grace):
    """Many of them are in the middle of a command."""
    _, race, _ = await begin_games(ada, grace)
    socket = await grace.watch(race)
    latest, events = await grace.read(race), (await grace.events(race))["events"]
    for after in range(latest["version"]):
        answer = await socket.ask("SUBSCRIBE", race, after=after)
        assert (answer["snapshot"], answer["events"]) == (latest, events[after:])
    await socket.close()


async def watch_with_the_client(visitor, ada, grace):
    """As a spectator, for whom nothing is rendered until they ask."""
    _, race, _ = await begin_games(ada, grace)
    async with (
        Client(visitor.url, (await visitor.guest()).token) as client,
        client.socket() as socket,
        socket.watch("jackaroo", race["id"]) as updates,
    ):
        await anext(updates)
        player, snapshot = await next_turn(race, [ada, grace])
        moved = await player.act(race, snapshot["legal"][0])
        assert (await anext(updates)).snapshot.version == moved["version"]


async def use_everything(visitor, ada, grace):
    await watch_with_the_client(visitor, ada, grace)
    await asyncio.gather(*(finish_watched(game, ada, grace) for game in await begin_games(ada, grace)))
    await plays.classic_session(visitor, secrets.token_hex(8))
    await room.play_turns(await room.started(visitor, visitor), 3)
    for kind in BUILT_IN:
        assert (await ada.games(kind, mine="true"))["games"]
        (await ada.get(f"/api/v1/stats/{kind}/wins")).ok()
    assert (await ada.get("/api/v1/players/me/record")).ok()["missing"] == []


async def test_every_pairing_of_gateway_and_service_plays_through_an_upgrade_and_back(deployment, connect):
    await deployment.migrate("released")
    await deployment.start_services("released")
    await deployment.start_gateway("released")
    visitor = connect(deployment.gateways["released"])
    ada, grace = await visitor.guest(name="Ada"), await visitor.guest(name="Grace")

    async def during(change):
        """Games that were begun before a change are finished while it happens, or just after."""
        games = await begin_games(ada, grace)
        await asyncio.gather(change, *(finish_watched(game, ada, grace) for game in games))

    async def through_each_gateway():
        for url in deployment.gateways.values():
            await use_everything(visitor.at(url), ada.at(url), grace.at(url))
        await resume_from_each_version(ada, grace)

    await during(deployment.migrate("new"))
    await deployment.start_gateway("new")
    grace = grace.at(deployment.gateways["new"])
    await through_each_gateway()
    begun_by_the_release = await begin_games(ada, grace)

    await during(deployment.start_services("new"))
    await through_each_gateway()

    await during(deployment.stop_services("released"))
    await through_each_gateway()
    await asyncio.gather(*(finish_watched(game, ada, grace) for game in begun_by_the_release))
    begun_by_the_new = await begin_games(ada, grace)

    await deployment.migrate("released")
    await deployment.start_services("released")
    await during(deployment.stop_services("new"))
    await asyncio.gather(*(finish_watched(game, ada, grace) for game in begun_by_the_new))

    analyst = visitor.holding(ANALYST_TOKEN)
    for kind in BUILT_IN:
        await caught_up(analyst, kind)
        await assert_stream_equals_feed(deployment.servers.nats_url, analyst, kind)
        lines = (await analyst.get(f"/api/v1/events/{kind}")).text.split("\n")
        assert [verdict for verdict in verify_all(lines) if not verdict.verified] == []
    record = (await ada.get("/api/v1/players/me/record")).ok()["games"]
    assert record["jackaroo"]["played"] == record["boards"]["played"] == 12
    logs = {file.name: file.read_text() for file in deployment.logs.iterdir()}
    assert len(logs) == 2 * (len(BUILT_IN) + 1)
    assert [name for name, text in logs.items() if '"level": "error"' in text] == []


def test_the_released_bot_and_command_work_against_the_new_server(release, tmp_path):
    def run(*command):
        env = environment({"PARLOUR_DATA": str(stack.data)})
        done = subprocess.run(
            [*map(str, command)], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=90
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def parlour(words):
        return run(*release.parlour, *words.split())

    with Stack(tmp_path / "data", env={"PARLOUR_RATE_LIMIT": "off"}) as stack:
        game = run(release.python, release.source / "examples/bot.py", stack.url).split()[1].rstrip(":")
        assert json.loads(parlour("status --json"))["url"] == stack.url
        assert parlour("token admin").strip() == stack.admin_token
        assert "up to date" in parlour("migrate")
        assert json.loads(parlour("bench --players 6 --seconds 1 --json"))["total"]["errors"] == {}
        (tmp_path / "board.csv").write_bytes(RELEASES[-1].read("board.csv"))
        for words in ("import board.csv", "list", "show 1", "validate 1", "analyse 1", "export 1"):
            assert parlour(f"boards {words}")
        assert json.loads(parlour(f"replay jackaroo {game} --json"))["status"] == "finished"
        assert parlour(f"verify jackaroo {game}").startswith("Verified")
        assert json.loads(parlour("events tail jackaroo --after 0 --limit 1"))["stream"] == game
        for kind in BUILT_IN:
            parlour(f"events export {kind} --output {kind}.parquet")
            parlour(f"verify --file {kind}.parquet")
            assert "imported 0 events" in parlour(f"events import {kind}.parquet")
        assert parlour("projections rebuild").count("Rebuilt") == len(BUILT_IN)

    with Stack(stack.data, command=release.parlour):
        assert parlour(f"verify jackaroo {game}").startswith("Verified")
