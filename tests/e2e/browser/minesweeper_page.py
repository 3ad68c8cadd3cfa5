"""The Minesweeper page as a player sees it, with a record of its socket traffic and its console."""

import json
from urllib.parse import parse_qs, urlsplit

from playwright.async_api import expect

READ_BOARD = """() => [...document.querySelectorAll('[role=row]')]
    .map(row => [...row.children].map(cell => cell.dataset.mark).join(''))"""


def cells_marked(board, marks):
    return [(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark in marks]


def neighbours(cell):
    return {(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} - {cell}


class MinesweeperPage:
    def __init__(self, page, stack):
        self.page = page
        self.stack = stack
        self.errors = []
        self.sent = []
        self.toast = page.locator(".toast")
        self.banner = page.locator(".banner")
        self.verdict = page.locator(".verdict")
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("websocket", lambda ws: ws.on("framesent", lambda frame: self.sent.append(json.loads(frame))))

    @property
    def id(self):
        return parse_qs(urlsplit(self.page.url).query)["game"][0]

    @property
    def commands(self):
        return [message["command"] for message in self.sent if message["type"] == "COMMAND"]

    def cell(self, cell):
        return self.page.locator(f'[data-row="{cell[0]}"][data-col="{cell[1]}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def open(self, path="/minesweeper"):
        await self.page.goto(self.stack.url + path)
        await self.settled()

    async def settled(self):
        """Waits until a game is shown and every move on it has been answered."""
        await self.page.locator("#table[aria-busy=false]:not(:has(.pending))").wait_for()

    async def board(self):
        return await self.page.evaluate(READ_BOARD)

    async def click(self, cell, button="left"):
        await self.cell(cell).click(button=button)
        await self.settled()

    async def shows(self, cell, mark):
        await expect(self.cell(cell)).to_have_attribute("data-mark", mark)

    async def has_size(self, rows, cols):
        await expect(self.page.get_by_role("grid")).to_have_accessible_name(
            f"Minefield, {rows} rows by {cols} columns"
        )

    async def choose_custom(self, rows, cols, mines):
        await self.button("Custom").click()
        for label, value in {"Rows": rows, "Columns": cols, "Mines": mines}.items():
            await self.page.get_by_role("spinbutton", name=label).fill(str(value))
        await self.button("Start game").click()

    async def begin(self):
        """Opens the middle of an intermediate field, too crowded to clear in one click. Returns its mines."""
        await self.button("Intermediate").click()
        await self.has_size(16, 16)
        await self.click((8, 8))
        return await self.mines()

    async def mines(self):
        """Where this round's mines are, which only an analyst can read."""
        feed = await self._get(f"/api/v1/events/minesweeper?stream={self.id}", self.stack.analyst_token)
        events = [json.loads(line) for line in feed.splitlines()]
        laid = [event for event in events if event["type"] == "MinesLaid"][-1]
        cols = len((await self.board())[0])
        return {divmod(index, cols) for index in laid["data"]["mines"]}

    async def hinted(self, part):
        cells = await self.page.locator(f"[data-hint={part}]").evaluate_all(
            "cells => cells.map(({dataset}) => [+dataset.row, +dataset.col])"
        )
        return {tuple(cell) for cell in cells}

    async def board_on_server(self):
        return (await self.view_on_server())["cells"]

    async def view_on_server(self):
        return (await self.snapshot_on_server())["view"]

    async def snapshot_on_server(self):
        token = await self.page.evaluate("JSON.parse(localStorage['parlour.guest']).token")
        return json.loads(await self._get(f"/api/v1/games/minesweeper/{self.id}", token))

    async def _get(self, path, token):
        response = await self.page.request.get(
            self.stack.url + path, headers={"Authorization": f"Bearer {token}"}, fail_on_status_code=True
        )
        return await response.text()
