import subprocess
import sys
import tomllib

import pytest
from typer.testing import CliRunner

from parlour_cli.errors import CommandError
from parlour_cli.main import app
from tests.harness.plugins import installed
from tests.harness.stack import environment

LONGEST = "w" * 32


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(name):
    return CliRunner().invoke(app, ["new", "--", name], catch_exceptions=False).output


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def succeeds(*arguments, cwd, env=None):
    env = environment({"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"} | (env or {}))
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("name", "folder", "kind", "rules"),
    [
        ("Connect-4", "connect-4", "connect_4", "Connect4"),
        ("connect4", "connect4", "connect4", "Connect4"),
        (" nine  men's morris! ", "nine-mens-morris", "nine_mens_morris", "NineMensMorris"),
        ("my_game", "my-game", "my_game", "MyGame"),
        ("TicTacToe", "tic-tac-toe", "tic_tac_toe", "TicTacToe"),
        ("Écarté", "ecarte", "ecarte", "Ecarte"),
        ("parlour-hex", "hex", "hex", "Hex"),
        ("guess", "guess", "guess", "GuessGame"),
        ("none", "none", "none", "NoneGame"),
    ],
)
def test_a_name_as_people_type_it_names_everything(tmp_path, name, folder, kind, rules):
    said = new(name)

    assert project(tmp_path / folder)["name"] == f"parlour-{folder}"
    assert project(tmp_path / folder)["entry-points"] == {"parlour.games": {kind: f"{kind}.rules:{rules}"}}
    assert f"class {rules}(" in (tmp_path / folder / kind / "rules.py").read_text()
    assert f"cd {folder}\n" in said


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Gateway", "keeps that name for itself"),
        ("pg-quiz", "keeps that name for itself"),
        ("jackaroo", "the game jackaroo is already installed"),
        ("Mine Sweeper", "the game minesweeper is already installed"),
        ("pass", "keyword"),
        ("random", "standard library"),
        ("numpy", "module of that name is already installed"),
        ("tests", "needs that name"),
        ("2048", "beginning with a letter"),
        (LONGEST + "w", "up to 32"),
        ("games/hex", "is a path"),
        ("..", "is a path"),
        ("", "use the letters a to z"),
        ("--", "use the letters a to z"),
        ("шашки 2", "use the letters a to z"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_and_nothing_is_written(tmp_path, name, reason):
    with pytest.raises(CommandError, match=reason):
        new(name)

    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize("path", ["hex", "hex/README.md"])
def test_nothing_is_overwritten(tmp_path, path):
    mine = tmp_path / path
    mine.parent.mkdir(exist_ok=True)
    mine.write_text("mine")

    with pytest.raises(CommandError, match="hex already exists"):
        new("hex")

    assert {file: file.read_text() for file in tmp_path.rglob("*") if file.is_file()} == {mine: "mine"}


def test_an_empty_folder_is_used(tmp_path):
    (tmp_path / "hex").mkdir()

    new("hex")

    assert (tmp_path / "hex/hex/rules.py").exists()


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "hex").symlink_to("nowhere")

    with pytest.raises(CommandError, match="Cannot write hex"):
        new("hex")


def test_installing_the_package_fetches_nothing_called_parlour(tmp_path):
    new("hex")

    written = project(tmp_path / "hex")
    assert "parlour" not in str([written["dependencies"], written["optional-dependencies"]])
    assert "pip install parlour" not in (tmp_path / "hex/README.md").read_text()


def test_what_is_written_passes_ruff_whatever_its_name(tmp_path):
    for name in ("a", "i", "zoo", "rules", "state", LONGEST):
        new(name)

    succeeds("-m", "ruff", "check", "--no-cache", cwd=tmp_path)
    succeeds("-m", "ruff", "format", "--check", "--no-cache", cwd=tmp_path)


def test_what_is_written_loads_as_a_game_and_passes_its_own_tests(tmp_path):
    new("Connect-4")
    folder = tmp_path / "connect-4"
    env = installed(folder, **project(folder)["entry-points"]["parlour.games"])

    succeeds("-c", "from parlour_engine.plugins import load; load('connect_4')", cwd=tmp_path, env=env)
    assert "skipped" not in succeeds("-m", "pytest", "-W", "error", cwd=folder)
