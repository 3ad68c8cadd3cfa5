"""The compose file, as Compose itself reads it."""

import re
import subprocess

import pytest

from tests.e2e.deploy.project import ADDED, EXAMPLE, KINDS, OPTIONAL, SERVICES, WITH_ADDED, Project, tool
from tests.harness import BUILT_IN

PROFILES = ("analyst", "monitoring")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path, **WITH_ADDED)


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
    services = Project(tmp_path, PARLOUR_HOST="0.0.0.0", **WITH_ADDED).services(*profiles)
    assert published(services) == {"caddy": {"0.0.0.0"}} | {name: {"127.0.0.1"} for name in opened}


def test_images_are_pinned_and_lasting_containers_are_checked_and_restarted(project):
    for name, service in project.services(*PROFILES).items():
        image, _ = project.built_in(service)
        assert re.search(r":v?\d+\.\d+", image) if image else "build" in service, name
        if service.get("scale") == 0:
            continue
        assert service["restart"] == ("no" if name == "migrate" else "unless-stopped")
        assert "healthcheck" in service or name == "migrate" or name.startswith("analyst-")
        assert "container_name" not in service


def test_configuration_is_built_into_images_so_that_a_change_replaces_the_container(project):
    services = project.services(*PROFILES)
    volumes = [volume for service in services.values() for volume in service.get("volumes", ())]
    # Postgres reads this one only when its volume is new.
    assert [each["source"] for each in volumes if each["type"] == "bind"] == [
        f"{project.path}/deploy/postgres.sql"
    ]
    copied = [file for service in services.values() for file in project.built_in(service)[1].values()]
    assert {"nats.conf", "start-nats", "Caddyfile", "prometheus"} < {file.name for file in copied}
    assert all(file.exists() for file in copied)


def test_streams_have_a_size_limit_that_the_operator_can_change(project):
    def limits():
        services = project.services()
        return {services[kind]["environment"]["PARLOUR_STREAM_MAX_BYTES"] for kind in KINDS}

    assert limits() == {str(2**30)}
    (project.path / "settings.env").write_text("PARLOUR_STREAM_MAX_BYTES=5000000")
    assert limits() == {"5000000"}


def test_nothing_between_containers_goes_through_the_users_proxy(project):
    checks = [
        each["healthcheck"]["test"] for each in project.services(*PROFILES).values() if "healthcheck" in each
    ]
    assert {tuple(check[2:4]) for check in checks if check[1] == "wget"} == {("-Y", "off")}
    # Go never uses a proxy for loopback, so the rehearsal cannot show this.
    assert '"network_proxy":{"from":"none"}' in adapted(project, ":80")


def test_a_container_shares_a_network_with_every_host_that_it_names(project):
    services = project.services(*PROFILES)
    needs = {("caddy", "gateway"), ("grafana", "prometheus")}
    needs |= {("prometheus", name) for name in ("gateway", *SERVICES)}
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
        return {key for key, secret in project.secrets.items() if secret in str(services[name])}

    assert known_to("caddy") == set()
    tokens = {"PARLOUR_SECRET", "PARLOUR_ANALYST_TOKEN", "PARLOUR_ADMIN_TOKEN", "PARLOUR_BACKEND_TOKEN"}
    assert known_to("gateway") == {"NATS_GATEWAY_PASSWORD", *tokens}
    for name in SERVICES:
        assert known_to(name) == {
            f"NATS_{name}_PASSWORD".upper(),
            f"PARLOUR_{name}_DATABASE_PASSWORD".upper(),
        }


def test_a_missing_secret_is_named_with_its_cure(project):
    variables, secrets = project.variables, project.secrets
    assert len(set(secrets.values())) == len(secrets) > 10
    for missing in secrets.keys() - OPTIONAL:
        project.env_file.write_text("".join(f"{k}={v}\n" for k, v in variables.items() if k != missing))
        done = project.config()
        assert done.returncode
        assert f"{missing} is missing a value: run deploy/write-env" in done.stderr


def test_an_older_env_runs_without_the_players_service_until_it_is_given_the_secrets(project):
    older = {name: value for name, value in project.variables.items() if name not in OPTIONAL}
    project.env_file.write_text("".join(f"{name}={value}\n" for name, value in older.items()))
    assert project.services()["players"]["scale"] == 0
    project.write_env()
    assert project.services()["players"]["scale"] == 1
    assert older.items() < project.variables.items()


def test_old_secrets_reach_the_gateway_alone_and_the_webhook_the_games(tmp_path):
    given = {"PARLOUR_OLD_SECRETS": "a,b", "PARLOUR_WEBHOOK_URL": "https://u", "PARLOUR_WEBHOOK_SECRET": "s"}
    services = Project(tmp_path, **given, **WITH_ADDED).services()
    told = [
        {name for name, each in services.items() if each.get("environment", {}).get(variable) == value}
        for variable, value in given.items()
    ]
    assert told == [{"gateway"}, set(KINDS), set(KINDS)]


def test_secrets_are_private_and_outlive_another_run(project):
    before = project.variables
    project.write_env()
    assert project.variables == before
    assert project.env_file.stat().st_mode & 0o077 == 0


def test_with_no_override_only_our_games_are_deployed(tmp_path):
    project = Project(tmp_path)
    services = project.services(*PROFILES)
    assert set(BUILT_IN) < set(services)
    assert ADDED not in f"{services} {project.variables}".lower()


def test_the_chosen_games_reach_no_games_service(tmp_path):
    """Our services' image has no added game, so they would refuse a list that names one."""
    chosen = f"boards,{ADDED}"
    services = Project(tmp_path, PARLOUR_GAMES=chosen, **WITH_ADDED).services()
    told = {name for name, s in services.items() if s.get("environment", {}).get("PARLOUR_GAMES") == chosen}
    assert told == {"gateway", "migrate", "players"}


def test_an_added_game_is_confined_as_ours_are(project):
    services = project.services()
    ours, added = services["boards"], services[ADDED]
    assert {key for key in ours | added if ours[key] != added[key]} == {"build", "command", "environment"}


def test_a_second_added_game_builds_on_the_first(project):
    first = (project.path / EXAMPLE / "compose.yml").read_text()
    second = first.replace(ADDED, "connect4").replace(ADDED.upper(), "CONNECT4").replace(EXAMPLE, "connect4")
    second = second.replace("service:parlour-image", f"service:{ADDED}-image")
    (project.path / "second.yml").write_text(second)
    files = WITH_ADDED["COMPOSE_FILE"]
    project.env_file.write_text(project.env_file.read_text().replace(files, f"{files}:second.yml"))
    project.write_env()
    services = project.services("monitoring")

    def layers(name):
        build = services[name]["build"]
        if "additional_contexts" not in build:
            return [build["context"]]
        below = build["additional_contexts"]["parlour"].removeprefix("service:")
        # Compose refuses a cycle through builds and `depends_on`, but only once it is asked to build.
        assert "depends_on" not in services[below]
        return [*layers(below), build["context"]]

    every = [str(project.path / folder) for folder in (".", EXAMPLE, "connect4")]
    assert layers("gateway") == layers("migrate") == layers("connect4") == every
    for kind in (ADDED, "connect4"):
        assert services["nats"]["environment"][f"NATS_{kind.upper()}_PASSWORD"]
        assert services["migrate"]["environment"][f"PARLOUR_{kind.upper()}_DATABASE_PASSWORD"]
    assert [config["source"] for config in services["prometheus"]["configs"]] == [ADDED, "connect4"]


def adapted(project, site):
    command = [tool("caddy"), "adapt", "--config", project.path / "deploy/Caddyfile"]
    env = {"PARLOUR_SITE": site, "HOME": str(project.path)}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


def test_caddy_takes_a_host_name_as_a_site_for_tls(project):
    assert '":443"' in adapted(project, "play.example.com")
