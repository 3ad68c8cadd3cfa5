import socket

import pytest

from parlour_cli.errors import CommandError
from parlour_cli.local import fetching, programs
from parlour_cli.local.account import Account


@pytest.fixture
def offline(bare_machine, monkeypatch):
    def fail(*_):
        raise fetching.FetchError("no network")

    monkeypatch.setattr(fetching, "from_conda_forge", fail)
    monkeypatch.setattr(fetching, "from_apt", fail)


def programs_that_print(folder, version, names=("postgres", "initdb"), status=0):
    folder.mkdir(parents=True)
    for name in names:
        (folder / name).write_text(f"#!/bin/sh\necho '{name} {version}'\nexit {status}\n")
        (folder / name).chmod(0o755)
    return folder


def test_the_first_whole_working_postgres_of_the_right_version_is_chosen(offline, tmp_path, monkeypatch):
    folders = [
        programs_that_print(tmp_path / "broken", "17.2", status=1),
        programs_that_print(tmp_path / "partial", "17.2", names=["postgres"]),
        programs_that_print(tmp_path / "old", "12.9"),
        programs_that_print(tmp_path / "sixteen", "16.1"),
        programs_that_print(tmp_path / "fifteen", "15.4"),
    ]
    monkeypatch.setattr(programs, "_search_path", lambda _patterns: folders)

    assert programs.postgres_programs(Account(), None).name == "sixteen"
    assert programs.postgres_programs(Account(), 15).name == "fifteen"
    with pytest.raises(CommandError, match=r"(?s)needs Postgres 17.*no network.*install postgresql.17"):
        programs.postgres_programs(Account(), 17)


def test_with_no_nats_to_be_had_the_command_to_run_is_named(offline):
    with pytest.raises(CommandError, match=r"(?s)no network.*PARLOUR_NATS_URL.*install nats-server"):
        programs.nats_program()


def test_the_next_source_is_tried_and_a_finished_fetch_is_not_repeated(offline, monkeypatch):
    fetches = []

    def from_apt(package, prefix, _scratch):
        fetches.append(programs_that_print(prefix / "bin", "v2.9.10", names=[package]))

    monkeypatch.setattr(fetching, "from_apt", from_apt)

    assert programs.nats_program() == programs.nats_program() == fetches[0] / "nats-server"
    assert len(fetches) == 1


def test_an_interrupted_fetch_is_not_trusted(offline, bare_machine):
    programs_that_print(bare_machine / "nats-server/bin", "v2.9.10", names=["nats-server"])

    with pytest.raises(CommandError, match="no network"):
        programs.nats_program()


def test_a_fetch_from_a_silent_server_gives_up_and_says_so(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(fetching, "CHANNEL", f"http://127.0.0.1:{silent.getsockname()[1]}/channel")
        monkeypatch.setattr(fetching, "INDEX_SECONDS", 0.3)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        with pytest.raises(fetching.FetchError, match=r"gave up after 0\.3 s"):
            fetching.from_conda_forge("nats-server", tmp_path / "prefix", tmp_path)
