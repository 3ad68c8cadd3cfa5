import json
import socket
import stat
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from parlour_cli.local import find_running
from tests.harness import BUILT_IN
from tests.harness.cli import fetch, parlour
from tests.harness.servers import docker_answers, query


def test_status_lists_the_address_the_servers_and_every_process(stack):
    status = json.loads(parlour("status", "--json", "--data", stack.data).stdout)

    processes = status.pop("processes")
    if not docker_answers():
        assert query(status.pop("analystDatabaseUrl"), "SELECT current_user") == "parlour_analyst"
    assert status == {"url": stack.url, "natsUrl": stack.nats_url, "databaseUrl": stack.database_url}
    servers = [] if docker_answers() else ["postgres", "nats"]
    assert sorted(each["name"] for each in processes) == sorted(
        [*servers, "players", *("gateway", *BUILT_IN) * 2]
    )
    assert {each["pid"] for each in processes} == {
        child.pid for child in psutil.Process(stack.process.pid).children()
    }
    assert [each["name"] for each in processes if "url" in each] == ["gateway", "gateway"]


def test_status_for_people_shows_no_password(stack):
    shown = parlour("status", "--data", stack.data).stdout

    assert stack.url in shown
    assert all(str(pid) in shown for pid in stack.pids())
    assert "@" not in shown


def test_scaled_gateways_share_the_public_port_and_each_has_its_own(stack):
    assert len({stack.url, *stack.gateway_urls}) == 3
    processes = json.loads(parlour("status", "--json", "--data", stack.data).stdout)["processes"]
    metrics = {each["pid"]: each.get("metricsUrl") for each in processes}
    for pid, url in zip(stack.pids("gateway"), stack.gateway_urls, strict=True):
        links = psutil.Process(pid).net_connections()
        listening = {f"http://{link.laddr.ip}:{link.laddr.port}" for link in links if link.status == "LISTEN"}
        assert listening == {stack.url, url, metrics[pid].removesuffix("/metrics")}


@pytest.mark.parametrize("role", ["analyst", "admin"])
def test_a_printed_token_opens_the_feed(stack, role):
    token = parlour("token", role, "--data", stack.data).stdout.strip()

    assert token == getattr(find_running(stack.data), f"{role}_token")
    fetch(f"{stack.url}/api/v1/events/{BUILT_IN[0]}?limit=1", token=token)


def test_the_backends_token_is_printed(stack):
    assert parlour("token", "backend", "--data", stack.data).stdout.strip() == stack.backend_token


def test_a_process_gets_only_the_secrets_it_needs_and_none_on_its_command_line(stack):
    gateway, service = (psutil.Process(stack.pids(name)[0]).environ() for name in ("gateway", BUILT_IN[0]))

    assert "PARLOUR_DATABASE_URL" not in gateway
    signing = {"PARLOUR_SECRET", "PARLOUR_ANALYST_TOKEN", "PARLOUR_ADMIN_TOKEN", "PARLOUR_BACKEND_TOKEN"}
    assert not signing & {*service, *psutil.Process(stack.pids("players")[0]).environ()}
    assert gateway["PARLOUR_RATE_LIMIT"] == service["PARLOUR_RATE_LIMIT"] == "off"
    visible = " ".join(word for pid in stack.pids() for word in psutil.Process(pid).cmdline()) + stack.logs()
    for secret in json.loads((stack.data / "secrets.json").read_text()).values():
        assert secret not in visible


@pytest.mark.parametrize("service", BUILT_IN)
def test_a_service_runs_under_its_own_login_whose_password_is_in_no_log(stack, service):
    if docker_answers():
        pytest.skip("`up` generates logins only for its own Postgres")
    url = psutil.Process(stack.pids(service)[0]).environ()["PARLOUR_DATABASE_URL"]
    users = "SELECT array_agg(DISTINCT usename) FROM pg_stat_activity WHERE application_name ~ '^parlour-{}/'"

    assert query(stack.database_url, users.format(service)) == [f"parlour_{service}"]
    assert urlsplit(url).password not in stack.logs()
    with pytest.raises(Exception, match="permission denied for database"):
        query(urlsplit(url)._replace(path="/postgres").geturl(), "SELECT 1")


def test_nothing_in_the_data_folder_is_open_to_other_users(stack):
    paths = [stack.data, *stack.data.iterdir()]

    assert [path.name for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_a_second_up_on_one_folder_is_refused_and_harms_nothing(stack):
    before = stack.pids()

    second = parlour("up", "--data", stack.data, "--port", 0)

    assert second.returncode == 1
    assert "already running" in second.stderr
    assert stack.pids() == before


def test_scaled_gateways_do_not_join_a_port_that_another_stack_shares(stack, tmp_path):
    second = parlour("up", "--data", tmp_path, "--port", stack.port, "--scale", "gateway=2")

    assert second.returncode == 1
    assert f"port {stack.port}: Address already in use" in second.stderr


def test_a_taken_port_is_refused_before_anything_starts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        refused = parlour("up", "--data", tmp_path, "--port", holder.getsockname()[1])

    assert refused.returncode == 1
    assert "Choose another --port" in refused.stderr
    assert not (tmp_path / "postgres").exists()


def test_migrate_creates_the_schemas_and_can_be_repeated(servers):
    url = servers.new_database()

    for arguments in ([BUILT_IN[0]], []):
        assert parlour("migrate", *arguments, env={"PARLOUR_DATABASE_URL": url}).returncode == 0

    assert {*BUILT_IN, "players"} <= set(query(url, "SELECT array_agg(nspname) FROM pg_namespace"))


def test_migrate_finds_the_running_stack(stack):
    assert "up to date" in parlour("migrate", "--data", stack.data).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("up --scale chess=2", "'chess' is not one of"),
        ("up --scale gateway=0", "a count from 1"),
        ("up --scale gateway", "a count from 1"),
        ("up --data /dev/null/data", "Cannot use /dev/null/data"),
        ("serve chess", "'chess' is not one of"),
        ("serve gateway", "PARLOUR_NATS_URL"),
        ("migrate chess", "'chess' is not one of"),
        ("migrate", "Set PARLOUR_DATABASE_URL"),
        ("status", "is not running"),
        ("token admin", "has no tokens yet"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(tmp_path, arguments, cause):
    refused = parlour(*arguments.split(), env={"PARLOUR_DATA": str(tmp_path)})

    assert refused.returncode != 0
    assert cause in refused.stderr
    assert "Traceback" not in refused.stderr


def test_the_command_imports_nothing_heavy_until_it_is_needed():
    listing = "import sys, parlour_cli.main; print(*sys.modules)"

    imported = subprocess.check_output([sys.executable, "-c", listing], text=True).split()

    assert not {"aiohttp", "asyncpg", "psutil", "pydantic", "rattler", "sqlalchemy"} & set(imported)
