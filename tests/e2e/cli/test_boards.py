import json
import re
import shlex
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.harness.cli import fetch, parlour
from tests.harness.stack import environment

SEEDED = """\
Processing board: {name} (id={id})

✓ Board initialization complete!
  Total board size: 10x10 = 100 positions
  Created/existing positions: 4

  Special positions:
    Position   0 (start        ): Start
    Position   9 (prison       ): Prison/Visiting
    Position  19 (vacation     ): Vacation
    Position  29 (go_to_prison ): Go to Prison
"""


@pytest.fixture
def boards(stack):
    return lambda *arguments, **env: parlour("boards", *arguments, "--data", stack.data, env=env)


@pytest.fixture
def create(stack):
    """Makes a guest's board, so that only the admin token lets a command change it."""
    token = json.loads(fetch(f"{stack.url}/api/v1/guests", {}))["token"]
    return lambda **body: json.loads(fetch(f"{stack.url}/api/v1/boards", body, token))["board"]["id"]


def test_seed_prints_the_same_in_any_terminal(boards, create):
    name = "[bold]Łódź[/] :smile: " + "long " * 30 + "name"
    board = create(name=name, size=10)

    seeded = boards("seed", "--board-id", board, COLUMNS="20", PYTHONIOENCODING="ascii", FORCE_COLOR="1")

    assert (seeded.returncode, seeded.stdout, seeded.stderr) == (0, SEEDED.format(name=name, id=board), "")


def test_the_old_script_seeds_too_and_force_clears_the_board(stack, create):
    board = create(name="Harbour Town", template="classic")
    script = [Path(sys.executable).with_name("brokeio_seed_board"), f"--board-id={board}"]
    env = environment({"PARLOUR_URL": stack.url, "PARLOUR_TOKEN": stack.admin_token})

    assert b"Created/existing positions: 40\n" in subprocess.check_output(script, env=env)
    forced = subprocess.check_output([*script, "--force"], env=env)
    assert forced.decode() == SEEDED.format(name="Harbour Town", id=board)


def test_list_and_show_let_no_title_drive_the_terminal(boards, create):
    board = create(name="Red\x1b[31m [/x]", template="classic")

    listed, shown = boards("list").stdout, boards("show", board).stdout

    assert listed.splitlines()[1].split() == [str(board), "10", "40", "classic", "Red\\x1b[31m", "[/x]"]
    assert ["1", "city", "Net", "Lane", "Brown", "60"] in [line.split() for line in shown.splitlines()]
    assert "\x1b" not in shown


def test_validate_fails_only_for_an_unplayable_board(boards, create):
    gappy = boards("validate", create(name="Gappy", size=10))
    whole = boards("validate", create(template="quick"), "--json")

    assert gappy.returncode == 1
    assert "positions 1 to 8" in gappy.stdout
    assert (whole.returncode, json.loads(whole.stdout)) == (0, {"playable": True, "problems": []})


def test_analyse_shows_each_squares_share(boards, create):
    lines = boards("analyse", create(template="classic")).stdout.splitlines()

    assert ["24", "3.1858", "Customs", "Quay"] in [line.split() for line in lines]


def test_an_unclear_file_is_asked_about_and_tried_with_the_mapping_offered(boards, tmp_path):
    (file := tmp_path / "port.csv").write_text("name,prix de vente\nNet Lane,70\n")

    asked = boards("import", file)
    flags = shlex.split(re.search("--map .*(?= on the command line)", asked.stderr)[0])
    tried = boards("import", file, "--dry-run", *flags)

    assert (asked.returncode, flags, tried.returncode) == (1, ["--map", "price:prix de vente"], 0)
    assert re.search(r"2 +prix de vente +price +mapped +70", tried.stdout)
    assert re.search(r"Net Lane +70 +7 35 .* group", tried.stdout)


def test_an_exported_file_imports_again(boards, create, tmp_path):
    board, file = create(template="quick"), tmp_path / "board.csv"

    assert boards("export", board, "-o", file).returncode == 0
    [again] = json.loads(boards("import", file, "--json").stdout)["boards"]

    assert file.read_text().startswith("position,")
    assert list(tmp_path.iterdir()) == [file]
    assert json.loads(boards("export", again["board"]["id"]).stdout)["name"] == "Fishing Village"


def test_the_local_admin_token_is_not_sent_to_another_url(boards):
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.headers["Authorization"])
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        server.timeout = 30
        (serving := threading.Thread(target=server.handle_request)).start()
        refused = boards("list", "--url", f"http://127.0.0.1:{server.server_port}")
        serving.join()

    assert heard == [None]
    assert "not as Parlour does" in refused.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("seed --board-id 999999", "There is no board 999999"),
        ("seed --board-id 1 --token wrong", "not one that this server issued"),
        ("list --url nonsense", "http:// or https://"),
        ("import no-such-file", "No such file"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(boards, arguments, cause):
    refused = boards(*arguments.split())

    assert (refused.returncode != 0, refused.stdout) == (True, "")
    assert cause in refused.stderr
    assert "Traceback" not in refused.stderr
