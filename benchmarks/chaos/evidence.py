"""What the clients were told, and what the servers hold afterwards."""

from collections import Counter
from dataclasses import dataclass, field

from benchmarks.chaos.plan import FaultKind


@dataclass(frozen=True)
class Acknowledged:
    """A command that the server acknowledged. `key` is as the log stores it."""

    service: str
    game: str
    key: str
    version: int


@dataclass
class Evidence:
    acknowledged: list[Acknowledged] = field(default_factory=list)
    # Each socket's game, and the versions that it was shown, in order.
    sockets: list[tuple[str, list[int]]] = field(default_factory=list)
    # Each subscriber, and whether it came to hold its game's last state.
    converged: list[tuple[str, bool]] = field(default_factory=list)
    # Each process, and whether it ran for as long as it was let.
    processes: list[tuple[str, bool]] = field(default_factory=list)
    # Each service's feed lines.
    log: dict[str, list[bytes]] = field(default_factory=dict)
    jetstream: dict[str, list[bytes]] = field(default_factory=dict)
    # Whatever cut a game or the run short.
    errors: list[str] = field(default_factory=list)
    games: int = 0
    room_reconnections: int = 0
    faults: Counter[FaultKind] = field(default_factory=Counter)
    stalls: list[tuple[FaultKind, float]] = field(default_factory=list)
