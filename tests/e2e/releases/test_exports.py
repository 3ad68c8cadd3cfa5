"""Logs that real stacks wrote. If one of these fails, change the code: deployments hold such logs."""

import json

import pytest

from tests.harness import BUILT_IN
from tests.harness.logs import RECORDINGS, known_part, recorded_lines, recorded_views


@pytest.mark.parametrize("recording", RECORDINGS)
async def test_recorded_logs_import_into_a_real_stack(recording, new_stack, connect):
    stack = new_stack()
    admin = connect(stack.url).holding(stack.admin_token)
    for kind in BUILT_IN:
        lines = recorded_lines(kind, recording)
        report = (await admin.post(f"/api/v1/events/{kind}", b"\n".join(lines))).ok()
        assert report == {"imported": len(lines), "skipped": 0, "unreadable": []}
        assert await admin.feed(kind, limit=len(lines)) == list(map(json.loads, lines))
    views = recorded_views(recording)
    for view in (view for view in views["games"] if view["seat"] is None):
        assert known_part(await admin.read(view, version=view["version"]), view) == view
    for view in views["boards"]:
        assert known_part((await admin.get(f"/api/v1/boards/{view['board']['id']}")).ok(), view) == view
