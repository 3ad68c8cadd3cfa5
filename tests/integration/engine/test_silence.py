"""What a gateway says of a service that gives no answer."""

import pytest

from parlour_gateway.messaging.replicas import ReplicaRegistry
from parlour_gateway.messaging.rpc_client import RpcClient
from parlour_process.tasks import Tasks
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal
from tests.harness.waiting import until


async def test_a_slow_service_is_called_busy_and_a_stopped_one_absent(replicas, one):
    registry, tasks = ReplicaRegistry(replicas.nats, [replicas.schema]), Tasks()
    client = RpcClient(replicas.nats, registry, tasks, max_pending=1)
    await registry.start()
    await client.start()

    async def is_heard():
        return (await registry.probe())[replicas.schema]

    async def read():
        await client.call(replicas.schema, rpc.Read("uncached", "ann", None), timeouts=[0.3])

    await until(is_heard)
    async with replicas.database.transaction():
        await replicas.database.execute("LOCK events")
        with pytest.raises(Refusal, match="is running, but is too busy"):
            await read()

    await replicas.stop_replicas()
    with pytest.raises(Refusal, match="does not answer"):
        await read()
    await tasks.finish()
