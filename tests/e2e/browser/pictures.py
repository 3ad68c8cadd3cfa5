"""Renews docs/img from a running gateway: `python -m tests.e2e.browser.pictures URL [NAME...]`."""

import asyncio
import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tests.e2e.browser.conftest import SWITCHES, find_chromium, new_profile
from tests.e2e.browser.editor_page import EditorPage
from tests.e2e.browser.table_page import signed_in, table_path
from tests.harness import ROOT
from tests.harness.api import clients
from tests.harness.manual import shell_environment
from tests.harness.waiting import until

UNHURRIED = {"turnSeconds": 60, "botDelayMs": 0}
REPORT = """
parlour simulate jackaroo --games 100 --seed 1 --output games.ndjson
parlour dataset games.ndjson --output tables
parlour report tables
"""


class Game:
    def __init__(self, player, snapshot):
        self.player, self.snapshot = player, snapshot
        self.path = f"/api/v1/games/{snapshot['kind']}/{snapshot['id']}"

    @classmethod
    async def create(cls, player, kind, options, bots=0):
        game = cls(player, (await player.post(f"/api/v1/games/{kind}", options)).ok(201))
        for _ in range(bots):
            await game.send({"type": "ADD_BOT"})
        return game

    async def send(self, command):
        self.snapshot = (await self.player.post(f"{self.path}/commands", command)).ok()

    async def is_our_move(self):
        self.snapshot = (await self.player.get(self.path)).ok()
        return self.snapshot["legal"]

    async def play_until(self, is_worth_showing):
        while True:
            await until(self.is_our_move)
            if is_worth_showing(self.snapshot["view"], self.snapshot["legal"]):
                return
            await self.send(self.snapshot["legal"][0])


async def jackaroo(player, page):
    game = await Game.create(player, "jackaroo", UNHURRIED | {"playerCount": 4}, bots=3)
    await game.play_until(
        lambda view, legal: view["currentRound"] >= 4 and any(each["type"] == "PLAY" for each in legal)
    )
    await page.goto(table_path(game.snapshot))
    await page.locator("[data-card]:not(.stuck)").first.click()


async def boards(player, page):
    game = await Game.create(player, "boards", UNHURRIED, bots=3)
    await game.send({"type": "START"})
    await game.play_until(lambda view, legal: view["round"] >= 5 and view["phase"] == "buy")
    await page.goto(table_path(game.snapshot))
    await page.get_by_role("button", name="Decline").wait_for()


async def minesweeper(player, page):
    game = await Game.create(player, "minesweeper", {"level": "intermediate", "noGuess": True})
    cell = {"row": 8, "col": 8}
    for _ in range(30):
        await game.send({"type": "REVEAL", "row": cell["row"], "col": cell["col"]})
        await game.send({"type": "HINT"})
        cell = game.snapshot["view"]["hint"]
    await page.set_viewport_size({"width": 1520, "height": 950})
    await page.goto(table_path(game.snapshot))
    await page.get_by_role("grid").wait_for()


async def editor(player, page):
    board = (await player.post("/api/v1/boards", {"template": "classic"})).ok(201)["board"]
    await page.goto(f"/editor?board={board['id']}")
    await EditorPage(page).square(24).click()


async def report(player, page):
    with tempfile.TemporaryDirectory() as folder:
        command = ["sh", "-ec", REPORT]
        await asyncio.to_thread(subprocess.run, command, cwd=folder, env=shell_environment(), check=True)
        await page.goto(Path(folder, "report.html").as_uri())
    await page.set_viewport_size({"width": 1280, "height": 620})
    await page.evaluate("scrollTo(0, document.body.scrollHeight)")


async def main(url, names):
    async with clients() as client_at, async_playwright() as playwright:
        player = await client_at(url).guest(name="Ada")
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=SWITCHES)
        window = {"width": 1280, "height": 800}
        profile = await new_profile(browser, base_url=url, viewport=window, **signed_in(player, "Ada"))
        for scene in jackaroo, boards, minesweeper, editor, report:
            if names and scene.__name__ not in names:
                continue
            page = await profile.new_page()
            await scene(player, page)
            await page.wait_for_load_state("networkidle")
            picture = Image.open(io.BytesIO(await page.screenshot())).convert("RGB")
            picture.thumbnail((800, 500), Image.Resampling.LANCZOS)
            small = picture.quantize(256, Image.Quantize.FASTOCTREE)
            small.save(ROOT / f"docs/img/{scene.__name__}.png", optimize=True)
            await page.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2:]))
