"""Writing a new game's package from the templates."""

import builtins
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from parlour_cli.errors import CommandError

# Each is made from the file in `templates` that has its name, with no leading dot, and ".template".
_FILES = (
    ".gitignore",
    "README.md",
    "pyproject.toml",
    "$kind/__init__.py",
    "$kind/rules.py",
    "tests/test_rules.py",
)


def write_package(kind: str, parent: Path) -> Path:
    """Returns the package's folder, which must be new or empty."""
    folder = parent / kind.replace("_", "-")
    templates = {path: _template(path) for path in _FILES}
    rules = _class_name(kind, "".join(text for path, text in templates.items() if path.endswith(".py")))
    names = {
        "kind": kind,
        "distribution": f"parlour-{folder.name}",
        "title": kind.replace("_", " ").capitalize(),
        "rules": rules,
    }
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise CommandError(f"{folder} already exists. Move it, or choose another name.")
        for path, text in templates.items():
            file = folder / Template(path).substitute(names)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(Template(text).substitute(names), encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    return folder


def _template(path: str) -> str:
    name = f"{Path(path).name.lstrip('.')}.template"
    return (files("parlour_cli.new") / "templates" / name).read_text(encoding="utf-8")


def _class_name(kind: str, code: str) -> str:
    """The kind in CamelCase, with "Game" added where that name would hide another."""
    name = kind.title().replace("_", "")
    is_taken = hasattr(builtins, name) or name in re.findall(r"\w+", code) or name in ("I", "O")
    return f"{name}Game" if is_taken else name
