import json
import re
import subprocess
from pathlib import Path

from parlour_protocol.errors import Code

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
ROOM_CODES = {Code.ROOM_NOT_FOUND, Code.NOT_IN_ROOM, Code.SESSION_EXPIRED}


def test_the_shell_example_opens_a_cell(stack):
    script = re.search(r"```sh\n(.*?)```", MANUAL, re.DOTALL)[1].replace("localhost:8080", stack.url)
    cells = json.loads(subprocess.check_output(["bash", "-eo", "pipefail", "-c", script]))
    assert len(cells) == 9
    assert cells[4][4] == "0"


def test_every_error_code_is_listed_under_its_status():
    rows = dict(re.findall(r"^\| (\d{3}) \| (.*) \|$", MANUAL, re.MULTILINE))
    listed = {(int(status), code) for status, row in rows.items() for code in re.findall(r"`([A-Z_]+)`", row)}
    assert listed == {(code.status, code.value) for code in set(Code) - ROOM_CODES}
