import ssl
from urllib.parse import parse_qsl, urlsplit

import asyncpg
import pytest

from parlour_process.postgres import Servers, UnusableUrl

SYSTEM_ROOTS = {"sslmode": "verify-full", "sslrootcert": "/roots.pem"}


@pytest.fixture
def attempts(monkeypatch, tmp_path):
    """Gives the host, parameters and time limit of each connection that a URL leads to."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)
    paths = ssl.get_default_verify_paths()._replace(cafile="/roots.pem")
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)

    async def attempts_for(url):
        made = []

        async def refuse(dsn, timeout, **_):
            params = dict(parse_qsl(urlsplit(dsn).query))
            assert params.pop("target_session_attrs") == "read-write"
            made.append((urlsplit(dsn).netloc, params, timeout))
            raise ConnectionRefusedError

        monkeypatch.setattr(asyncpg, "connect", refuse)
        with pytest.raises(ConnectionError):
            await Servers(url).connect()
        return made

    return attempts_for


@pytest.mark.parametrize(
    ("query", "params", "seconds"),
    [
        ("sslmode=require&channel_binding=require", SYSTEM_ROOTS, 10),
        ("sslmode=require&channel_binding=prefer", {"sslmode": "require"}, 10),
        ("sslmode=verify-full", SYSTEM_ROOTS, 10),
        ("sslrootcert=system", SYSTEM_ROOTS, 10),
        ("sslmode=verify-full&sslrootcert=/own.pem", SYSTEM_ROOTS | {"sslrootcert": "/own.pem"}, 10),
        ("connect_timeout=7&keepalives=1&keepalives_idle=30", {}, 7),
        ("ssl=true&options=endpoint%3Done", {"sslmode": "require", "options": "endpoint=one"}, 10),
    ],
)
async def test_a_providers_parameters_are_translated(attempts, query, params, seconds):
    assert await attempts(f"postgres://me:p%40ss@db.test/app?{query}") == [
        ("me:p%40ss@db.test", params, seconds)
    ]


async def test_each_host_is_tried_by_itself(attempts):
    assert await attempts("postgresql://me@a.test:1,b.test:2/app") == [
        ("me@a.test:1", {}, 2),
        ("me@b.test:2", {}, 2),
    ]


@pytest.mark.parametrize(
    "query", ["pgbouncer=true", "target_session_attrs=standby", "gssencmode=require", "connect_timeout=soon"]
)
def test_what_cannot_work_is_named_and_the_password_is_not(query):
    with pytest.raises(UnusableUrl, match=query) as refused:
        Servers(f"postgresql://me:hunter2@db.test/app?{query}")
    assert "hunter2" not in str(refused.value)
