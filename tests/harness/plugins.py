"""Installing games for a test, with no pip."""

import os

from tests.harness import ROOT

BARE = {"race": "tests.harness.games.race:Race", "vault": "tests.harness.games.vault:Vault"}


def installed(folder, **entry_points):
    """The environment in which these games are installed. Modules that are written to `folder` import too."""
    info = folder / f"{folder.name}_games-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {folder.name}-games\nVersion: 1.0\n")
    lines = "".join(f"{name} = {target}\n" for name, target in entry_points.items())
    (info / "entry_points.txt").write_text(f"[parlour.games]\n{lines}")
    return {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}
