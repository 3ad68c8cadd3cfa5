"""What each release offered to programs is still offered. If one of these fails, change the code."""

import copy
import json

import pytest

from parlour_boards import files
from parlour_cli.exports import read_lines
from parlour_gateway.specs import asyncapi, openapi
from tests.harness import BUILT_IN
from tests.harness.documents import built_in_site
from tests.harness.logs import known_part
from tests.releases import RELEASES
from tests.releases.compatibility import breaks, newly_required_in_requests
from tests.releases.surface import surface


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param


def test_python_names_commands_flags_and_variables_are_kept(release):
    offered = release.json("surface")
    assert "parlour_engine.core.rules.Rules" in offered["python"]
    assert "--resume" in offered["commands"]["parlour events export"]["parameters"]
    assert "PARLOUR_HOLD_SECONDS" in offered["variables"]["parameters"]

    assert list(breaks(offered, surface())) == []


def test_the_routes_and_their_schemas_are_kept_under_their_names(release):
    then, now = release.json("openapi"), openapi.document(built_in_site().api)

    assert [*breaks(then, now), *newly_required_in_requests(then, now)] == []


def test_the_socket_messages_and_event_subjects_are_kept(release):
    assert list(breaks(release.json("asyncapi"), asyncapi.document(built_in_site().api))) == []


@pytest.mark.parametrize("kind", BUILT_IN)
@pytest.mark.parametrize("extension", ["ndjson", "csv", "parquet"])
def test_an_export_in_any_format_gives_the_feeds_lines(release, kind, extension, tmp_path):
    (path := tmp_path / f"log.{extension}").write_bytes(release.read(f"{kind}.{extension}"))

    assert list(read_lines(path)) == release.read(f"{kind}.ndjson").splitlines()


@pytest.mark.parametrize("extension", ["json", "csv"])
def test_an_exported_board_imports_as_the_same_board(release, extension):
    exported = json.loads(release.read("board.json"))

    reading = files.read(release.read(f"board.{extension}"), None)

    [board] = reading.boards
    assert reading.warnings == []
    assert known_part(json.loads(files.write(board, "json")), exported) == exported


def function(**parameters):
    return {"f": {"parameters": {name: {"required": required} for name, required in parameters.items()}}}


@pytest.mark.parametrize(
    ("then", "now", "found"),
    [
        (function(a=True), function(a=False, b=False), []),
        ({"enum": [1], "description": "old"}, {"enum": [2, 1], "more": 1}, []),
        (function(a=True), {}, ["/f is gone"]),
        (function(a=False), function(a=True), ["/f/parameters/a/required was False, and is True"]),
        (function(a=True), function(a=True, b=True), ["/f/parameters/b is required"]),
        ({"properties": {"title": {}}}, {"properties": {}}, ["/properties/title is gone"]),
        ({"enum": [1, 2]}, {"enum": [1]}, ["/enum has lost 2"]),
        ({"abstract": []}, {"abstract": ["view"]}, ["/abstract has gained view"]),
        (
            {"parameters": []},
            {"parameters": [{"name": "q", "required": True}]},
            ["/parameters/q is required"],
        ),
    ],
)
def test_the_comparison_allows_additions_and_nothing_else(then, now, found):
    assert list(breaks(then, now)) == found


def test_the_comparison_finds_a_field_that_a_request_must_now_have():
    then = RELEASES[0].json("openapi")
    now = copy.deepcopy(then)
    now["components"]["schemas"]["GuestRequest"]["required"] = ["name"]

    assert list(newly_required_in_requests(then, now)) == ["GuestRequest requires name"]
