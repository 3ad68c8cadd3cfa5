"""The names of a new game's package, from its name as someone typed it."""

import keyword
import re
import sys
import unicodedata
from importlib.util import find_spec

from parlour_cli.errors import CommandError
from parlour_engine import plugins
from parlour_protocol.ids import check_kind

_BEFORE_A_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
# The package has a folder of the first name, and its tests or its build import the others.
_NEEDED_MODULES = ("tests", "conftest", "pytest", "hatchling", "pip")


def kind_from(name: str) -> str:
    """The game's kind, which also names its module: "Liar's Dice" and "LiarsDice" give `liars_dice`."""
    if "/" in name or "\\" in name or name.startswith((".", "~")):
        raise CommandError(f"{name!r} is a path. Give only a name: the package goes in the current folder.")
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    spaced = _BEFORE_A_CAPITAL.sub(" ", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", unaccented))
    kind = "_".join(re.findall(r"[^\W_]+", spaced.lower())).removeprefix("parlour_")
    if not kind or not kind.isascii():
        raise CommandError(f"{name!r} cannot name a game: use the letters a to z, and digits.")
    try:
        check_kind(kind)
    except ValueError as error:
        raise CommandError(f"{error}.") from None
    if clash := _clash(kind):
        raise CommandError(f"{kind!r} cannot name a game: {clash}. Choose another name.")
    return kind


def _clash(kind: str) -> str | None:
    for other in plugins.installed_kinds():
        # A deployment refuses two kinds that differ only in their underscores.
        if other.replace("_", "") == kind.replace("_", ""):
            return f"the game {other} is already installed"
    if keyword.iskeyword(kind):
        return "it is a Python keyword"
    if kind in sys.stdlib_module_names:
        return "Python's standard library has a module of that name"
    if kind in _NEEDED_MODULES or kind == "parlour":
        return "the package needs that name for something else"
    # A plain folder on the path is found too, but has no origin.
    if (found := find_spec(kind)) and found.origin:
        return "a Python module of that name is already installed"
    return None
