"""The two documents as a gateway serves them, and checking values against their schemas."""

import json
from functools import cache
from urllib.request import urlopen

from jsonschema_rs import Draft7Validator, Draft202012Validator

from parlour_engine import plugins
from parlour_gateway.http.site import Site
from tests.harness import BUILT_IN


@cache
def served(url, name):
    with urlopen(f"{url}/{name}.json") as response:
        return json.load(response)


def resolved(document, node):
    while "$ref" in node:
        steps, node = node["$ref"].split("/")[1:], document
        for step in steps:
            node = node[step]
    return node


def validator(document, schema):
    dialect = Draft202012Validator if "openapi" in document else Draft7Validator
    return dialect({"allOf": [schema], "components": document["components"]})


def answer_validator(openapi, path):
    content = openapi["paths"][path]["get"]["responses"]["200"]["content"]
    return validator(openapi, content["application/json"]["schema"])


def frame_validator(asyncapi, address, action):
    """Passes a frame that is exactly one of the messages that the server may `send` or `receive` there."""
    [operation] = [
        operation
        for operation in asyncapi["operations"].values()
        if (resolved(asyncapi, operation["channel"])["address"], operation["action"]) == (address, action)
    ]
    return validator(asyncapi, {"oneOf": [resolved(asyncapi, m)["payload"] for m in operation["messages"]]})


def built_in_site():
    return Site({kind: plugins.load(kind) for kind in BUILT_IN})
