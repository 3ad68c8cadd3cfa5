import os
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from parlour_cli.local import programs
from tests.harness import BUILT_IN
from tests.harness.api import clients
from tests.harness.plugins import BARE, installed
from tests.harness.servers import container_servers, docker_answers, launched_servers
from tests.harness.stack import Stack

# The tests start hundreds of processes, and each would otherwise compile all of Parlour again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("parlour", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("parlour")


# A stack that runs idle still takes a tenth of a core or more, so the shared ones start as late as can be.
_STACKS_IN_ORDER = ("stack", "plugin_stack")


def pytest_collection_modifyitems(items):
    """Runs files in the order of the shared stacks that they use."""
    ranks = Counter()
    for item in items:
        used = (rank for rank, name in enumerate(_STACKS_IN_ORDER, 1) if name in item.fixturenames)
        ranks[item.path] = max(ranks[item.path], 0, *used)
    items.sort(key=lambda item: ranks[item.path])


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """A Postgres and a NATS with nothing running on them."""
    source = container_servers() if docker_answers() else launched_servers(tmp_path_factory.mktemp("servers"))
    with source as running:
        yield running


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """Two gateways and two replicas of each service, with no rate limit. Shared, so do it no harm."""
    with ExitStack() as cleanup:
        env = {"PARLOUR_RATE_LIMIT": "off"}
        if docker_answers():
            env |= cleanup.enter_context(container_servers()).env
        scale = dict.fromkeys(("gateway", *BUILT_IN), 2)
        yield cleanup.enter_context(Stack(tmp_path_factory.mktemp("stack") / "data", scale=scale, env=env))


@pytest.fixture(scope="session")
def plugin_stack(tmp_path_factory):
    """One replica of each bare game in `tests/harness/games`, and none of ours. Shared, so do it no harm."""
    env = installed(tmp_path_factory.mktemp("plugins"), **BARE)
    env |= {"PARLOUR_GAMES": ",".join(BARE), "PARLOUR_RATE_LIMIT": "off"}
    with Stack(tmp_path_factory.mktemp("plugin_stack") / "data", env=env) as started:
        yield started


@pytest.fixture(scope="module")
def _breakable_stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("breakable") / "data", env={"PARLOUR_RATE_LIMIT": "off"}) as started:
        yield started


@pytest.fixture
def breakable_stack(_breakable_stack):
    """One replica of everything, to kill and freeze at will. The next test finds it running."""
    if _breakable_stack.process.poll() is not None:
        _breakable_stack.start()
    _breakable_stack.wait_ready()
    return _breakable_stack


@pytest.fixture
def new_stack(tmp_path_factory):
    """Makes started stacks, each with its own servers, for a test that needs a new log or other settings."""
    with ExitStack() as cleanup:

        def start(**options):
            return cleanup.enter_context(Stack(tmp_path_factory.mktemp("stack") / "data", **options))

        yield start


@pytest.fixture
async def connect():
    """Makes a client with no token from a gateway's URL."""
    async with clients() as client_at:
        yield client_at


@pytest.fixture
def visitor(stack, connect):
    """A caller of the shared stack with no token."""
    return connect(stack.url)


@pytest.fixture
async def player(visitor):
    return await visitor.guest(name="Ada")


@pytest.fixture
async def stranger(visitor):
    return await visitor.guest(name="Grace")


@pytest.fixture
def analyst(stack, visitor):
    return visitor.holding(stack.analyst_token)


@pytest.fixture
def bare_machine(monkeypatch):
    """No server is installed, and the cache is empty and open to the user who runs Postgres."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        cache = Path(name)
        cache.chmod(0o755)
        monkeypatch.setattr(programs, "cache_folder", lambda _account: cache)
        monkeypatch.setattr(programs, "_search_path", lambda _patterns: [])
        yield cache
