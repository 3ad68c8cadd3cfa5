"""The compose file, as Compose itself reads it."""

import re
import subprocess

import pytest

from tests.e2e.deploy.project import Project, tool
from tests.harness import BUILT_IN

PROFILES = ("analyst", "monitoring")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def published(services):
    return {name: {port["host_ip"] for port in s["ports"]} for name, s in services.items() if "ports" in s}


@pytest.mark.parametrize(
    ("profiles", "opened"),
    [
        ((), ()),
        (("analyst",), ("analyst-postgres", "analyst-nats")),
        (("monitoring",), ("prometheus", "grafana")),
    ],
)
def test_only_caddy_is_public_and_profiles_publish_on_loopback(tmp_path, profiles, opened):
    services = Project(tmp_path, PARLOUR_HOST="0.0.0.0").services(*profiles)
    assert published(services) == {"caddy": {"0.0.0.0"}} | {name: {"127.0.0.1"} for name in opened}


def test_images_are_pinned_and_lasting_containers_are_checked_and_restarted(project):
    for name, service in project.services(*PROFILES).items():
        assert "build" in service or re.search(r":v?\d+\.\d+", service["image"]), name
        assert service["restart"] == ("no" if name == "migrate" else "unless-stopped")
        assert "healthcheck" in service or name == "migrate" or name.startswith("analyst-")
        assert "container_name" not in service


def test_a_container_shares_a_network_with_every_host_that_it_names(project):
    services = project.services(*PROFILES)
    needs = {("caddy", "gateway"), ("grafana", "prometheus")}
    needs |= {("prometheus", name) for name in ("gateway", *BUILT_IN)}
    for name, service in services.items():
        needs |= {(name, host) for host in re.findall(r"(?:@|TCP:)(\w+):\d", str(service))}
    assert {("boards", "postgres"), ("analyst-nats", "nats")} < needs

    def meet(one, other):
        return services[one]["networks"].keys() & services[other]["networks"].keys()

    assert [pair for pair in needs if not meet(*pair)] == []
    assert not any(
        meet(*pair) for pair in [("gateway", "postgres"), ("caddy", "postgres"), ("caddy", "nats")]
    )


def test_a_process_is_given_its_own_secrets_alone(project):
    services = project.services()

    def known_to(name):
        return {key for key, secret in project.variables.items() if secret in str(services[name])}

    assert known_to("caddy") == set()
    tokens = {"PARLOUR_SECRET", "PARLOUR_ANALYST_TOKEN", "PARLOUR_ADMIN_TOKEN"}
    assert known_to("gateway") == {"NATS_GATEWAY_PASSWORD", *tokens}
    for name in BUILT_IN:
        assert known_to(name) == {
            f"NATS_{name}_PASSWORD".upper(),
            f"PARLOUR_{name}_DATABASE_PASSWORD".upper(),
        }


def test_a_missing_secret_is_named_with_its_cure(project):
    secrets = project.variables
    assert len(set(secrets.values())) == len(secrets) > 10
    for missing in secrets:
        project.env_file.write_text("".join(f"{k}={v}\n" for k, v in secrets.items() if k != missing))
        done = project.config()
        assert done.returncode
        assert f"{missing} is missing a value: run deploy/write-env" in done.stderr


def test_secrets_are_private_and_outlive_another_run(project):
    before = project.variables
    project.write_env()
    assert project.variables == before
    assert project.env_file.stat().st_mode & 0o077 == 0


def test_caddy_takes_a_host_name_as_a_site_for_tls(project):
    command = [tool("caddy"), "adapt", "--config", project.path / "deploy/Caddyfile"]
    env = {"PARLOUR_SITE": "play.example.com", "HOME": str(project.path)}
    assert '":443"' in subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout
