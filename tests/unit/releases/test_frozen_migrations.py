"""A revision is frozen once it is on main. To change the schema, add another: see CONTRIBUTING.md."""

import ast
import hashlib
import sys

import pytest

from tests.harness import ROOT

CHAINS = [ROOT / f"migrations/parlour_migrations/{owner}/versions" for owner in ("engine", "players")]
REVISIONS = sorted(file for chain in CHAINS for file in chain.glob("*.py"))


@pytest.mark.parametrize("chain", CHAINS, ids=lambda chain: chain.parent.name)
def test_every_file_of_every_revision_has_its_recorded_checksum(chain):
    recorded = dict(reversed(line.split()) for line in (chain / "SHA256SUMS").read_text().splitlines())

    files = [*chain.glob("*.py"), *chain.glob("*/*.sql")]
    found = {str(file.relative_to(chain)): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}

    assert found == recorded


@pytest.mark.parametrize("revision", REVISIONS, ids=lambda file: file.stem)
def test_a_revision_imports_only_alembic_and_the_standard_library(revision):
    imported = set()
    for node in ast.walk(ast.parse(revision.read_text())):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add("." if node.level else node.module.partition(".")[0])

    assert imported - sys.stdlib_module_names == {"alembic"}
