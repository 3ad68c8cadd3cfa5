import json
import re
import subprocess

from tests.harness import ROOT

MANUAL = (ROOT / "docs/reference/api.md").read_text()


def test_the_shell_example_opens_a_cell(stack):
    script = re.search(r"```sh\n(.*?)```", MANUAL, re.DOTALL)[1].replace("localhost:8080", stack.url)
    cells = json.loads(subprocess.check_output(["bash", "-eo", "pipefail", "-c", script]))
    assert len(cells) == 9
    assert cells[4][4] == "0"
