"""The Jackaroo page as a player sees it."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.async_api import expect

POSITIONS = """marbles => Object.fromEntries(
    marbles.map(({dataset}) => [dataset.marble, dataset.position]))"""

# Clicks from within the page, since a whole game of pointer moves would take a minute.
PLAY_TO_THE_END = """() => new Promise(done => {
    const stage = document.querySelector('.jackaroo');
    const find = selector => stage.querySelector(selector);
    const timer = setInterval(() => {
        if (document.querySelector('[data-status=finished]')) return done(clearInterval(timer));
        while (stage.matches('.my-turn[aria-busy=false]')) {
            const next = [...stage.querySelectorAll('[data-step=target]')].at(-1)
                ?? find('[data-step=marble]')
                ?? find('[data-step=attack], [data-step=discard], [data-step=burn]')
                ?? find('[data-card]:not(.stuck)') ?? find('[data-card]');
            next.click();
        }
    }, 5);
})"""


def in_names(line):
    """Matches a line of the server's log, with a name for each colour."""
    parts = re.split(
        r"\b(?:Red|Blue|Yellow|Green)\b|\b[Aa] (?:red|blue|yellow|green) (?:marble|one)", line[:-1]
    )
    return re.compile("^" + "\u2068.+\u2069('s marble)?".join(map(re.escape, parts)) + "( backwards)?.$")


class JackarooPage:
    def __init__(self, page):
        self.page = page
        self.prompt = page.locator(".jackaroo .prompt")
        self.cards = page.locator("[data-card]")
        self.table = page.locator(".table-page")

    @property
    def game(self):
        return {"kind": "jackaroo", "id": parse_qs(urlsplit(self.page.url).query)["game"][0]}

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def plate(self, color):
        return self.page.locator(f".plate[data-color={color}]")

    async def marbles(self):
        return await self.page.locator("[data-marble]").evaluate_all(POSITIONS)

    async def hand(self):
        return await self.cards.locator(".face").evaluate_all("faces => faces.map(face => face.ariaLabel)")

    async def shows(self, snapshot):
        """Waits for this snapshot's log, and checks the marbles against it."""
        view = snapshot["view"]
        await expect(self.page.locator(".story li")).to_have_text(
            list(map(in_names, view["lastActionLog"][::-1]))
        )
        assert await self.marbles() == {name: each["position"] for name, each in view["marbles"].items()}

    async def take_turn(self):
        """With the pointer: on the board if a marble can move, and otherwise by a button."""
        page = self.page
        await expect(page.locator(".jackaroo.my-turn")).to_be_visible()
        log = await page.locator(".story ol").inner_text()
        playable = page.locator("[data-card]:not(.stuck)")
        await (playable if await playable.count() else self.cards).first.click()
        while await page.locator(".jackaroo[aria-busy=false] [data-step=back]").count():
            for selector in ("[data-target]", "[data-movable]", "[data-step]"):
                if await page.locator(selector).count():
                    await page.locator(selector).first.click()
                    break
        await expect(page.locator(".story ol")).not_to_have_text(log, use_inner_text=True)

    async def play_to_the_end(self):
        await expect(self.cards.first).to_be_visible()
        await self.page.evaluate(PLAY_TO_THE_END)
