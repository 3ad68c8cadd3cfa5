import json
from contextlib import suppress
from random import Random

import pytest

from benchmarks.chaos.evidence import Acknowledged, Evidence
from benchmarks.chaos.plan import plan
from benchmarks.chaos.player_group import PlayerGroup
from benchmarks.chaos.room_player import next_step
from benchmarks.chaos.verdicts import judge
from parlour_client import JACKAROO
from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_protocol.errors import Refusal


def line(version, key, type="ChatSaid"):
    fields = {"position": version * 10, "service": "jackaroo", "stream": "ROOM", "version": version}
    fields |= {"type": type, "schema": 1, "at": "2026-01-01T00:00:00.000Z", "actor": None, "last": True}
    return json.dumps(fields | {"commandId": f"{key}.print", "data": {}}).encode()


SOUND = [line(1, "a"), line(2, "b")]


def evidence(lines=SOUND, **changes):
    sound = {
        "acknowledged": [Acknowledged("jackaroo", "ROOM", "a", 1)],
        "sockets": [("ROOM", [1, 2])],
        "converged": [("Ada", True)],
        "processes": [("gateway 7", True)],
        "log": {"jackaroo": lines},
        "jetstream": {"jackaroo": lines},
        "games": 1,
    }
    return Evidence(**sound | changes)


@pytest.mark.parametrize(
    ("found", "broken"),
    [
        (evidence(), []),
        (evidence(acknowledged=[Acknowledged("jackaroo", "ROOM", "lost", 3)]), ["Acknowledged"]),
        (evidence(acknowledged=[Acknowledged("jackaroo", "ROOM", "a", 2)]), ["Acknowledged"]),
        (evidence([*SOUND, line(3, "a")]), ["Acknowledged", "No key"]),
        (evidence([*SOUND, line(3, "b")]), ["No key"]),
        (evidence([*SOUND, line(4, "c")]), ["Versions"]),
        (evidence(sockets=[("ROOM", [2, 1])]), ["Updates"]),
        (evidence(sockets=[("ROOM", [2, 2])]), ["Updates"]),
        (evidence(converged=[("Ada", False)]), ["Every subscriber"]),
        (evidence([*SOUND, line(3, "c", "BotSteppedIn")]), ["No seat"]),
        (evidence([*SOUND, line(3, "c", "SeatGivenUp")]), ["No seat"]),
        (evidence(jetstream={"jackaroo": SOUND[:1]}), ["JetStream"]),
        (evidence(jetstream={"jackaroo": [*SOUND, SOUND[1]]}), ["JetStream"]),
        (evidence(jetstream={"jackaroo": SOUND[::-1]}), ["JetStream"]),
        (evidence(processes=[("gateway 7", False)]), ["No process"]),
        (evidence(errors=["Out of time."]), ["Every game"]),
    ],
)
def test_a_breach_fails_its_own_check_and_no_other(found, broken):
    failed = [verdict.guarantee for verdict in judge(found) if not verdict.holds]

    assert len(failed) == len(broken), failed
    assert all(map(str.startswith, failed, broken)), failed


def test_a_run_in_which_nothing_happened_passes_no_check():
    assert not any(verdict.holds for verdict in judge(Evidence()))


def test_a_plan_has_the_faults_asked_for_and_times_only_one_replica_of_a_service():
    rounds = plan(100, seed=7)

    assert rounds == plan(100, seed=7) != plan(100, seed=8)
    assert sum(len(each.faults) for each in rounds) == 100
    for timed in (each.faults for each in rounds if each.is_timed):
        assert len({fault.process for fault in timed}) == len(timed)


def test_a_stall_runs_from_the_fault_to_the_next_move_however_late():
    player_group = PlayerGroup(None, JACKAROO, Random(0))
    player_group.moved_at = [0, 11, 12, 19, 40]

    assert player_group.stall(since=10, until=12) == 1
    assert player_group.stall(since=10, until=16) == 7


@pytest.mark.parametrize("seed", range(3))
def test_the_room_player_finds_its_way_through_every_turn(seed):
    """If it did not, its own fault would pass for a seat that the server gave to a bot."""
    game, random = InMemoryGame(Jackaroo(), seed).create("ada"), Random(seed)
    game.join("bob")
    guesses = 0
    while not game.match.ending:
        seat = game.state.turn.seat
        view = game.snapshot(seat)["view"]
        guesses = 0 if view["phase"] == "RESOLVING_MOVE" else guesses + 1
        assert guesses < 200, view
        with suppress(Refusal):
            game.command(("ada", "bob")[seat], **next_step(view, random))
