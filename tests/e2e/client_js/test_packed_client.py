import json
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.harness import ROOT
from tests.harness.faults import frozen
from tests.harness.manual import examples, read_page
from tests.harness.restoring import lose_last_move, replace_last_move
from tests.harness.stack import Stack, environment

TSC = ROOT / "node_modules/.bin/tsc"


@pytest.fixture(scope="module")
def gateways(project, tmp_path_factory):
    """Not the shared stack: a gateway is killed, and the log is changed."""
    data = tmp_path_factory.mktemp("stack") / "data"
    with Stack(data, scale={"gateway": 2}, env={"PARLOUR_RATE_LIMIT": "off"}) as own:
        yield own


def run(folder, *command, **env):
    return subprocess.run(
        command, cwd=folder, env=environment(env), capture_output=True, text=True, timeout=150
    )


def succeeds(folder, *command, **env):
    done = run(folder, *command, **env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def talking(project, *arguments):
    """Runs a program. Yields a function that sends it a line, if given one, and reads its next."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["node", *arguments], cwd=project, text=True, **pipes) as program:

        def reply(line=None):
            if line:
                print(line, file=program.stdin, flush=True)
            return json.loads(program.stdout.readline())

        try:
            yield reply
            program.stdin.close()
            # It ends by itself, so a closed socket leaves no timer behind.
            assert program.wait(15) == 0
        finally:
            program.kill()


def test_each_game_is_played_to_its_end_through_a_gateway_restart(project, gateways):
    with talking(project, "play.js", *gateways.gateway_urls) as reply:
        assert reply() == "midway"
        with frozen(gateways.process.pid):
            gateways.kill("gateway", 0)
            assert reply("down") == "moved"
        ends = reply()
    gateways.wait_ready()

    assert [*ends] == ["minesweeper", "jackaroo", "boards"]
    for end in ends.values():
        assert end["isOver"]
        assert end["versions"] == list(range(1, end["version"] + 1))
        assert end["resumedWithEvents"]


@pytest.mark.parametrize("restore", [lose_last_move, replace_last_move])
def test_a_restored_game_ends_its_watch_and_can_be_watched_anew(project, gateways, restore):
    with talking(project, "restored.js", gateways.url) as reply:
        game = reply()
        restore(gateways, game)
        assert reply() == {"code": "REWOUND", "version": game["version"] - (restore is lose_last_move)}


@pytest.mark.parametrize("file", ["requests.test.js", "sockets.test.js", "patches.test.js"])
def test_in_node(project, gateways, file):
    assert "# pass 0" not in succeeds(project, "node", "--test-reporter=tap", file, PARLOUR_URL=gateways.url)


def test_the_manuals_examples_run(project, gateways):
    scripts = examples(read_page("client-js"), "js")
    assert scripts
    for number, script in enumerate(scripts):
        (project / f"example{number}.js").write_text(script.replace("http://localhost:8080", gateways.url))
        assert succeeds(project, "node", f"example{number}.js")


def test_a_typescript_consumer_and_the_manuals_examples_type_check(project):
    """A line under `@ts-expect-error` fails this test if it does type-check."""
    page = read_page("client-js")
    for number, source in enumerate([*examples(page, "js"), *examples(page, "ts")]):
        (project / f"manual{number}.ts").write_text(source)

    options = [
        "--noEmit",
        "--strict",
        "--target",
        "es2022",
        "--module",
        "nodenext",
        "--skipLibCheck",
        "false",
    ]
    succeeds(project, TSC, *options, *project.glob("*.ts"))


def test_stale_types_fail_the_check(project, tmp_path):
    types = shutil.copytree(ROOT / "libs/client-js/types", tmp_path / "types")
    for name in ("schema.d.ts", "games.d.ts", "gone.d.ts"):
        with (types / name).open("a") as file:
            file.write("// An edit.\n")

    done = run(ROOT, "npm", "run", "-s", "generate", "--", "--check", types, PARLOUR_PYTHON=sys.executable)

    stale = [line.split()[0] for line in done.stderr.splitlines() if "is stale" in line]
    assert (done.returncode, stale) == (1, [f"{types}/{name}.d.ts" for name in ("schema", "games", "gone")])
