import json
import subprocess

from tests.harness.manual import examples, read_page, shell_environment


def test_the_shell_example_opens_a_cell(stack):
    script = examples(read_page("api"), "sh")[0].replace("localhost:8080", stack.url)
    cells = json.loads(subprocess.check_output(["bash", "-eo", "pipefail", "-c", script]))
    assert len(cells) == 9
    assert cells[4][4] == "0"


def test_the_first_tutorial_plays_replays_and_verifies(stack):
    page = read_page("first-game")
    script = "".join(examples(page, "sh")).replace("http://127.0.0.1:8080", stack.url)
    script = script.replace(".venv/bin/", "")
    env = shell_environment({"PARLOUR_DATA": str(stack.data)})
    printed = subprocess.check_output(["bash", "-eo", "pipefail", "-c", script], env=env, text=True)
    assert printed.splitlines()[4][4] == "0"
    assert examples(page, "text")[1] in printed
    assert "version 3: playing" in printed
    assert "Verified minesweeper" in printed
