import re

import openapi_spec_validator
import pytest
from jsonschema_rs import meta

from parlour_gateway.http import app
from tests.harness import BUILT_IN
from tests.harness.documents import built_in_site, resolved, validator


def for_each_kind(routes):
    return {(method, path.replace("{kind}", kind)) for method, path in routes for kind in BUILT_IN}


def test_every_served_route_is_described_and_no_other(openapi, asyncapi):
    site = built_in_site()
    files = {("GET", path) for path in site.pages if path != "/"}
    served = {
        (route.method, route.resource.canonical)
        for route in app.build(None, site).router.routes()
        if route.method != "HEAD" and not route.resource.canonical.startswith("/static")
    }
    described = {(method.upper(), path) for path, item in openapi["paths"].items() for method in item}
    addresses = [channel["address"] for channel in asyncapi["channels"].values()]
    sockets = {("GET", address) for address in addresses if address.startswith("/")}
    assert for_each_kind(served - files) == for_each_kind(described | sockets)


def test_the_openapi_document_is_valid(openapi):
    openapi_spec_validator.OpenAPIV31SpecValidator(openapi).validate()


@pytest.mark.filterwarnings('ignore:Field name "schema":UserWarning')
def test_the_asyncapi_document_is_valid(asyncapi):
    from asyncapi3 import AsyncAPI3

    AsyncAPI3.model_validate(asyncapi)
    for schema in asyncapi["components"]["schemas"].values():
        meta.validate({"$schema": "http://json-schema.org/draft-07/schema#", **schema})
    for reference in re.findall(r"'\$ref': '([^']+)'", str(asyncapi)):
        assert resolved(asyncapi, {"$ref": reference})


def test_every_example_fits_its_schema(openapi):
    bodies = [
        media
        for item in openapi["paths"].values()
        for operation in item.values()
        for media in operation.get("requestBody", {}).get("content", {}).values()
        if "example" in media
    ]
    assert bodies
    for body in bodies:
        validator(openapi, body["schema"]).validate(body["example"])


@pytest.mark.parametrize(
    ("kind", "command", "fits"),
    [
        ("minesweeper", {"type": "REVEAL", "row": 0, "col": 0}, True),
        ("minesweeper", {"row": 0, "col": 0}, False),
        ("minesweeper", {"type": "ROLL"}, False),
        ("jackaroo", {"type": "BURN", "cardId": "c"}, True),
        ("jackaroo", {"type": "BURN", "card_id": "c"}, False),
        ("boards", {"type": "ROLL"}, True),
        ("boards", {"type": "BID", "position": 1}, False),
    ],
)
def test_each_kind_takes_its_own_commands(openapi, kind, command, fits):
    body = openapi["paths"][f"/api/v1/games/{kind}/{{id}}/commands"]["post"]["requestBody"]
    assert validator(openapi, body["content"]["application/json"]["schema"]).is_valid(command) == fits
