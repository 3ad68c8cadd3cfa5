"""The results feed, the client's backend group and the example, through a gateway."""

import json
import re
import secrets
import subprocess
import sys
from contextlib import aclosing

import pytest

from parlour_client import JACKAROO, Client, ParlourError
from parlour_protocol.jackaroo import JackarooOptions
from tests.harness import ROOT
from tests.harness.stack import environment
from tests.harness.waiting import until

FEED = "/api/v1/results/jackaroo"


async def test_a_backend_hears_of_its_match_and_an_erased_user_has_no_external_id(stack, visitor):
    ann, bob, metadata = secrets.token_hex(8), secrets.token_hex(8), {"round": 1, "note": 'é"\u2028\n'}
    async with Client(stack.url, stack.backend_token) as client:
        backend = client.backend
        users = [await backend.session(ann, "Ann"), await backend.session(bob, "Bob", expires_in=600)]
        seats = [user.player_id for user in users]

        async def resigned():
            game = await backend.match(JACKAROO, seats, JackarooOptions(turn_seconds=0), metadata=metadata)
            return await visitor.holding(users[0].token).act(game.model_dump(), {"type": "RESIGN"})

        async def line_of(game, **query):
            answer = await visitor.at(stack.gateway_urls[1]).holding(stack.admin_token).get(FEED, **query)
            [line] = [it for it in map(json.loads, answer.text.split("\n")[:-1]) if it["id"] == game["id"]]
            return line

        first = await resigned()
        line = await line_of(first)
        flags = {"bot": False, "left": False}
        assert line == {
            "position": line["position"],
            "kind": "jackaroo",
            "id": first["id"],
            "finishedAt": first["lastActivityAt"],
            "reason": "resigned",
            "seats": [
                {"seat": 0, "playerId": seats[0], "externalId": ann, "won": False, **flags},
                {"seat": 1, "playerId": seats[1], "externalId": bob, "won": True, **flags},
            ],
            "metadata": metadata,
        }

        second = await resigned()
        async with aclosing(backend.results(JACKAROO, after=line["position"], follow=True)) as results:

            async def next_of_ours():
                async for result in results:
                    if ann in [seat.external_id for seat in result.seats]:
                        return result.id
                return None

            assert await next_of_ours() == second["id"]
            third = await resigned()
            assert await next_of_ours() == third["id"]

        with pytest.raises(ParlourError, match="not in this log") as raised:
            await anext(backend.results(JACKAROO, after=2**61))
        assert (raised.value.status, raised.value.code) == (409, "POSITION_UNKNOWN")

    assert (await visitor.holding(users[0].token).request("DELETE", "/api/v1/me")).status == 202

    async def is_forgotten():
        return [it["externalId"] for it in (await line_of(second, after=line["position"]))["seats"]] == [
            None,
            bob,
        ]

    await until(is_forgotten)


async def test_it_is_closed_to_players_and_analysts_and_names_bad_input(stack, visitor, player, analyst):
    backend = visitor.holding(stack.backend_token)
    assert (await visitor.get(FEED)).refusal == (401, "UNAUTHORIZED")
    assert (await player.get(FEED)).refusal == (await analyst.get(FEED)).refusal == (403, "FORBIDDEN")
    assert (await backend.get(FEED, after=-1)).refusal == (400, "VALIDATION_ERROR")
    assert (await backend.get("/api/v1/results/chess")).status == 404


def test_the_example_runs_a_knockout(stack):
    command = [sys.executable, ROOT / "examples/knockout.py", stack.url]
    env = environment({"PARLOUR_BACKEND_TOKEN": stack.backend_token})
    printed = subprocess.check_output(command, env=env, text=True, timeout=150)
    *semis, final = re.findall(r"^(?:semi-)?final: (\w+) v (\w+): (\w+) wins$", printed, re.MULTILINE)
    assert sorted(semi[:2] for semi in semis) == [("Ada", "Grace"), ("Edsger", "Barbara")]
    assert {semi[2] for semi in semis} == set(final[:2])
    assert all(winner in pair for *pair, winner in (*semis, final))
    assert printed.endswith(f"{final[2]} is the champion.\n")
