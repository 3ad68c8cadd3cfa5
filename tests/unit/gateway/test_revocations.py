import msgspec
import pytest

from parlour_gateway.access.revocations import Revocations
from parlour_gateway.messaging.replicas import ReplicaRegistry
from parlour_process.nats_connection import NatsConnection
from parlour_process.tasks import Tasks
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.standings import FOR_GOOD, MAX_SESSION_SECONDS, Standing, StandingsPage

DAY_MS = 24 * 3600 * 1000


class Changes(list):
    """Answers as the players service does, two standings to a page, and fails beyond revision `reachable`."""

    reachable = FOR_GOOD
    sent = 0

    async def call(self, _service, call, *_):
        if (after := call.params["after"]) >= self.reachable:
            raise Refusal(Code.UNAVAILABLE, "Down.")
        page = self[after : after + 2]
        self.sent += len(page)
        return rpc.Reply(
            1, msgspec.msgpack.encode(StandingsPage(dict(page), after + len(page), len(page) == 2))
        )


async def test_standings_are_fetched_once_and_held_only_while_they_matter():
    nats, changes = NatsConnection("nats://unused", "gateway"), Changes()
    replicas = ReplicaRegistry(nats, [])
    revocations, now = Revocations(nats, changes, replicas, Tasks()), replicas.clock.now()
    changes += [("signed out", Standing(ended_before=now + n)) for n in range(5)]
    changes += [
        ("upgraded", Standing(guest_tokens_ended=True)),
        ("suspended", Standing(banned_until=now + DAY_MS)),
        ("banned", Standing(banned_until=FOR_GOOD)),
        ("forgiven", Standing()),
    ]

    changes.reachable = 4
    await revocations._fetch()
    with pytest.raises(Refusal, match="UNAVAILABLE"):
        revocations.admit("banned", now)
    changes.reachable = FOR_GOOD
    for _ in range(3):
        await revocations._fetch()
    assert changes.sent == len(changes)
    assert revocations._standings.keys() == {"signed out", "upgraded", "suspended", "banned"}

    replicas.clock.offset += MAX_SESSION_SECONDS * 1000 + 2 * DAY_MS
    await revocations.prune()
    assert revocations._standings.keys() == {"upgraded", "banned"}
