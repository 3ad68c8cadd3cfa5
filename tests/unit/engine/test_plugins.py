"""Which games a deployment finds, and what it says of one that it cannot use."""

import importlib
import json
import sys

import pytest

from parlour_engine import plugins
from parlour_engine.errors import PluginError
from parlour_gateway.http.site import Site
from parlour_gateway.specs import asyncapi, openapi
from tests.harness import BUILT_IN
from tests.harness.documents import built_in_site
from tests.harness.plugins import installed

RACE = "from tests.harness.games.race import *\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a package whose entry point `kind` names the `GAME` of this source."""
    packages = []

    def forget():
        importlib.invalidate_caches()
        plugins.load.cache_clear()
        plugins._entry_points.cache_clear()

    def add(kind, source="class GAME(Race):\n    kind = {kind!r}"):
        packages.append(name := f"outside{len(packages)}")
        installed(tmp_path / name, **{kind: f"{name}:GAME"})
        (tmp_path / name / name).mkdir()
        (tmp_path / name / name / "__init__.py").write_text(RACE + source.replace("{kind!r}", repr(kind)))
        monkeypatch.syspath_prepend(tmp_path / name)
        forget()
        return tmp_path / name / name

    monkeypatch.delenv("PARLOUR_GAMES", raising=False)
    yield add
    for name in packages:
        sys.modules.pop(name, None)
    forget()


def test_all_that_is_installed_is_deployed_unless_some_are_named(install, monkeypatch):
    install("connect4")
    everything = [kind for kind in plugins.deployed_games() if kind in (*BUILT_IN, "connect4")]
    assert everything == [*BUILT_IN, "connect4"]

    monkeypatch.setenv("PARLOUR_GAMES", " Connect4, jackaroo,,connect4 ")
    assert [*plugins.deployed_games()] == ["connect4", "jackaroo"]

    monkeypatch.setenv("PARLOUR_GAMES", "jackaroo,chess")
    with pytest.raises(PluginError, match=r"'chess', which is not installed\. .*connect4"):
        plugins.deployed_games()


@pytest.mark.parametrize(
    "kind", ["gateway", "analyst", "players", "public", "pg_game", "Chess", "4x4", "a-b", "a.b", "a" * 33]
)
def test_a_kind_that_is_unsafe_in_sql_subjects_or_variables_is_refused(install, kind):
    install(kind)
    with pytest.raises(PluginError, match=f"'{kind}' cannot name a game.*outside0-games"):
        plugins.deployed_games()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import absent", r"No module named 'absent' \(.*__init__.py, line 2\)"),
        ("def (", "SyntaxError"),
        ("", "no attribute 'GAME'"),
        ("GAME = 7", "must name a Rules subclass or a Game"),
        ("GAME = Race", "kind is 'race', which must be the entry point's name"),
        ("class GAME(Rules):\n    kind = 'chess'", "abstract"),
        ("class GAME(Race):\n    kind, commands = 'chess', Add", "TypeAdapter"),
        ("class GAME(Race):\n    kind, upcasters = 'chess', {}", "Added has no upcaster"),
    ],
)
def test_a_game_that_cannot_load_is_named_and_can_be_left_out(install, monkeypatch, source, cause):
    install("chess", source)
    with pytest.raises(
        PluginError, match=f"chess, outside0:GAME of outside0-games, cannot be loaded.*{cause}"
    ):
        plugins.deployed_games()

    monkeypatch.setenv("PARLOUR_GAMES", "jackaroo")
    assert [*plugins.deployed_games()] == ["jackaroo"]


@pytest.mark.parametrize(
    ("kinds", "cause"),
    [
        (["jackaroo"], "called jackaroo clash: outside0:GAME of outside0-games and parlour_jackaroo"),
        (["go_fish", "gofish"], "go_fish and gofish clash"),
    ],
)
def test_games_whose_names_clash_are_named(install, kinds, cause):
    for kind in kinds:
        install(kind)
    with pytest.raises(PluginError, match=cause):
        plugins.deployed_games()


def test_a_page_that_clashes_is_named(install):
    (web := install("chess") / "web").mkdir()
    (web / "stats.html").touch()
    with pytest.raises(PluginError, match="GET /stats, between Parlour itself and the game chess"):
        Site(plugins.deployed_games())


NAMESAKES = """
from parlour_protocol.games import Join as _Join

class Reveal(Command):
    type: Literal["REVEAL"] = "REVEAL"
    card: str

class Join(Command):
    type: Literal["SIT"] = "SIT"

class Stats(Wire):
    mine: int

class GAME(Race):
    kind = "aardvark"
    commands = TypeAdapter(Annotated[Reveal | Join | _Join, Field(discriminator="type")])

    def view(self, state, seat, scene) -> Stats: ...
"""


@pytest.mark.parametrize("spec", [openapi, asyncapi])
def test_a_game_whose_classes_have_our_names_renames_none_of_our_schemas(install, spec):
    def schemas(site):
        return json.loads(json.dumps(spec.document(site.api)))["components"]["schemas"]

    install("aardvark", NAMESAKES)
    before = schemas(built_in_site())
    after = schemas(Site({kind: plugins.load(kind) for kind in ("aardvark", *BUILT_IN)}))

    assert before.keys() < after.keys()
    assert [after[name] for name in ("Reveal", "Join", "Stats")] == [
        before[name] for name in ("Reveal", "Join", "Stats")
    ]
    assert "card" in after["Outside0_Reveal"]["properties"]
