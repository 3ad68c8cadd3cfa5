"""The fault plan: which faults are injected, and in what order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from benchmarks import BUILT_IN

# Longer than the target for a frozen replica, so that resuming it cannot be what meets the target.
TIMED_SECONDS = 6.0
_STORM_FAULTS = 12
_STORMS_IN_A_ROW = 3


class FaultKind(StrEnum):
    KILL_REPLICA = "replica killed"
    FREEZE_REPLICA = "replica frozen"
    KILL_GATEWAY = "gateway killed"
    KILL_NATS = "NATS killed"
    KILL_POSTGRES = "Postgres killed"
    SILENCE_NATS = "NATS silent"
    SILENCE_POSTGRES = "Postgres silent"
    READ_ONLY = "Postgres read-only"
    FILL_LOGS = "logs unwritable"
    STEP_CLOCK = "clock stepped"
    LOSE_NATS_SERVER = "NATS server lost"
    PROMOTE_STANDBY = "standby promoted"


_OF_REPLICAS = (FaultKind.KILL_REPLICA, FaultKind.FREEZE_REPLICA)


@dataclass(frozen=True)
class Fault:
    """One fault to inject.

    `which` chooses among the processes of that name. It follows `pause`, and may last `seconds`.
    """

    kind: FaultKind
    process: str
    which: int
    pause: float
    seconds: float


@dataclass(frozen=True)
class Round:
    is_timed: bool
    faults: tuple[Fault, ...]


def plan(faults: int, seed: int) -> list[Round]:
    rounds, endless = [], _rounds(Random(seed))
    while faults > 0:
        whole = next(endless)
        rounds.append(replace(whole, faults=whole.faults[:faults]))
        faults -= len(whole.faults)
    return rounds


def _rounds(random: Random) -> Iterator[Round]:
    yield _timed(random, list(_OF_REPLICAS))
    others = [kind for kind in FaultKind if kind not in _OF_REPLICAS]
    yield _storm(random, random.sample(others, len(others)))
    while True:
        yield _timed(random, random.choices(_OF_REPLICAS, k=len(BUILT_IN)))
        for _ in range(_STORMS_IN_A_ROW):
            yield _storm(random, random.choices(list(FaultKind), k=_STORM_FAULTS))


def _timed(random: Random, kinds: list[FaultKind]) -> Round:
    injected = zip(kinds, random.sample(BUILT_IN, len(kinds)), strict=True)
    return Round(True, tuple(Fault(*each, random.randrange(2), 0, TIMED_SECONDS) for each in injected))


def _storm(random: Random, kinds: list[FaultKind]) -> Round:
    def fault(kind: FaultKind) -> Fault:
        return Fault(
            kind, random.choice(BUILT_IN), random.randrange(6), random.uniform(0, 0.7), random.uniform(0.5, 5)
        )

    return Round(False, tuple(map(fault, kinds)))
