"""A fault in a game's rules fails one command, stores nothing, and is logged with its place."""

import traceback

import pytest
from structlog.testing import capture_logs

from parlour_engine.core.events import Event
from parlour_protocol.errors import Refusal
from tests.harness.games.race import Added, Race, begin


class Stray(Event, frozen=True):
    pass


class Faulty(Race):
    """Adding 2 goes wrong in the given way."""

    def __init__(self, fault):
        self.fault = fault

    def decide(self, state, seat, command, context):
        outcomes = {"undeclared": [Added(1), Stray()], "mistyped": [Added("2")], "none": None}
        if command.amount == 2 and self.fault in outcomes:
            return outcomes[self.fault]
        self.fail("decide", command.amount == 2)
        return super().decide(state, seat, command, context)

    def evolve(self, state, event, at):
        self.fail("evolve", event == Added(2))
        return super().evolve(state, event, at)

    def view(self, state, seat, scene):
        self.fail("view", state.total == 2)
        return super().view(state, seat, scene)

    def waits(self, state):
        self.fail("waits", state.total == 2)
        return super().waits(state)

    def fail(self, method, is_due):
        if is_due and self.fault == method:
            raise ZeroDivisionError


def with_traceback(_logger, _method, line):
    return line | {"exception": traceback.format_exc()}


@pytest.mark.parametrize(
    ("fault", "where"),
    [
        *((method, f", in {method}\n") for method in ("decide", "evolve", "view", "waits")),
        ("undeclared", "test_faulty_rules.Stray is not among the rules' declared events"),
        ("mistyped", "race.Added does not fit its own fields"),
        ("none", "Faulty must return a list of events, not NoneType"),
    ],
)
async def test_a_fault_in_the_rules_fails_one_command(replicas, fault, where):
    replica = await replicas.start(Faulty(fault))
    game = await begin(replica)
    before = await replicas.types(game)

    with capture_logs([with_traceback]) as logs, pytest.raises(Refusal) as refused:
        await replica.act(game, "ann", "ADD", amount=2)

    assert (refused.value.code, await replicas.types(game)) == ("INTERNAL_ERROR", before)
    [logged] = (line for line in logs if line["log_level"] == "error")
    assert logged["game"] == game
    assert where in logged["exception"]
    assert (await replica.act(game, "ann", "ADD", amount=3))["view"]["total"] == 3
