"""Reading a stack's metrics as Prometheus would."""

import json
import subprocess

from prometheus_client.parser import text_string_to_metric_families

from tests.harness.stack import PARLOUR, environment
from tests.harness.waiting import until


class Scraper:
    def __init__(self, stack, connect):
        command = [*PARLOUR, "status", "--json", f"--data={stack.data}"]
        listed = json.loads(subprocess.check_output(command, env=environment()))["processes"]
        self.processes = [each for each in listed if each["name"] not in ("postgres", "nats")]
        self._connect = connect

    async def samples(self, process):
        return [sample for family in await self._families(process) for sample in family.samples]

    async def declared(self):
        """The type of each of Parlour's metrics, for each kind of process."""
        return {
            process["name"]: {
                family.name: family.type
                for family in await self._families(process)
                if family.name.startswith("parlour_")
            }
            for process in self.processes
        }

    async def total(self, name, metric, **labels):
        """Over all the processes of one name."""
        found = [s for each in self.processes if each["name"] == name for s in await self.samples(each)]
        return sum(
            s.value for s in found if s.name == f"parlour_{metric}" and labels.items() <= s.labels.items()
        )

    async def shows(self, name, metric, wanted, **labels):
        async def is_as_wanted():
            return wanted(await self.total(name, metric, **labels))

        is_as_wanted.__qualname__ = f"{name}'s {metric}"
        await until(is_as_wanted, timeout=30)

    async def _families(self, process):
        answer = await self._connect(process["metricsUrl"]).get("")
        assert answer.status == 200
        return text_string_to_metric_families(answer.text)
