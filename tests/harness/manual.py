"""The manual's examples, and what a reader needs to run them."""

import os
import re
import sys
from pathlib import Path

from tests.harness import ROOT
from tests.harness.stack import environment


def read_page(name):
    (page,) = ROOT.glob(f"docs/*/{name}.md")
    return page.read_text(encoding="utf-8")


def examples(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def shell_environment(settings=None):
    """With `parlour` on the PATH."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return environment((settings or {}) | {"PATH": path})
