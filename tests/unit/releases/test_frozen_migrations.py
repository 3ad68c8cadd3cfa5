"""A revision is frozen once it is on main. To change the schema, add another: see CONTRIBUTING.md."""

import ast
import hashlib
import sys

import pytest

from tests.harness import ROOT

VERSIONS = ROOT / "migrations/parlour_migrations/engine/versions"
FILES = sorted([*VERSIONS.glob("*.py"), *VERSIONS.glob("*/*.sql")])


def test_every_file_of_every_revision_has_its_recorded_checksum():
    recorded = dict(reversed(line.split()) for line in (VERSIONS / "SHA256SUMS").read_text().splitlines())

    found = {str(file.relative_to(VERSIONS)): hashlib.sha256(file.read_bytes()).hexdigest() for file in FILES}

    assert found == recorded


@pytest.mark.parametrize(
    "revision", [file for file in FILES if file.suffix == ".py"], ids=lambda file: file.stem
)
def test_a_revision_imports_only_alembic_and_the_standard_library(revision):
    imported = set()
    for node in ast.walk(ast.parse(revision.read_text())):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add("." if node.level else node.module.partition(".")[0])

    assert imported - sys.stdlib_module_names == {"alembic"}
