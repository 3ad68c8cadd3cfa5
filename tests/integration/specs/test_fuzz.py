"""schemathesis against a stack of its own, as the admin deletes boards and an import blocks a service.

PARLOUR_FUZZ_EXAMPLES=200 goes deeper.
"""

import json
import os

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from parlour_gateway.specs import openapi
from tests.harness import BUILT_IN
from tests.harness.accounts import PASSWORD, new_login
from tests.harness.documents import built_in_site, served, validator
from tests.harness.room import IDLE_BOTS_MS
from tests.harness.stack import Stack

EXAMPLES = int(os.environ.get("PARLOUR_FUZZ_EXAMPLES", "8"))
JSON, NDJSON = "application/json", "application/x-ndjson"
CARD = {"text": "Rest", "action": {"type": "rest"}}
SESSION = "a-secret-of-your-own"
FINAL = [
    ("POST", "/api/v1/accounts"),
    *(("DELETE", f"/api/v1/{end}") for end in ("me", "sessions", "sessions/current")),
]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# Those that the admin's token or the backend's is good for come up again.
CALLS = [
    (role, method.upper(), path)
    for path, item in openapi.document(built_in_site().api)["paths"].items()
    for method, operation in item.items()
    for role in ("guest", "admin", "backend")
    if role == "guest" or {role: []} in operation["security"]
]


@schemathesis.serializer(NDJSON, "text/csv")
def as_text(_, value):
    return value if isinstance(value, bytes) else json.dumps(value).encode()


class Target:
    """A stack, its description, and real things for generated requests to be aimed at."""

    def __init__(self, stack, session):
        self.url, self.session = stack.url, session
        self.document = served(stack.url, "openapi")
        self.schema = schemathesis.openapi.from_dict(self.document)
        self.schema.config.generation.update(with_security_parameters=False)
        guest = session.post(f"{self.url}/api/v1/guests").json()
        self.player_id = guest["playerId"]
        tokens = {"guest": guest["token"], "admin": stack.admin_token, "backend": stack.backend_token}
        self.bearer = {role: {"Authorization": f"Bearer {token}"} for role, token in tokens.items()}

    def post(self, path, body=None, role="guest", method="POST"):
        response = self.session.request(method, self.url + path, json=body, headers=self.bearer[role])
        assert response.ok, response.text
        return response.content and response.json()

    def new_account(self):
        login = new_login()
        return login | self.session.post(f"{self.url}/api/v1/accounts", json=login).json()

    def caller(self, role, method, path):
        """The headers to send. A route that ends its caller's token gets a new caller each time."""
        if role != "guest" or (method, path) not in FINAL:
            return self.bearer[role]
        guest = self.post("/api/v1/guests") if path == "/api/v1/accounts" else self.new_account()
        return {"Authorization": f"Bearer {guest['token']}"}

    def moderated_parts(self, path):
        if "{player_id}" in path:
            player = self.new_account()["playerId"]
            if path.endswith("/erasure"):
                self.post(f"/api/v1/admin/players/{player}", role="admin", method="DELETE")
            return {"player_id": player}
        if "{report_id}" in path:
            return {"report_id": self.post("/api/v1/reports", self.own_example("/api/v1/reports"))["id"]}
        if "/boards/" in path:
            return {"id": self.new_board()}
        game = self.game("jackaroo")
        said = self.post(f"/api/v1/games/jackaroo/{game}/commands", {"type": "CHAT", "text": "Hello"})
        return {"kind": "jackaroo", "id": game, "version": said["version"]}

    def own_example(self, path):
        """What to put in an example in place of the things that it makes up."""
        if path == "/api/v1/accounts":
            return new_login()
        if path in ("/api/v1/sessions", "/api/v1/accounts/password"):
            return {"username": self.new_account()["username"], "password": PASSWORD}
        if path == "/api/v1/reports":
            return {"subject": {"type": "board", "board": self.new_board()}, "reason": "Rude"}
        return {}

    def new_board(self):
        return self.post("/api/v1/boards", {"template": "quick"})["board"]["id"]

    def game(self, kind):
        idle = {} if kind == "minesweeper" else {"botDelayMs": IDLE_BOTS_MS}
        game = self.post(f"/api/v1/games/{kind}", idle)["id"]
        for type in {"jackaroo": ["ADD_BOT"], "boards": ["ADD_BOT", "READY"]}.get(kind, ()):
            self.post(f"/api/v1/games/{kind}/{game}/commands", {"type": type})
        return game

    def real_parts(self, path):
        if path.startswith("/api/v1/admin/") and "{" in path:
            return self.moderated_parts(path)
        if path.startswith("/api/v1/boards/{id}"):
            board = self.new_board()
            at = f"/api/v1/boards/{board}"
            for part, body in (
                ("groups", {"name": "Spare", "color": "#000000"}),
                ("decks", {"cards": [CARD]}),
            ):
                self.post(f"{at}/{part}/spare", body, method="PUT")
            # A gap to be filled, which would keep the board from being played.
            if not path.endswith("/playtest"):
                self.post(f"{at}/positions/2", method="DELETE")
            return {
                "id": board,
                "tile_id": self.post(f"{at}/tiles", {"title": "Toll"})["id"],
                "city_id": self.post(f"{at}/cities", {"title": "Lisbon"})["id"],
                "position": 1,
                "name": "spare",
            }
        if "{id}" in path:
            return {"id": self.game(path.split("/")[4])}
        if "{public_id}" in path:
            return {"public_id": self.game("boards")}
        if path.endswith("/click"):
            self.post("/games/minesweeper/new", {"sessionId": SESSION})
        named = {"level": "beginner", "kind": "jackaroo", "service": "jackaroo", "board": "classic"}
        return named | {"player_id": self.player_id, "sessionId": SESSION, "template": "quick"}

    def sound_request(self, operation):
        """The document's own example, which must succeed, so that every route's answer is checked."""
        path, content = operation.path, operation.definition.raw.get("requestBody", {}).get("content", {})
        parts = self.real_parts(path)
        case = operation.Case(path_parameters={n: v for n, v in parts.items() if f"{{{n}}}" in path})
        if JSON in content:
            case.media_type, case.body = JSON, content[JSON].get("example")
            case.body = case.body and case.body | self.own_example(path)
            aim_body(case, parts)
        if path.endswith(("/import", "/import/preview")):
            board = self.real_parts("/api/v1/boards/{id}")["id"]
            case.body = self.post(f"/api/v1/boards/{board}/export", method="GET")
        elif path.endswith("/commands"):
            case.path_parameters["id"] = self.post(path.removesuffix("/{id}/commands"))["id"]
        return case


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    data = tmp_path_factory.mktemp("fuzzed") / "data"
    with Stack(data, env={"PARLOUR_RATE_LIMIT": "off"}) as stack, requests.Session() as session:
        yield Target(stack, session)


@pytest.mark.parametrize(("role", "method", "path"), CALLS)
def test_no_request_gets_a_500_or_an_answer_outside_the_document(target, role, method, path):
    operation = target.schema[path][method]

    def send(case):
        # A followed feed never ends.
        (case.query or {}).pop("follow", None)
        # The HTTP parser itself refuses a request line of over 8,190 bytes, in plain text.
        if len(str((case.query or {}).get("map")).encode()) > 1_500:
            del case.query["map"]
        headers = target.caller(role, method, path)
        response = case.call(target.url, session=target.session, headers=headers, timeout=30)
        if method == "POST" and path == "/api/v1/events/{service}" and role == "admin":
            for service in BUILT_IN:
                target.post(f"/api/v1/events/{service}", role=role)
        if response.headers.get("content-type") == [NDJSON]:
            described = operation.definition.raw["responses"]["200"]["content"][NDJSON]
            lines = validator(target.document, described["schema"])
            for line in response.content.splitlines()[:50]:
                lines.validate(json.loads(line))
        case.validate_response(response, checks=CHECKS)
        return response

    answer, security = send(target.sound_request(operation)), operation.definition.raw["security"]
    is_allowed = not security or {} in security or {role: []} in security
    assert answer.status_code in ((200, 201, 202, 204) if is_allowed else (403,)), answer.text
    if not is_allowed:
        # The token is refused before anything else is looked at.
        return
    real = target.real_parts(path)

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(
        st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in modes(operation))),
        st.integers(0, 3),
    )
    def fuzz(case, aim):
        if aim < 3:
            case.path_parameters = {name: real.get(name, made) for name, made in case.path_parameters.items()}
            aim_body(case, real)
        if aim < 2:
            # A made-up version or key is nearly always refused before the body is looked at.
            case.query.pop("expectedVersion", None)
            case.headers.pop("Idempotency-Key", None)
        send(case)

    fuzz()


def aim_body(case, real):
    if isinstance(case.body, dict):
        named = case.body.keys() & real.keys() & {"tile_id", "city_id", "sessionId"}
        case.body = case.body | {name: real[name] for name in named}


def modes(operation):
    has_input = any(operation.iter_parameters()) or len(operation.body)
    return [*GenerationMode] if has_input else [GenerationMode.POSITIVE]
