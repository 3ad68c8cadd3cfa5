import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from parlour_cli.local import orphans
from tests.harness import BUILT_IN
from tests.harness.cli import Player, parlour
from tests.harness.servers import launched_servers, query
from tests.harness.stack import Stack
from tests.harness.waiting import until_sync

ONE_GAME = ["minesweeper"]


def descendants(stack):
    return psutil.Process(stack.process.pid).children(recursive=True)


def alive(processes):
    return [process for process in processes if orphans.is_alive(process)]


def test_every_kind_of_process_is_restarted_and_the_game_goes_on(breakable_stack):
    stack = breakable_stack
    player = Player(stack.url)

    for col, name in enumerate(("gateway", *BUILT_IN, "nats", "postgres")):
        killed = stack.kill(name)
        stack.wait_ready()

        assert stack.pids(name) not in ([], [killed])
        assert player.send("FLAG", 0, col)["view"]["cells"][0].count("F") == col + 1


def test_postgres_is_restarted_although_a_backend_outlives_it(breakable_stack):
    stack = breakable_stack
    backend = psutil.Process(stack.pids("postgres")[0]).children()[0]
    backend.suspend()

    stack.kill("postgres")
    stack.wait_ready()

    assert not orphans.is_alive(backend)
    assert query(stack.database_url, "SELECT 1") == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_stop_signal_ends_everything_cleanly(new_stack, stop):
    stack = new_stack(games=ONE_GAME, port=0)
    started = descendants(stack)

    stack.process.send_signal(stop)

    assert stack.process.wait(40) == 0
    assert alive(started) == []
    assert f"ready at {stack.url}" in stack.logs()
    assert "database system is shut down" in stack.logs("postgres")
    assert parlour("token", "admin", "--data", stack.data).stdout.strip() == stack.admin_token


# Sends itself SIGTERM from a fork hook, where Python discards exceptions, once a marker file exists.
STOPPED_WHILE_FORKING = """
import os, signal
from parlour_cli.main import main

os.register_at_fork(after_in_parent=lambda: os.path.exists("armed") and signal.raise_signal(signal.SIGTERM))
main()
"""


@pytest.mark.parametrize("during", ["start", "restart"])
def test_a_stop_signal_that_comes_while_a_process_is_forked_is_not_lost(tmp_path, during):
    stack = Stack(tmp_path / "data", games=ONE_GAME, command=(sys.executable, "-c", STOPPED_WHILE_FORKING))
    try:
        if during == "start":
            (tmp_path / "armed").touch()
            stack.launch()
        else:
            gateway = psutil.Process(*stack.start().pids("gateway"))
            (tmp_path / "armed").touch()
            gateway.kill()

        assert stack.process.wait(60) == 0
        assert "Stopped." in stack.logs()
    finally:
        stack.stop()


def test_a_stop_during_the_first_start_leaves_a_folder_that_works(tmp_path):
    stack = Stack(tmp_path / "a folder's name", games=ONE_GAME)
    stack.launch()
    try:
        until_sync(lambda: [*stack.data.glob(".initdb-*/cluster"), *stack.data.glob("postgres")], 120)
    finally:
        assert stack.stop() == 0

    with stack:
        assert Player(stack.url).play_to_the_end() in ("WON", "LOST")


def test_games_tokens_and_urls_survive_a_kill_of_everything_and_a_reused_pid(breakable_stack):
    stack = breakable_stack
    player = Player(stack.url)
    player.send("REVEAL", 0, 0)
    before = (stack.database_url, stack.nats_url, stack.analyst_token, stack.admin_token)
    pid_file = stack.data / "postgres/postmaster.pid"

    stack.kill_everything()
    assert "is not running" in parlour("status", "--data", stack.data).stderr
    owner = {"user": pid_file.stat().st_uid} if os.geteuid() == 0 else {}
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **owner) as bystander:
        pid_file.write_text(f"{bystander.pid}\n" + pid_file.read_text().partition("\n")[2])
        stack.start()
        assert bystander.poll() is None

    assert player.stored()["view"]["cells"] == player.game["view"]["cells"]
    assert (stack.database_url, stack.nats_url, stack.analyst_token, stack.admin_token) == before


def test_a_new_up_ends_what_outlived_a_killed_one(breakable_stack):
    stack = breakable_stack
    player = Player(stack.url)
    player.send("REVEAL", 0, 0)
    orphans = descendants(stack)
    for pid in stack.pids():
        os.kill(pid, signal.SIGSTOP)

    stack.process.kill()
    stack.process.wait()
    stack.start()

    assert alive(orphans) == []
    assert player.stored()["version"] == player.game["version"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process of its parent's death")
def test_a_killed_up_takes_its_processes_with_it(breakable_stack):
    stack = breakable_stack
    started = descendants(stack)

    stack.process.kill()

    until_sync(lambda: not alive(started))


def test_a_given_database_and_given_secrets_are_used(servers, new_stack):
    url = servers.new_database()
    secrets = {"PARLOUR_ADMIN_TOKEN": "chosen-" * 6, "PARLOUR_BOARDS_DATABASE_PASSWORD": "a/b@c d"}
    stack = new_stack(env={"PARLOUR_DATABASE_URL": url, **secrets})
    boards, jackaroo = (psutil.Process(stack.pids(name)[0]).environ() for name in ("boards", "jackaroo"))

    assert query(boards["PARLOUR_DATABASE_URL"], "SELECT current_user") == "parlour_boards"
    assert jackaroo["PARLOUR_DATABASE_URL"] == url
    assert "PARLOUR_BOARDS_DATABASE_PASSWORD" not in jackaroo
    assert "analystDatabaseUrl" not in parlour("status", "--json", "--data", stack.data).stdout
    assert (stack.database_url, stack.pids("postgres"), len(stack.pids("nats"))) == (url, [], 1)
    assert set(BUILT_IN) <= set(query(url, "SELECT array_agg(nspname) FROM pg_namespace"))
    assert parlour("token", "admin", "--data", stack.data).stdout.strip() == "chosen-" * 6


def test_a_given_nats_is_used(tmp_path, new_stack):
    with launched_servers(tmp_path) as given:
        stack = new_stack(games=ONE_GAME, env={"PARLOUR_NATS_URL": given.nats_url})

        assert (stack.nats_url, stack.pids("nats"), len(stack.pids("postgres"))) == (given.nats_url, [], 1)
        stack.stop()


def test_a_process_that_cannot_start_ends_up_with_its_reason(tmp_path):
    failed = parlour("up", "--data", tmp_path, "--port", 0, env={"PARLOUR_SECRET": "short"})

    assert failed.returncode == 1
    assert "gateway exited" in failed.stderr
    assert "PARLOUR_SECRET" in failed.stderr
    assert not (tmp_path / "postgres/postmaster.pid").exists()


def test_the_servers_are_durable_private_and_move_off_a_taken_port(tmp_path):
    tmp_path.chmod(0o700)
    with launched_servers(tmp_path) as first:
        for setting, value in {"fsync": "on", "synchronous_commit": "on", "server_encoding": "UTF8"}.items():
            assert query(first.database_url, f"SHOW {setting}") == value
        assert int(query(first.database_url, "SHOW max_connections")) > 16 * 6
        with pytest.raises(Exception, match="password authentication failed"):
            query(first.database_url.replace("@", "x@"), "SELECT 1")
        query(first.database_url, "CREATE TABLE kept AS SELECT 7")
    ports = json.loads((tmp_path / "ports.json").read_text())

    with socket.create_server(("127.0.0.1", ports["postgres"])), launched_servers(tmp_path) as second:
        assert second.database_url != first.database_url
        assert query(second.database_url, "TABLE kept") == 7
    assert tmp_path.stat().st_mode & 0o777 == 0o700
