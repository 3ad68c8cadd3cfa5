"""The real containers, where a Docker engine answers."""

import secrets

import pytest

from parlour_cli.local.ports import free_port
from tests.e2e.deploy.project import ROOT, Project
from tests.e2e.deploy.visit import play_every_game
from tests.harness.servers import docker_answers


@pytest.fixture
def deployed(tmp_path):
    if not docker_answers():
        pytest.skip("THE CONTAINERS ARE NOT TESTED: no Docker engine answers.")
    from testcontainers.compose import DockerCompose

    # A name and a network of its own, so that removing its volumes cannot touch a real deployment's.
    project = Project(
        tmp_path,
        COMPOSE_PROJECT_NAME=f"parlour-test-{secrets.token_hex(4)}",
        PARLOUR_EDGE_NETWORK="172.29.88",
        PARLOUR_PORT=free_port(),
        PARLOUR_TLS_PORT=free_port(),
    )
    file = tmp_path / "docker-compose.yml"
    file.write_text(file.read_text().replace("build: .", f"build: {ROOT}"))
    scale = tmp_path / "scale.yml"
    scale.write_text("services: { jackaroo: { scale: 3 }, gateway: { scale: 2 } }")
    compose = DockerCompose(tmp_path, compose_file_name=[file.name, scale.name], build=True, wait=True)
    with pytest.MonkeyPatch.context() as patch:
        # Compose prefers the shell's variables to those in .env.
        for name, value in project.variables.items():
            patch.setenv(name, value)
        patch.setenv("PARLOUR_HOST", "127.0.0.1")
        try:
            compose.start()
            yield project.variables
        finally:
            compose.stop()


@pytest.mark.timeout(900)
async def test_scaled_containers_serve_every_game(deployed, connect):
    visitor = connect(f"http://127.0.0.1:{deployed['PARLOUR_PORT']}")
    await play_every_game(visitor, deployed["PARLOUR_ANALYST_TOKEN"])
    assert (await visitor.get("/readyz")).ok()["replicas"]["jackaroo"] == 3
