"""Every relative link and anchor in the Markdown leads somewhere, as does every page that the code names."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.harness import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/*.md")])
PARSER = MarkdownIt().enable("table")


def rendered(page):
    return PARSER.render(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub spells them."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", rendered(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def links(page):
    """Each relative link's file and anchor."""
    for target in re.findall(r'<(?:a href|img src)="(?!\w+:)(.*?)"', rendered(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_pages_that_the_code_names_exist():
    folders = "benchmarks", "cli", "deploy", "examples", "gateway", "libs", "services"
    files = [file for folder in folders for file in (ROOT / folder).rglob("*")] + list(ROOT.glob("*.yml"))
    named = {
        page
        for file in files
        if file.suffix in (".py", ".js", ".template", ".yml") and "node_modules" not in file.parts
        for page in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text(encoding="utf-8"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_index_lists_every_page():
    listed = {file for file, _ in links(ROOT / "docs/README.md")}
    assert set(ROOT.glob("docs/*/*.md")) - listed == set()
