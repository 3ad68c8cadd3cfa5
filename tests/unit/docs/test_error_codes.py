import re

from parlour_protocol.errors import Code
from tests.harness import ROOT

MANUAL = (ROOT / "docs/reference/api.md").read_text()
ROOM_CODES = {Code.ROOM_NOT_FOUND, Code.NOT_IN_ROOM, Code.SESSION_EXPIRED}


def test_every_error_code_is_listed_under_its_status():
    rows = dict(re.findall(r"^\| (\d{3}) \| (.*) \|$", MANUAL, re.MULTILINE))
    listed = {(int(status), code) for status, row in rows.items() for code in re.findall(r"`([A-Z_]+)`", row)}
    assert listed == {(code.status, code.value) for code in set(Code) - ROOM_CODES}
