import os

import pytest

from parlour_cli.local import programs
from tests.harness.servers import launched_servers, query


@pytest.mark.skipif(not os.environ.get("CI"), reason="downloads both servers; set CI=true to run it")
def test_both_servers_are_fetched_and_run_on_a_bare_machine(bare_machine, tmp_path):
    with launched_servers(tmp_path) as servers:
        version = query(servers.database_url, "SHOW server_version")

    assert version.startswith(f"{programs.FETCHED_POSTGRES}.")
    assert (bare_machine / "nats-server/bin/nats-server").exists()
