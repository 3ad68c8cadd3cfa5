"""One real browser for the whole run, and a fresh profile in it for each test."""

import os
import shutil
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.e2e.browser.minesweeper_page import MinesweeperPage
from tests.e2e.browser.staged_table import StagedTable
from tests.harness.api import clients

# Generous, as it only bounds how long a failing test waits. On a starved core a page can take 30 s to load.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

# Chromium draws its own address bar with extra renderers, which nearly doubles the cost of a fresh profile.
OWN_INTERFACE = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "WebUIReloadButton,SpareRendererForSitePerProcess"
)
# Only the last --disable-features counts, so this repeats what Playwright turns off to be quiet and steady.
UNSTEADY = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding,OptimizationHints,NetworkTimeServiceQuerying,"
    "AimEnabled,PreconnectToSearch"
)
# With no graphics card, the GPU is emulated, which is slower than drawing without it.
SWITCHES = ["--disable-gpu", f"--disable-features={OWN_INTERFACE},{UNSTEADY}"]
# Animations are costly to draw, and a click waits for them. A test that wants them asks for "no-preference".
STILL = {"reduced_motion": "reduce"}
# A click would also wait for the press guard. test_presses.py asks for `guarded` pages, as players get them.
UNGUARDED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(':root:root { --settle: 0; }');
    document.adoptedStyleSheets.push(sheet);
}"""
AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async options => (await axe.run({...options, preload: false, resultTypes: ['violations']}))
    .violations
    .filter(({impact}) => impact === 'serious' || impact === 'critical')
    .map(({id, nodes}) => `${id}: ${nodes.map(({target}) => target).slice(0, 4).join(', ')}`)"""


async def new_profile(browser, guarded=False, **options):
    context = await browser.new_context(**STILL | options)
    context.set_default_timeout(PATIENCE_MS)
    if not guarded:
        await context.add_init_script(UNGUARDED)
    return context


def find_chromium():
    named = os.environ.get("PARLOUR_CHROMIUM")
    if named:
        return shutil.which(named) or pytest.fail(f"PARLOUR_CHROMIUM is {named!r}, which is not a program")
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    reason = "BROWSER TESTS DID NOT RUN: put chromium on PATH, or name it in PARLOUR_CHROMIUM"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def browser():
    firefox = os.environ.get("PARLOUR_FIREFOX")
    path = shutil.which(firefox) if firefox else find_chromium()
    async with async_playwright() as playwright:
        if firefox:
            # This channel drives an ordinary Firefox, over WebDriver BiDi.
            launched = await playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            launched = await playwright.chromium.launch(executable_path=path, args=SWITCHES)
        yield launched
        await launched.close()


@pytest.fixture(scope="package")
def new_page(browser):
    """Makes a page in a fresh profile, which lists its console errors in `errors`."""

    async def make(on, **context_options):
        context = await new_profile(browser, base_url=on.url, **context_options)
        page = await context.new_page()
        page.errors = []
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        return page

    return make


@pytest_asyncio.fixture(loop_scope="session")
async def open_page(new_page, stack):
    """Opens a path in a fresh profile; with None, the page has yet to load.

    Whatever is left in a page's `errors`, its console errors, fails the test.
    """
    pages = []

    async def open_at(path, on=stack, **context_options):
        page = await new_page(on, **context_options)
        pages.append(page)
        if path is not None:
            await page.goto(path)
        return page

    yield open_at
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        await page.context.close()
    assert errors == []


@pytest.fixture
def stage(open_page):
    """Opens the table of a game that is held in memory."""

    async def open_table(game, **device):
        return await StagedTable(await open_page(None, **device)).open(f"/{game.rules.kind}", game)

    return open_table


@pytest_asyncio.fixture(loop_scope="session")
async def new_guest(stack):
    """Makes API clients on the browser's event loop, to set games up and to play beside a page."""
    async with clients() as client_at:
        yield lambda name, on=stack: client_at(on.url).guest(name=name)


@pytest_asyncio.fixture(loop_scope="session")
async def visitor(browser, stack):
    """Makes pages that have yet to load. A console error on any of them fails the test."""
    pages = []

    async def make(on=stack, **device):
        context = await new_profile(browser, **device)
        pages.append(MinesweeperPage(await context.new_page(), on))
        return pages[-1]

    yield make
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        await page.page.context.close()
    assert errors == []


@pytest_asyncio.fixture(loop_scope="session")
async def game(visitor):
    """A first-time visitor's page, with its game on the table."""
    page = await visitor()
    await page.open()
    return page


@pytest.fixture
def audit():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("AXE-CORE DID NOT RUN: run `npm install`")

    async def check(page, shown):
        await page.locator(shown).first.wait_for()
        if await page.evaluate("typeof axe") == "undefined":
            await page.evaluate(AXE.read_text())
        # Only colours differ between the themes.
        for scheme, options in (
            ("light", {}),
            ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
        ):
            await page.emulate_media(color_scheme=scheme)
            assert await page.evaluate(SERIOUS, options) == [], f"{page.url} with {shown}, {scheme}"

    return check
