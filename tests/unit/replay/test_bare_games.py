"""Verifying a game that has no `recover` and no `audit`."""

from typing import Annotated, Literal

import pytest
from msgspec.structs import replace
from pydantic import Field, TypeAdapter

from parlour_engine.core.verifying.verifier import Verifier
from parlour_engine.testing import InMemoryGame
from parlour_protocol.games import Command, SeatCommand
from tests.harness.games.race import Added, Race


class Say(Command):
    type: Literal["SAY"] = "SAY"
    words: str


class Dice(Race):
    """The amount is multiplied by a die."""

    def decide(self, state, seat, command, context):
        [added] = super().decide(state, seat, command, context)
        return [Added(added.amount * (100 + context.chance(f"die/{state.total}").below(6)))]


class AnyAmount(Race):
    """`legal` lists only one of the amounts that may be added."""

    def legal(self, state, seat):
        return super().legal(state, seat)[:1]


class Words(Race):
    """The command's text is not in its event, so nothing can recover it."""

    commands = TypeAdapter(Annotated[Say | SeatCommand, Field(discriminator="type")])

    def decide(self, state, seat, command, context):
        return [Added(len(command.words))]

    def legal(self, state, seat):
        return []


class RecoveredWords(Words):
    def recover(self, state, seat, events):
        return [Say(words="x" * min(events[0].amount, 50))]


def fault_of(rules, command, forge=lambda record: record):
    game = InMemoryGame(rules).create("ann")
    game.join("bob")
    before = game.match
    game.command("ann", **command)
    return Verifier(rules, before.id).check(before, [*map(forge, game.records[before.version :])])


def adding(amount):
    return lambda record: replace(record, event=Added(amount))


ADD, SAY = {"type": "ADD", "amount": 3}, {"type": "SAY", "words": "hello"}


@pytest.mark.parametrize(
    ("rules", "command"), [(Race(), ADD), (Dice(), ADD), (AnyAmount(), ADD), (RecoveredWords(), SAY)]
)
def test_an_honest_command_verifies(rules, command):
    assert fault_of(rules, command) is None


@pytest.mark.parametrize(
    ("rules", "command", "forge", "reason"),
    [
        (Race(), ADD, adding(4), "data.amount is 4"),
        (Dice(), ADD, adding(999), "data.amount is 999"),
        (Race(), ADD, lambda record: replace(record, actor="bob"), "nothing that could have been done"),
        (Race(), ADD, lambda record: replace(record, actor=None), "nothing that could have been done"),
        (RecoveredWords(), SAY, adding(51), "data.amount is 51"),
    ],
)
def test_a_forged_command_fails(rules, command, forge, reason):
    fault = fault_of(rules, command, forge)
    assert (fault.certain, fault.reason[: len(reason)]) == (True, reason)


def test_a_command_that_cannot_be_recovered_is_neither_verified_nor_failed():
    fault = fault_of(Words(), SAY)
    assert not fault.certain
    assert "`recover`" in fault.reason
