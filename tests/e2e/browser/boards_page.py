"""The boards table as a player sees it, and boards on which any roll has the same outcome."""

from playwright.async_api import expect

from tests.harness.waiting import until

LENGTH = 40
# Nothing is ever owed on these, and each is a set by itself, so it can be built on at once.
STREET = {"base_price": 60, "mortgage_value": 30, "rent_base": 0, "rent_hotel": 0} | {
    f"rent_house_{houses}": 0 for houses in range(1, 5)
}


def board_of(title, *, name="Test Town", length=LENGTH, card=None):
    """A start, a jail at the far end, and between them only streets, or only squares that draw `card`."""
    between = range(1, length - 1)
    kind = "CHANCE" if card else "CUSTOM"
    return {
        "format": "parlour-board",
        "format_version": 1,
        "name": name,
        "size": 25,
        "track_length": length,
        "tiles": [
            {"id": 1000, "title": "Start", "tile_type": "START"},
            {"id": 1001, "title": "Jail", "tile_type": "JAIL"},
            *({"id": n, "title": f"{title} {n}", "tile_type": kind} for n in between),
        ],
        "cities": [] if card else [{"id": n, "tile_id": n, **STREET} for n in between],
        "positions": [
            {"position": 0, "tile_id": 1000},
            *({"position": n, "tile_id" if card else "city_id": n} for n in between),
            {"position": length - 1, "tile_id": 1001},
        ],
        "decks": {"chance": [card]} if card else {},
    }


class BoardsPage:
    def __init__(self, page):
        self.page = page
        self.desk = page.get_by_role("region", name="This turn")
        self.estate = page.get_by_role("region", name="Your estate")
        self.cash = page.locator(".boards-cash")
        self.log = page.get_by_role("log", name="Log", exact=True)
        self.dialog = page.get_by_role("dialog")

    def square(self, position):
        return self.page.locator(f".track-square[data-position='{position}']")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def start(self, bots=1):
        await self.page.get_by_label("Opponents").select_option(str(bots))
        await self.page.get_by_label("Bots' pace").select_option("0")
        await self.page.get_by_label("Clock").select_option("0")
        await self.button("Start the game").click()
        await expect(self.desk).to_be_visible()

    async def press(self, name):
        """Returns once the page shows what came of it."""
        table = self.page.locator(".table-page")
        before = await table.get_attribute("data-version")
        await self.button(name).click()
        await expect(table).not_to_have_attribute("data-version", before)

    async def play_until(self, goal):
        """Rolls and ends turns, until there is a button of that name."""

        async def offered():
            names = await self.desk.get_by_role("button").all_inner_texts()
            return next((name for name in (goal, "Roll the dice", "End turn") if name in names), None)

        while (name := await until(offered)) != goal:
            await self.press(name)

    async def position_for_sale(self):
        return int(await self.page.locator(".for-sale").get_attribute("data-position"))
